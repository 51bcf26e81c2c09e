//! Capacity, and through it what all reports have in common.

use kubetables::model::time;
use serde_json::{Value, json};

use super::{HOUR, answer, ask, lines, shell};
use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, object, pod};

fn node(name: &str, zone: &str) -> Value {
    let status = json!({
        "allocatable": {"cpu": "1600m", "memory": "1Gi", "pods": "10"},
        "conditions": [{"type": "Ready", "status": "True"}],
    });
    object("v1", "Node", "", name).labelled("topology.kubernetes.io/zone", zone).with(json!({"status": status}))
}

/// Two pods ran on node-1 until an hour ago, when one of them finished. node-3 is cordoned.
async fn cluster(database: &Database) -> Feeder {
    let (mut feeder, then) = (Feeder::new(database, "east").await, time::now() - 3 * HOUR);
    feeder.put(then, node("node-1", "a")).put(then, node("node-2", "=b"));
    feeder.put(then, node("node-3", "a").with(json!({"spec": {"unschedulable": true}})));
    feeder.put(then, pod("shop", "one")).put(then, pod("shop", "two"));
    feeder.put(then, pod("shop", "unscheduled").with(json!({"spec": {"nodeName": null}})));
    feeder.put(then + 2 * HOUR, pod("shop", "two").with(json!({"status": {"phase": "Succeeded"}})));
    feeder.catch_up().await;
    feeder
}

async fn requests_count_against_their_nodes(database: Database) {
    let feeder = cluster(&database).await;
    let (store, columns) = (feeder.store(), "node pods cpu_request_millis cpu_percent cpu_free_millis");
    assert_eq!(
        lines(store, "node_capacity", columns).await,
        ["node-1 1 100 6.3 1500", "node-2 0 0 0 1600", "node-3 0 0 0 0"]
    );
    assert_eq!(lines(store, "node-capacity?at=-2h&limit=1", columns).await, ["node-1 2 200 12.5 1400"]);
    let columns = "node_group nodes schedulable_nodes cpu_allocatable_millis cpu_free_millis memory_percent";
    assert_eq!(lines(store, "capacity", columns).await, ["- 3 2 4800 3100 2.1"]);
    assert_eq!(lines(store, "capacity?by=zone", columns).await, ["=b 1 1 1600 1600 0", "a 2 1 3200 1500 3.1"]);
    assert_eq!(shell(&database, "SELECT cluster, nodes, cpu_free_millis FROM capacity"), ["east 3 3100"]);
}

async fn rows_are_selected_sorted_paged_and_exported(database: Database) {
    let feeder = cluster(&database).await;
    let store = feeder.store();
    Feeder::on(store, "west").await.put(time::now(), node("node-9", "a")).catch_up().await;
    assert_eq!(lines(store, "node_capacity?cluster=west", "node").await, ["node-9"]);
    let report = "node_capacity?where=zone=a,cpu_free_millis>0&sort=-cpu_free_millis";
    assert_eq!(lines(store, report, "node").await, ["node-9", "node-1"]);
    for (page, rows) in [(1, 3), (2, 1), (3, 0)] {
        let page = answer(store, &format!("/v1/reports/node_capacity?limit=3&page={page}")).await;
        assert_eq!((page["items"].as_array().unwrap().len(), &page["total"]), (rows, &json!(4)));
        assert_eq!(page["notes"], json!(["cluster west: not synced in full: pods"]));
    }
    let csv = ask(store, "/v1/reports/capacity?by=zone&format=csv").await;
    assert!(csv.body().starts_with("cluster,node_group,nodes,") && csv.body().contains("\neast,'=b,1,"), "{csv:?}");
    for (path, status, cause) in [
        ("nothing", 404, "node_capacity"),
        ("capacity?by=rack", 400, "instance_type"),
        ("capacity?colour=red", 400, "no such parameter"),
        ("capacity?sort=size", 400, "no column"),
        ("capacity?namespace=shop", 400, "not in namespaces"),
        ("capacity?page=2", 400, "needs a limit"),
    ] {
        let refusal = ask(store, &format!("/v1/reports/{path}")).await;
        assert!(refusal.status() == status && refusal.body().contains(cause), "{path}: {refusal:?}");
    }
    let kubetables = Kubetables::new(&database);
    assert!(kubetables.ok(&["report"]).await.contains("by=cluster|pool|zone"));
    let table = kubetables.ok(&["report", "capacity", "by=zone", "--cluster", "west"]).await;
    assert_eq!(
        table.lines().last().unwrap().split_whitespace().take(5).collect::<Vec<_>>(),
        ["west", "a", "1", "0", "1.6"]
    );
}

on_both_databases!(requests_count_against_their_nodes, rows_are_selected_sorted_paged_and_exported);
