//! The reports that list what needs attention, each with cases on both sides of its rules.

use kubetables::model::time::{self, Millis};
use kubetables::store::read::report;
use serde_json::{Value, json};

use super::{HOUR, answer, lines, shell};
use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, deployment, object, pod};

async fn start(database: &Database) -> (Feeder, Millis) {
    (Feeder::new(database, "east").await, time::now() - 3 * HOUR)
}

fn with_containers(pod: Value, containers: Value) -> Value {
    pod.with(json!({"spec": {"containers": containers}}))
}

async fn images_are_counted_and_dated(database: Database) {
    let (mut feeder, then) = start(&database).await;
    let old = with_containers(pod("shop", "old"), json!([{"name": "app", "image": "quay.io/Log_4:2"}]));
    let idle =
        deployment("blog", "idle").with(json!({"spec": {"template": {"spec": {"containers": [{"image": "idle"}]}}}}));
    feeder.put(then, old.clone()).put(then, pod("shop", "a")).put(then, pod("blog", "b"));
    feeder.put(then, deployment("cart", "web")).put(then, idle).delete(then + 2 * HOUR, old).catch_up().await;
    let (store, columns) = (feeder.store(), "image containers workloads namespaces repository");
    assert_eq!(lines(store, "images", columns).await, ["app:1 2 1 3 library/app", "idle 0 1 1 -"]);
    assert_eq!(lines(store, "images?at=-2h&image=LOG_", "registry tag containers").await, ["quay.io 2 1"]);
    let [first, last] = [then, then + 2 * HOUR].map(time::format_millis);
    let columns = "namespace first_seen_at last_seen_at containers past_containers";
    assert_eq!(lines(store, "image_runs?image=log_", columns).await, [format!("shop {first} {last} 0 1")]);
    assert_eq!(lines(store, "image_runs?image=log_&at=-2h", columns).await, [format!("shop {first} - 1 0")]);
    assert_eq!(lines(store, "image_runs?namespace=blog", "image").await, ["app:1"]);

    let upgraded = with_containers(pod("shop", "a"), json!([{"name": "app", "image": "app:2"}]));
    feeder.put(then + 2 * HOUR, upgraded).put(then + 2 * HOUR, pod("blog", "c")).catch_up().await;
    let (store, counts) = (feeder.store(), "image namespace containers past_containers");
    assert_eq!(lines(store, "images?at=-2h&image=app", "image containers").await, ["app:1 2"]);
    assert_eq!(lines(store, "images?at=-2h&image=app&namespace=blog", "image containers").await, ["app:1 1"]);
    assert_eq!(lines(store, "image_runs?at=-2h&image=app", counts).await, ["app:1 blog 1 0", "app:1 shop 1 0"]);
    for query in ["image_runs?image=app", "image_runs?image=app&at=-1m"] {
        assert_eq!(lines(store, query, counts).await, ["app:1 blog 2 0", "app:1 shop 0 1", "app:2 shop 1 0"]);
    }
}

async fn an_image_is_traced_to_its_workloads(database: Database) {
    let (mut feeder, then) = start(&database).await;
    let of = |name, kind, owner| {
        let owner = json!({"apiVersion": "apps/v1", "kind": kind, "name": owner, "uid": owner, "controller": true});
        pod("shop", name).with(json!({"metadata": {"ownerReferences": [owner]}}))
    };
    let other = with_containers(of("c-0", "StatefulSet", "c"), json!([{"name": "app", "image": "other"}]));
    feeder.put(then, of("a-0", "StatefulSet", "a")).put(then, of("b-0", "DaemonSet", "b")).put(then, other);
    feeder.put(then, pod("shop", "a-1")).put(then, pod("shop", "bare"));
    feeder.put(then + HOUR / 2, of("a-1", "StatefulSet", "a")).delete(then + 2 * HOUR, of("b-0", "DaemonSet", "b"));
    feeder.catch_up().await;
    let (store, columns) = (feeder.store(), "workload_kind workload_name containers past_containers");
    let runs = async |query| lines(store, query, columns).await;
    assert_eq!(runs("image_runs?image=app").await, ["DaemonSet b 0 1", "StatefulSet a 2 0", "- - 1 0"]);
    assert_eq!(runs("image_runs?image=app&at=-2h").await, ["DaemonSet b 1 0", "StatefulSet a 2 0", "- - 1 0"]);
    assert_eq!(runs("image_runs?").await, ["- - 3 1", "- - 1 0"]);
}

async fn troubled_pods_are_found(database: Database) {
    let (mut feeder, then) = start(&database).await;
    let ended = |name, reason, ago, restarts, state: Value| {
        let last = json!({"terminated": {"reason": reason, "exitCode": 1, "finishedAt": time::format_seconds(time::now() - ago)}});
        let status = json!({"name": "app", "restartCount": restarts, "state": state, "lastState": last});
        pod("shop", name).with(json!({"status": {"containerStatuses": [status]}}))
    };
    let running = || json!({"running": {}});
    feeder.put(then, ended("loop", "Error", 2 * HOUR, 9, json!({"waiting": {"reason": "CrashLoopBackOff"}})));
    feeder
        .put(then, ended("oom", "OOMKilled", 0, 1, running()))
        .put(then, ended("was-oom", "OOMKilled", 2 * HOUR, 1, running()));
    feeder.put(then, ended("flaky", "Error", 0, 3, running())).put(then, ended("once", "Error", 0, 2, running()));
    let unscheduled = json!([{"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}]);
    let waiting = json!({
        "metadata": {"creationTimestamp": time::format_seconds(then)},
        "status": {"phase": "Pending", "conditions": unscheduled, "containerStatuses": null},
    });
    feeder.put(then, pod("blog", "big").with(waiting)).catch_up().await;
    let store = feeder.store();
    assert_eq!(
        lines(store, "crash_loops", "pod problem restarts").await,
        ["loop crash_loop 9", "flaky restarting 3", "oom oom_killed 1"]
    );
    assert_eq!(lines(store, "crash_loops?since=-3h&min_restarts=5", "pod").await, ["loop", "oom", "was-oom"]);
    assert_eq!(shell(&database, "SELECT pod FROM crash_loops ORDER BY 1"), ["flaky", "loop", "oom"]);
    let report = format!("pending_pods?at={}", time::format_millis(then + HOUR));
    assert_eq!(
        lines(store, &report, "pod reason waiting_seconds cpu_request_millis").await,
        ["big Unschedulable 3600 100"]
    );
}

async fn missing_resources_are_counted_by_workload(database: Database) {
    let (mut feeder, then) = start(&database).await;
    let (web, limits) = (deployment("shop", "web"), json!({"limits": {"cpu": "1", "memory": "1Gi"}}));
    let mixed = json!([{"name": "a", "resources": limits}, {"name": "b", "resources": {"limits": {"memory": "1Gi"}}}]);
    feeder
        .put(then, pod("shop", "a").owned_by(&web))
        .put(then, with_containers(pod("shop", "b"), mixed).owned_by(&web));
    feeder.put(then, pod("shop", "done").owned_by(&web).with(json!({"status": {"phase": "Failed"}})));
    feeder.put(then, pod("shop", "bounded").with(json!({"spec": {"resources": limits}})));
    feeder.put(then, with_containers(pod("shop", "bare"), json!([{"name": "a"}]))).catch_up().await;
    let columns = "workload_kind workload_name pods no_cpu_request no_memory_request no_cpu_limit no_memory_limit";
    assert_eq!(
        lines(feeder.store(), "missing_resources", columns).await,
        ["Deployment web 2 1 0 2 1", "Pod bare 1 1 1 1 1"]
    );
}

async fn only_rollouts_that_stopped_moving_are_stuck(database: Database) {
    let (mut feeder, then) = start(&database).await;
    let rollout = |name, updated, available| {
        let status = json!({"replicas": 2, "updatedReplicas": updated, "availableReplicas": available});
        deployment("shop", name).with(json!({"spec": {"replicas": 2}, "status": status}))
    };
    let late = json!([{"type": "Progressing", "status": "False", "reason": "ProgressDeadlineExceeded"}]);
    feeder.put(then, rollout("done", 2, 2)).put(then, rollout("short", 2, 1)).put(then, rollout("moving", 0, 2));
    feeder.put(then, rollout("held", 1, 2).with(json!({"spec": {"paused": true}})));
    feeder.put(then, rollout("late", 1, 2).with(json!({"status": {"conditions": late}})));
    for (name, strategy) in [("manual", "OnDelete"), ("rolling", "RollingUpdate")] {
        feeder.put(
            then,
            rollout(name, 1, 2).with(json!({"kind": "StatefulSet", "spec": {"updateStrategy": {"type": strategy}}})),
        );
    }
    feeder.put(time::now() - 60_000, rollout("moving", 1, 2)).catch_up().await;
    let expected = ["held Paused", "late ProgressDeadlineExceeded", "short Unavailable", "rolling Outdated"];
    assert_eq!(lines(feeder.store(), "stuck_rollouts", "name reason").await, expected);
    assert_eq!(lines(feeder.store(), "stuck_rollouts?since=-10s&where=name=moving", "reason").await, ["Outdated"]);
}

async fn storage_that_nothing_mounts_is_unused(database: Database) {
    let (mut feeder, then) = start(&database).await;
    for (namespace, name, size) in
        [("shop", "data", "1"), ("blog", "data", "2"), ("shop", "out", "3"), ("shop", "kept", "4")]
    {
        let status = json!({"phase": "Bound", "capacity": {"storage": size}});
        feeder.put(then, object("v1", "PersistentVolumeClaim", namespace, name).with(json!({"status": status})));
    }
    for phase in ["Bound", "Released"] {
        let volume = json!({"spec": {"capacity": {"storage": "5"}}, "status": {"phase": phase}});
        feeder.put(then, object("v1", "PersistentVolume", "", &phase.to_lowercase()).with(volume));
    }
    feeder.catch_up().await;
    assert_eq!(lines(feeder.store(), "unused_storage", "name").await, ["released"], "pods are not synced yet");
    let mounting = |claim| json!({"spec": {"volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": claim}}]}});
    feeder.put(then, pod("shop", "db").with(mounting("data")));
    feeder.put(then, pod("shop", "job").with(mounting("out")).with(json!({"status": {"phase": "Succeeded"}})));
    feeder.put(then, deployment("shop", "idle").with(json!({"spec": {"template": mounting("kept")}}))).catch_up().await;
    let expected = [
        "- released released 5 -",
        "shop kept unmounted 4 deployments/idle",
        "shop out unmounted 3 -",
        "blog data unmounted 2 -",
    ];
    assert_eq!(lines(feeder.store(), "unused_storage", "namespace name reason size_bytes named_by").await, expected);
    assert_eq!(lines(feeder.store(), "unused_storage?namespace=blog", "name").await, ["data"]);
}

async fn what_holds_up_an_upgrade_is_listed(database: Database) {
    let (mut feeder, then) = start(&database).await;
    for (minor, ready) in [(34, "False"), (32, "True"), (31, "True")] {
        let status = json!({"nodeInfo": {"kubeletVersion": format!("v1.{minor}.2")}, "conditions": [{"type": "Ready", "status": ready}]});
        feeder.put(then, object("v1", "Node", "", &format!("n{minor}")).with(json!({"status": status})));
    }
    for (name, allowed, expected) in [("tight", 0, 2), ("loose", 1, 2), ("empty", 0, 0)] {
        let status =
            json!({"disruptionsAllowed": allowed, "expectedPods": expected, "currentHealthy": 2, "desiredHealthy": 2});
        feeder.put(then, object("policy/v1", "PodDisruptionBudget", "shop", name).with(json!({"status": status})));
    }
    let pair = deployment("shop", "pair").with(json!({"spec": {"replicas": 2}}));
    feeder.put(then, pod("shop", "bare")).put(then, pod("shop", "owned").owned_by(&pair));
    feeder.put(then, pair).put(then, deployment("shop", "lone")).catch_up().await;
    let expected = [
        "blocker budget_blocks_drain tight 2 healthy, 2 needed",
        "blocker kubelet_too_old n31 v1.31.2",
        "warning kubelet_behind n32 v1.32.2",
        "warning node_not_ready n34 -",
        "warning pod_without_owner bare node-1",
        "warning single_replica lone -",
    ];
    assert_eq!(lines(feeder.store(), "upgrade_readiness", "severity finding name detail").await, expected);
    let report = "upgrade_readiness?target=36&where=severity=blocker";
    assert_eq!(lines(feeder.store(), report, "name").await, ["tight", "n31", "n32"]);
}

async fn every_view_has_the_rows_of_its_report(database: Database) {
    let (mut feeder, then) = start(&database).await;
    let quota = object("v1", "ResourceQuota", "shop", "all").with(json!({"spec": {"hard": {"pods": "1"}}}));
    feeder.put(then, pod("shop", "a")).put(then, deployment("shop", "web")).put(then, quota);
    feeder.put(then, object("v1", "Node", "", "node-1")).catch_up().await;
    for name in report::all().iter().map(|report| &report.name) {
        let rows = shell(&database, &format!("SELECT * FROM {name}")).len();
        assert_eq!(answer(feeder.store(), &format!("/v1/reports/{name}")).await["total"], rows, "{name}");
        let past = answer(feeder.store(), &format!("/v1/reports/{name}?at=-1m&cluster=east&limit=1")).await;
        assert_eq!(past["total"], rows, "{name}");
    }
}

on_both_databases!(
    images_are_counted_and_dated,
    an_image_is_traced_to_its_workloads,
    troubled_pods_are_found,
    missing_resources_are_counted_by_workload,
    only_rollouts_that_stopped_moving_are_stuck,
    storage_that_nothing_mounts_is_unused,
    what_holds_up_an_upgrade_is_listed,
    every_view_has_the_rows_of_its_report,
);
