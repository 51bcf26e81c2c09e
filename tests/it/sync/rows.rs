//! What real objects become in the tables.

use serde_json::{Value, json};

use super::ONCE;
use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::feeder::Build;
use crate::support::tables::Tables;
use crate::support::tenant::{Tenant, pod_requesting};

on_both_databases!(
    pods_read_as_kubectl_shows_them,
    every_view_reads_and_has_the_promised_columns,
    a_pod_finds_its_workload_when_the_replica_set_arrives,
    odd_objects_are_stored_whole_and_stop_nothing,
);

async fn pods_read_as_kubectl_shows_them(database: Database) {
    let tenant = Tenant::new().await;
    let cases: Vec<Value> = serde_saphyr::from_str(include_str!("../../fixtures/pod-statuses.yaml")).unwrap();
    let container = |name| json!({"name": name, "image": "app:1"});
    let init = [container("side").with(json!({"restartPolicy": "Always"})), container("init")];
    let spec = json!({"nodeName": "node-1", "initContainers": init, "containers": [container("a"), container("b")]});
    for (index, case) in cases.iter().enumerate() {
        let name = format!("pod-{index:02}");
        let path = tenant.path(&format!("pods/{name}"));
        tenant.create("pods", &name, json!({"spec": spec})).await;
        if case.get("deleted").is_some() {
            tenant.plane.request(http::Method::DELETE, &path, None).await.unwrap();
        }
        tenant.plane.patch_status(&path, case["status"].clone()).await;
    }
    tenant.kubetables(&database).ok(&tenant.narrow(ONCE, "pods")).await;

    let shown = tenant.plane.kubectl(&["get", "pods", "--no-headers", "-n", &tenant.namespace]).await;
    let shown: Vec<_> =
        shown.lines().map(|line| line.split_whitespace().take(4).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(shown.len(), cases.len());
    let query = "SELECT name, ready, status, restarts FROM pods ORDER BY name";
    assert_eq!(Tables::of(&database).await.lines(query).await, shown);
}

async fn every_view_reads_and_has_the_promised_columns(database: Database) {
    let tenant = Tenant::new().await;
    tenant.create("pods", "a", pod_requesting("250m", "2415919104").labelled("app", "cart")).await;
    tenant.plane.create("/api/v1/nodes", json!({"metadata": {"name": tenant.namespace}})).await;
    let kubetables = tenant.kubetables(&database);
    kubetables.ok(ONCE).await;
    let tables = Tables::of(&database).await;
    for view in kubetables::store::schema::views(kubetables::store::Dialect::Sqlite) {
        tables.rows(&format!("SELECT * FROM {}", view.name)).await;
    }

    let identity = "cluster, resource, namespace, name, uid, resource_version";
    let pod = "cluster, namespace, name, uid, created_at, labels, phase, status, restarts, node, workload_kind, \
               workload_name, cpu_request_millis, memory_request_bytes";
    for (view, columns) in [
        ("objects", format!("{identity}, body")),
        ("changes", format!("{identity}, seq, observed_at, op, manager, diff")),
        ("pods", format!("{pod}, resource_version, annotations")),
        ("pods_history", format!("{pod}, valid_from, valid_to")),
        ("containers", "cluster, namespace, pod, name, image".into()),
    ] {
        let query = format!("SELECT {columns} FROM {view} WHERE namespace = '{}'", tenant.namespace);
        assert_eq!(tables.rows(&query).await.len(), 1, "{query}");
    }
    let own = &tenant.namespace;
    let pods = format!(
        "SELECT cluster, cpu_request_millis, memory_request_bytes, labels ->> 'app', node, created_at \
         FROM pods WHERE namespace = '{own}'"
    );
    let created = tenant.plane.get(&tenant.path("pods/a")).await["metadata"]["creationTimestamp"].take();
    assert_eq!(tables.lines(&pods).await, [format!("test 250 2415919104 cart null {}", created.as_str().unwrap())]);
    assert_eq!(
        tables.lines(&format!("SELECT status FROM nodes WHERE name = '{own}' AND NOT ready")).await,
        ["warning"]
    );
    let bodies = format!("SELECT body ->> 'kind' FROM objects WHERE namespace = '{own}'");
    assert_eq!(tables.lines(&bodies).await, ["Pod"]);
}

async fn a_pod_finds_its_workload_when_the_replica_set_arrives(database: Database) {
    let tenant = Tenant::new().await;
    let template = pod_requesting("1", "1").labelled("app", "cart");
    let workload = json!({"spec": {"selector": {"matchLabels": {"app": "cart"}}, "template": template}});
    let deployment = tenant.create("deployments", "cart", workload.clone()).await;
    let set = tenant.create("replicasets", "cart-1", workload.owned_by(&deployment)).await;
    tenant.create("pods", "cart-1-a", template.owned_by(&set)).await;
    let kubetables = tenant.kubetables(&database);
    let owner = "SELECT workload_kind, workload_name FROM pods";

    kubetables.ok(&tenant.narrow(ONCE, "pods")).await;
    let tables = Tables::of(&database).await;
    assert_eq!(tables.lines(owner).await, ["ReplicaSet cart-1"]);

    kubetables.ok(&tenant.narrow(ONCE, "pods,rs,deploy")).await;
    assert_eq!(tables.lines(owner).await, ["Deployment cart"]);
    assert_eq!(tables.lines("SELECT kind FROM workloads ORDER BY kind").await, ["Deployment", "ReplicaSet"]);
    assert_eq!(kubetables.ok(&["verify"]).await, "The store agrees on all 3 objects.\n");
}

async fn odd_objects_are_stored_whole_and_stop_nothing(database: Database) {
    let tenant = Tenant::new().await;
    let (odd, long_key) = ("a\0b \\u0000 '\" %_ \u{1b}[0m 😀", format!("{}/{}", "a".repeat(253), "b".repeat(63)));
    let annotations = json!({"odd": odd, "displayName": odd, long_key: "x"});
    let map = json!({"metadata": {"annotations": annotations}, "data": {"odd": odd, "big": "x".repeat(900_000)}});
    tenant.create("configmaps", "odd", map).await;
    let mut random = fastrand::Rng::with_seed(1);
    let image: String = std::iter::repeat_with(|| random.lowercase()).take(6000).collect();
    tenant.create("pods", "long", json!({"spec": {"containers": [{"name": "app", "image": image}]}})).await;
    for name in ["vast-1", "vast-2"] {
        tenant.create("pods", name, pod_requesting("1", "7Ei")).await;
    }
    tenant.create("pods", "plain", pod_requesting("1", "1Gi")).await;
    let (kubetables, sync) = (tenant.kubetables(&database), tenant.narrow(ONCE, "pods,configmaps"));
    kubetables.ok(&sync).await;
    tenant.change_map("odd", odd).await;
    kubetables.ok(&sync).await;
    assert_eq!(kubetables.ok(&["verify"]).await, "The store agrees on all 5 objects.\n");

    let stored: Value = serde_json::from_str(&kubetables.ok(&["get", "cm", "odd", "-o", "json"]).await).unwrap();
    assert_eq!((&stored["data"]["odd"], &stored["metadata"]["annotations"]), (&json!(odd), &annotations));
    let tables = Tables::of(&database).await;
    for view in ["objects", "changes", "configmaps", "configmaps_history", "conditions", "owners", "labels"] {
        tables.rows(&format!("SELECT * FROM {view}")).await;
    }
    assert_eq!(tables.lines("SELECT image FROM containers WHERE pod = 'long'").await, [image]);
    assert!(!kubetables.ok(&["get", "cm", "--fields", "display_name"]).await.contains(['\0', '\u{1b}']));

    // Requests that no sum could hold are reported, and left out.
    let usage: Value = serde_json::from_str(&kubetables.ok(&["usage", "-o", "json"]).await).unwrap();
    assert_eq!((&usage[0]["pods"], &usage[0]["memory_request_bytes"]), (&json!(4), &json!(1 << 30)));
    assert!(kubetables.ok(&["status"]).await.contains("vast-2"));
}
