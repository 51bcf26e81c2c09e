//! KubeEdge's kinds, with the test in the part of its controller.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::on_both_databases;
use crate::secrets::{logged_bodies, raw_contents};
use crate::support::database::Database;
use crate::support::extensions::extended_plane;
use crate::support::feeder::Build;
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

const API: &str = "apps.kubeedge.io/v1alpha1";
const MARK: &str = "planted-edge-value";

fn manifest(api_version: &str, kind: &str, name: &str) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}})
}

fn report(ordinal: u8, kind: &str, name: &str, condition: &str) -> Value {
    json!({"identifier": {"ordinal": ordinal, "version": kind, "kind": kind, "name": name}, "conditions": condition})
}

async fn an_application_shows_its_manifests_statuses_and_targets(database: Database) {
    let tenant = Tenant::on(extended_plane().await).await;
    let (plane, encoded) = (&tenant.plane, BASE64_STANDARD.encode(MARK));
    let kubetables = tenant.kubetables(&database);
    let mut server = kubetables.listen(&["run", "--namespaces", &tenant.namespace]).await;
    let tables = Tables::of(&database).await;

    let deployment = manifest("apps/v1", "Deployment", "till");
    let secret = manifest("v1", "Secret", "login").with(json!({"data": {"word": encoded}}));
    let kindless = json!({"apiVersion": "v1", "metadata": {"name": "odd"}, "data": {"word": encoded}});
    let variable =
        json!({"containerName": "app", "operator": "add", "value": [{"name": "DB_PASSWORD", "value": MARK}]});
    let spec = json!({
        "workloadTemplate": {"manifests": [deployment, kindless, secret]},
        "workloadScope": {"targetNodeGroups": [
            {"name": "north", "overriders": {"replicas": 2, "envOverriders": [variable]}},
            {"name": "south"},
        ]},
    });
    let metadata = json!({"namespace": tenant.namespace});
    plane.apply(manifest(API, "EdgeApplication", "till").with(json!({"metadata": metadata, "spec": spec}))).await;
    let resources = "SELECT application, ordinal, kind, name, status, available, error \
                     FROM edge_application_resources ORDER BY ordinal";
    let odd = "till 1 null odd uninitialized 0 it cannot be decoded: it has no kind";
    let first = ["till 0 Deployment till uninitialized 0 null", odd, "till 2 Secret login uninitialized 0 null"];
    tables.wait_for(resources, &first).await;
    let targets = "SELECT node_group, replicas FROM edge_application_targets ORDER BY 1";
    assert_eq!(tables.lines(targets).await, ["north 2", "south null"]);
    let overriders = "SELECT CAST(overriders AS TEXT) FROM edge_application_targets WHERE node_group = 'north'";
    assert!(tables.lines(overriders).await[0].contains("DB_PASSWORD"));

    let path = format!("/apis/{API}/namespaces/{}/edgeapplications/till", tenant.namespace);
    for (south, expected) in [("Processing", "processing 1"), ("Available", "available 2")] {
        let statuses = json!([
            report(0, "Deployment", "till-north", "Available"),
            report(0, "Deployment", "till-south", south),
            {"identifier": {"ordinal": 1}, "conditions": "Processing"},
            report(2, "Secret", "login", "Available"),
        ]);
        plane.patch_status(&path, json!({"workloadStatus": statuses})).await;
        let copied = format!("till 0 Deployment till {expected} null");
        tables.wait_for(resources, &[&copied, odd, "till 2 Secret login available 1 null"]).await;
    }

    // The statuses still have the old ordinals, and must not pass to the manifests that have them now.
    plane.patch(&path, json!({"spec": {"workloadTemplate": {"manifests": [secret, deployment]}}})).await;
    let moved = ["till 0 Secret login uninitialized 0 null", "till 1 Deployment till uninitialized 0 null"];
    tables.wait_for(resources, &moved).await;
    let history = "SELECT DISTINCT ordinal FROM edge_application_resources_history WHERE kind = 'Secret' ORDER BY 1";
    assert_eq!(tables.lines(history).await, ["0", "2"]);
    assert_eq!(server.json("/v1/resources/eapp").await["items"][0]["status"], "uninitialized");

    server.process.terminate().await;
    for text in [raw_contents(&database).await, logged_bodies(&tables).await] {
        assert!(text.contains("DB_PASSWORD") && !text.contains(MARK) && !text.contains(&encoded));
    }
    assert!(!server.process.stderr().contains(&encoded));
    let before = tables.dump().await;
    kubetables.ok(&["rebuild"]).await;
    tables.assert_equal(&before, "after a rebuild").await;
}

async fn a_node_group_shows_its_members(database: Database) {
    let tenant = Tenant::on(extended_plane().await).await;
    let (name, groups) = (&tenant.namespace, format!("/apis/{API}/nodegroups"));
    tenant.plane.create(&groups, manifest(API, "NodeGroup", name).with(json!({"spec": {"nodes": ["a", "c"]}}))).await;
    let nodes = [["a", "Ready", "Succeeded"], ["b", "NotReady", "Succeeded"], ["c", "Ready", "Failed"]]
        .map(|[name, ready, selection]| json!({"nodeName": name, "readyStatus": ready, "selectionStatus": selection}));
    tenant.plane.patch_status(&format!("{groups}/{name}"), json!({"nodeStatuses": nodes})).await;

    let kubetables = tenant.kubetables(&database);
    kubetables.ok(&["sync", "--once"]).await;
    let condition = format!("name={name}");
    let rows =
        kubetables.ok(&["get", "ng", "--where", &condition, "--fields", "ready,members,refused", "-o", "json"]).await;
    let expected = json!([{"ready": 1, "members": ["a", "b"], "refused": {"c": ""}}]);
    assert_eq!(serde_json::from_str::<Value>(&rows).unwrap(), expected);
}

async fn a_cluster_without_these_kinds_has_no_streams_for_them(database: Database) {
    let tenant = Tenant::new().await;
    let kubetables = tenant.kubetables(&database);
    kubetables.ok(&["sync", "--once", "--namespaces", &tenant.namespace]).await;
    let streams = Tables::of(&database).await.lines("SELECT resource FROM sync_status").await.join(" ");
    assert!(
        streams.contains("pods") && !streams.contains("kubeedge") && !streams.contains("open-cluster"),
        "{streams}"
    );
    assert_eq!(kubetables.ok(&["get", "eapp", "-o", "name"]).await, "");
}

on_both_databases!(
    an_application_shows_its_manifests_statuses_and_targets,
    a_node_group_shows_its_members,
    a_cluster_without_these_kinds_has_no_streams_for_them,
);
