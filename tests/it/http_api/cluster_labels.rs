//! Choosing and grouping clusters by their labels.

use http::StatusCode;
use kubetables::model::time::{self, HOUR};
use serde_json::{Value, json};

use super::client::{Api, column, encode, items};
use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::feeder::{Feeder, namespace, object, pod};

on_both_databases!(
    every_answer_is_narrowed_and_grouped,
    relabelling_reaches_tags_and_watches,
    imports_take_labels,
    labels_compare_as_numbers_of_64_bits
);

/// Each cluster has had a node and two pods for two hours, and has lost a third pod.
async fn fleet(database: &Database) -> (Api, [Feeder; 3]) {
    let east = Feeder::new(database, "east").await;
    let store = east.store().clone();
    let mut feeders = [east, Feeder::on(&store, "lab").await, Feeder::on(&store, "west").await];
    let labels: [&[_]; 3] = [&[("env", "prod"), ("tier", "1")], &[], &[("env", "prod"), ("tier", "2")]];
    let then = time::now() - 2 * HOUR;
    for (feeder, labels) in feeders.iter_mut().zip(labels) {
        feeder.label(labels).await;
        feeder.list(then, "namespaces", [namespace("shop")]).list(then, "nodes", [object("v1", "Node", "", "node-1")]);
        feeder.list(then, "pods", ["cart", "gone", "web"].map(|name| pod("shop", name)));
        feeder.delete(then + HOUR, pod("shop", "gone")).catch_up().await;
    }
    (Api::new(&store), feeders)
}

async fn every_answer_is_narrowed_and_grouped(database: Database) {
    let (api, _feeders) = fleet(&database).await;
    for (selector, expected) in [
        ("env=prod", &["east", "west"][..]),
        ("env!=prod", &["lab"]),
        ("!tier", &["lab"]),
        ("env,tier notin (2,3)", &["east"]),
        ("tier>1", &["west"]),
        ("env=test", &[]),
    ] {
        for path in [
            "resources/pods?",
            "resources/pods?at=-90m&sort=cluster",
            "usage?limit=9",
            "reports/capacity?",
            "reports/chargeback?",
            "changes?",
            "deleted/pods?",
            "diff?from=-90m",
        ] {
            let page = api.json(&format!("/v1/{path}&clusterSelector={}", encode(selector))).await;
            let mut clusters = column(items(&page), "cluster");
            clusters.sort();
            clusters.dedup();
            assert_eq!(clusters, expected, "{path} with {selector}");
        }
    }
    assert_eq!(api.json("/v1/resources/pods?cluster=lab,west&clusterSelector=env").await["total"], 2);
    assert_eq!(column(items(&api.json("/v1/history/pods/cart?clusterSelector=tier%3D2").await), "cluster"), ["west"]);
    api.expect(StatusCode::NOT_FOUND, "/v1/history/pods/cart?clusterSelector=tier%3D3").await;
    let refusal = api.expect(StatusCode::BAD_REQUEST, "/v1/usage?clusterSelector=env%20prod").await;
    assert_eq!(refusal["parameter"], "clusterSelector");

    let page = api.json("/v1/resources/pods?facets=cluster.label.env&where=cluster.label.tier!=1").await;
    assert_eq!(page["facets"]["cluster.label.env"]["prod"], 2);
    let rows = api.walk("/v1/resources/pods?sort=-cluster.label.tier&fields=cluster.label.tier", || 1).await;
    assert_eq!(column(&rows, "cluster.label.tier"), ["2", "2", "1", "1", "", ""]);
    for (path, key, figure, expected) in [
        ("usage?", "group", "pods", [4, 2]),
        ("reports/capacity?", "node_group", "pods", [4, 2]),
        ("reports/chargeback?sort=value", "value", "pod_hours", [10, 5]),
    ] {
        let page = api.json(&format!("/v1/{path}&by=cluster.label.env")).await;
        assert_eq!(column(items(&page), key), ["prod", ""], "{path}");
        let figures: Vec<i64> = items(&page).iter().map(|row| row[figure].as_f64().unwrap() as i64).collect();
        assert_eq!(figures, expected, "{path}");
    }
}

async fn relabelling_reaches_tags_and_watches(database: Database) {
    let (api, [_, mut lab, mut west]) = fleet(&database).await;
    let path = "/v1/resources/pods?clusterSelector=env%3Dprod&limit=1";
    let (tag, first) = (api.send(path, &[]).await.headers()["etag"].clone(), api.json(path).await);
    let status = async || api.send(path, &[("if-none-match", tag.to_str().unwrap())]).await.status();
    let other_walk =
        format!("/v1/resources/pods?clusterSelector=env&cursor={}", first["next_cursor"].as_str().unwrap());
    api.expect(StatusCode::BAD_REQUEST, &other_walk).await;

    let mut watch = api.watch("kind=pods&clusterSelector=env%3Dprod", first["position"].as_str().unwrap()).await;
    lab.put(time::now(), pod("shop", "unseen")).commit().await;
    west.put(time::now(), namespace("other")).commit().await;
    assert_eq!(status().await, StatusCode::NOT_MODIFIED);
    west.label(&[("env", "prod")]).await;
    assert_eq!(status().await, StatusCode::OK);
    west.put(time::now(), pod("shop", "seen")).commit().await;
    assert_eq!(watch.change().await.summary(), "added seen");
    west.label(&[]).await;
    assert_eq!(watch.change().await.data["status"], 410);
}

async fn imports_take_labels(database: Database) {
    let (kubetables, file) = (Kubetables::new(&database), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, pod("shop", "cart").to_string()).unwrap();
    let import = ["import", file.path().to_str().unwrap(), "--cluster"];
    kubetables.ok(&[&import[..], &["a", "--cluster-label", "env=prod,region=eu"]].concat()).await;
    for cluster in ["a", "b"] {
        kubetables.ok(&[&import[..], &[cluster]].concat()).await;
    }
    assert!(kubetables.fails(&[&import[..], &["c", "--cluster-label", "a b=c"]].concat()).await.contains("not a key"));
    let fields = "cluster,cluster.label.region";
    let rows = kubetables.ok(&["get", "pods", "--cluster-selector", "env", "--fields", fields, "-o", "json"]).await;
    assert_eq!(rows.parse::<Value>().unwrap(), json!([{"cluster": "a", "cluster.label.region": "eu"}]));
}

async fn labels_compare_as_numbers_of_64_bits(database: Database) {
    let (api, feeders) = fleet(&database).await;
    for (feeder, number) in feeders.iter().zip(["9223372036854775807", "9223372036854775808", "02"]) {
        feeder.label(&[("n", number)]).await;
    }
    let page = api.json(&format!("/v1/resources/nodes?sort=cluster&clusterSelector={}", encode("n>1"))).await;
    assert_eq!(column(items(&page), "cluster"), ["east", "west"]);
}
