//! `kubetables cluster`, beside a process that holds the store for writing.

use kubetables::model::time::{self, DAY};
use kubetables::store::write::retention::Policy;
use kubetables::store::write::{Journal, Task};
use kubetables::store::{Action, Outcome};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::words;
use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, namespace, pod};
use crate::support::tables::Tables;

on_both_databases!(
    clusters_are_listed_renamed_and_removed,
    a_replaced_cluster_is_listed_again,
    actions_are_kept_as_long_as_history,
);

/// Leaves rows in past tables, gaps, sealed usage and a reactor's journal.
async fn live_a_little(feeder: &mut Feeder, start: i64) {
    feeder.list(start, "namespaces", [namespace("shop")]).list(start, "pods", [pod("shop", "cart")]);
    feeder.list(start + 2 * DAY, "pods", [pod("shop", "cart").labelled("a", "b")]).catch_up().await;
    feeder.pruner().run(Policy::default(), time::now(), &CancellationToken::new()).await.unwrap();
    let (journal, _) = Journal::open(&feeder.tenure(), "test").await.unwrap();
    journal.save(None, None, &[("shop".into(), vec![Task::default()])]).await.unwrap();
}

async fn clusters_are_listed_renamed_and_removed(database: Database) {
    let (mut east, start) = (Feeder::new(&database, "east").await, time::now() - 5 * DAY);
    let (kubetables, tables) = (Kubetables::new(&database), Tables::of(&database).await);
    live_a_little(&mut east, start).await;
    let east_alone = tables.dump().await;
    assert!(["kt_sealed_usage", "kt_reactor_tasks", "kt_gaps"].iter().all(|table| east_alone.contains_key(*table)));
    let mut west = Feeder::on(east.store(), "west").await;
    west.label(&[("env", "prod")]).await;
    live_a_little(&mut west, start).await;

    let listed: Value = kubetables.ok(&words("cluster list -l env -o json")).await.parse().unwrap();
    assert_eq!(
        (&listed[0]["name"], &listed[0]["labels"], &listed[1]),
        (&json!("west"), &json!({"env": "prod"}), &json!(null))
    );
    // However long the commands take to start, the worker counts as alive.
    tables.execute(&format!("UPDATE kt_clusters SET heartbeat_at = {}", time::now() + DAY)).await;
    for command in ["cluster remove west --yes", "cluster rename west far"] {
        assert!(kubetables.fails(&words(command)).await.contains("a worker follows cluster west"), "{command}");
    }
    // A refusal has not fenced off the worker.
    west.release().await;
    for (command, cause) in [
        ("cluster rename west east", "is taken"),
        ("cluster rename west a,b", "comma"),
        ("cluster remove north --yes", "use one of: east, west"),
        ("cluster remove west", "--yes"),
    ] {
        assert!(kubetables.fails(&words(command)).await.contains(cause), "{command}");
    }

    let history = async |cluster| kubetables.ok(&["history", "pod", "cart", "--cluster", cluster]).await;
    let before = history("west").await;
    kubetables.ok(&words("cluster rename west far")).await;
    assert!(before.contains("modified") && history("far").await == before);

    kubetables.ok(&words("cluster remove far --yes")).await;
    tables.assert_equal(&east_alone, "after the removal").await;
    assert_eq!(tables.lines("SELECT DISTINCT cluster_id FROM kt_streams").await, ["1"]);
    assert_eq!(kubetables.ok(&words("cluster list -o name")).await, "east\n");
    east.put(time::now(), pod("shop", "web")).commit().await;
}

async fn a_replaced_cluster_is_listed_again(database: Database) {
    let cluster = ControlPlane::shared().await;
    let (namespace, kubetables) = (cluster.namespace().await, Kubetables::new(&database));
    let kubetables = kubetables.with_kubeconfig(cluster.kubeconfig("admin"));
    cluster.create(&format!("/api/v1/namespaces/{namespace}/configmaps"), json!({"metadata": {"name": "a"}})).await;
    let sync = ["sync", "--once", "--kinds", "configmaps", "-n", &namespace];
    kubetables.ok(&sync).await;

    // The store now looks as if another cluster had filled it, with another object.
    let tables = Tables::of(&database).await;
    tables.execute("UPDATE kt_clusters SET identity = 'elsewhere'; UPDATE kt_objects SET uid = 'other'").await;
    assert!(kubetables.fails(&sync).await.contains("cluster replace"));
    kubetables.ok(&["cluster", "replace", &tables.lines("SELECT name FROM clusters").await[0]]).await;
    kubetables.ok(&sync).await;
    let ops = tables.lines("SELECT op FROM changes WHERE name = 'a' ORDER BY seq").await;
    assert_eq!(ops, ["added", "deleted", "added"]);
    assert_eq!(tables.lines("SELECT reason FROM sync_gaps").await, ["relisted"]);
    let identity = cluster.get("/api/v1/namespaces/kube-system").await["metadata"]["uid"].take();
    assert_eq!(tables.rows("SELECT identity FROM clusters").await, [[identity]]);
}

async fn actions_are_kept_as_long_as_history(database: Database) {
    let (east, tables) = (Feeder::new(&database, "east").await, Tables::of(&database).await);
    let _west = Feeder::on(east.store(), "west").await;
    for cluster in ["east", "removed", "west"] {
        let (actor, capability, verb, object, outcome) = ("a", "b", "c", "d", Outcome::Succeeded);
        let action = Action { cluster, actor, capability, verb, object, dry_run: false, outcome, message: "" };
        east.store().record_action(action).await.unwrap();
    }
    for (days, left) in [(34, &["east", "removed", "west"][..]), (36, &["west"])] {
        east.pruner().run(Policy::default(), time::now() + days * DAY, &CancellationToken::new()).await.unwrap();
        assert_eq!(tables.lines("SELECT cluster FROM actions ORDER BY 1").await, left);
    }
}
