//! Kinds that come, change and go.

use serde_json::{Value, json};

use super::{Config, GENERIC_TABLES, Widgets, each, version};
use crate::on_both_databases;
use crate::support::binary::Server;
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::eventually;

on_both_databases!(
    a_kind_is_picked_up_retired_and_picked_up_again,
    a_name_that_matches_nothing_is_an_error_or_missing,
    a_crd_that_went_while_nothing_ran_is_retired,
    a_change_of_version_is_followed,
    a_dead_aggregated_api_retires_nothing,
    undeclared_kinds_join_the_default_set,
    without_the_right_to_get_crds_objects_still_sync,
);

async fn wait_for_state(server: &Server, resource: &str, state: Option<&str>) {
    eventually(&format!("{resource} is {state:?}"), async || {
        let status = server.json("/v1/status").await;
        let stream = status["streams"].as_array().unwrap().iter().find(|stream| stream["resource"] == resource);
        stream.and_then(|stream| stream["state"].as_str()) == state
    })
    .await;
}

async fn wait_for_names(server: &Server, resource: &str, names: &[&str]) {
    eventually(&format!("{resource} are {names:?}"), async || {
        let answer = server.get(&format!("/v1/resources/{resource}?sort=name")).await;
        answer.status().is_success() && each(&answer.json().await.unwrap(), "name") == names
    })
    .await;
}

async fn a_kind_is_picked_up_retired_and_picked_up_again(database: Database) {
    let widgets = Widgets::new(&database).await;
    let Widgets { kubetables, resource, namespace, .. } = &widgets;
    let kinds = format!("configmaps,*.{}", widgets.group);
    let mut server = kubetables.listen(&["run", "--kinds", &kinds, "-n", namespace]).await;
    for name in ["first", "second"] {
        widgets.define().await;
        widgets.create(name, json!({})).await;
        wait_for_names(&server, resource, &[name]).await;
        assert_eq!(widgets.column("SELECT value FROM labels WHERE key = 'tier'").await, [name]);
        widgets.undefine().await;
        wait_for_state(&server, resource, None).await;
        wait_for_names(&server, resource, &[]).await;
    }
    let path = format!("/api/v1/namespaces/{namespace}/configmaps");
    widgets.plane.create(&path, json!({"metadata": {"name": "still"}})).await;
    wait_for_names(&server, "configmaps", &["still"]).await;
    eventually("all is current", async || server.json("/v1/status").await["current"] == true).await;
    assert!(server.process.terminate().await.success());

    let log = format!("SELECT op || ' ' || name FROM changes WHERE resource = '{resource}' ORDER BY seq");
    assert_eq!(widgets.column(&log).await, ["added first", "deleted first", "added second", "deleted second"]);
    assert!(widgets.column("SELECT reason FROM sync_gaps WHERE resource = 'configmaps'").await.is_empty());
    widgets.assert_rebuild_changes_nothing(GENERIC_TABLES).await;
}

async fn a_name_that_matches_nothing_is_an_error_or_missing(database: Database) {
    let widgets = Widgets::new(&database).await;
    let (kubetables, singular) = (&widgets.kubetables, format!("widget.{}", widgets.group));
    let error = kubetables.fails(&["sync", "--once", "--kinds", &singular]).await;
    assert!(error.contains(&format!("there is no kind \"{singular}\"")), "{error}");

    let server = kubetables.listen(&["run", "--kinds", &format!("namespaces,{singular}")]).await;
    wait_for_state(&server, &singular, Some("missing")).await;
    widgets.define().await;
    wait_for_state(&server, &widgets.resource, Some("live")).await;
    wait_for_state(&server, &singular, None).await;
}

async fn a_crd_that_went_while_nothing_ran_is_retired(database: Database) {
    let widgets = Widgets::new(&database).await;
    let glob = format!("*.{}", widgets.group);
    let sync = ["sync", "--once", "--kinds", &glob];
    widgets.define().await;
    widgets.create("a", json!({})).await;
    widgets.kubetables.ok(&sync).await;
    assert_eq!(widgets.column("SELECT name FROM custom_resources").await, ["a"]);
    widgets.undefine().await;
    eventually("discovery has dropped the kind", async || {
        widgets.kubetables.ok(&sync).await;
        widgets.column("SELECT resource FROM sync_status").await.is_empty()
    })
    .await;
    assert_eq!(widgets.column("SELECT op FROM changes ORDER BY seq").await, ["added", "deleted"]);
    assert!(widgets.column("SELECT name FROM custom_resources").await.is_empty());
    assert_eq!(widgets.column("SELECT name FROM custom_resources_history WHERE valid_to IS NOT NULL").await, ["a"]);
}

async fn a_change_of_version_is_followed(database: Database) {
    let widgets = Widgets::new(&database).await;
    widgets.define().await;
    widgets.create("a", json!({"size": 3})).await;
    let server = widgets.kubetables.listen(&["run", "--kinds", &widgets.resource]).await;
    let mut old = version("v1", &[]);
    old["served"] = false.into();
    widgets.set_versions(&[old, version("v2", &[["Size", "integer", ".spec.size"]])]).await;
    let list = format!("/v1/resources/{}", widgets.resource);
    eventually("the object is in the new version", async || {
        each(&server.json(&format!("{list}?view=object")).await, "apiVersion") == [format!("{}/v2", widgets.group)]
    })
    .await;
    eventually("the column is there", async || each(&server.json(&list).await, "size") == [3]).await;
    assert_eq!(widgets.column("SELECT op FROM changes ORDER BY seq").await, ["added", "modified"]);
}

async fn a_dead_aggregated_api_retires_nothing(database: Database) {
    let widgets = Widgets::on(ControlPlane::start().await, &database).await;
    let Widgets { plane, kubetables, group, resource, .. } = &widgets;
    widgets.define().await;
    widgets.create("a", json!({})).await;
    let mut server = kubetables.listen(&["run", "--kinds", "*.example.com"]).await;
    wait_for_names(&server, resource, &["a"]).await;
    server.process.terminate().await;

    // The group passes to a Service that does not exist. With its CRD gone too, only its staleness keeps the rows.
    let service = json!({"service": {"namespace": "default", "name": "absent"}, "insecureSkipTLSVerify": true});
    let patch = json!({"metadata": {"labels": null}, "spec": service});
    plane.patch(&format!("/apis/apiregistration.k8s.io/v1/apiservices/v1.{group}"), patch).await;
    widgets.undefine().await;
    eventually("the group is stale", async || plane.discovered(group).await["freshness"] == "Stale").await;
    let server = kubetables.listen(&["run", "--kinds", "*.example.com"]).await;
    wait_for_state(&server, resource, Some("failed")).await;

    plane.define_kind("other.example.com", "Gadget", "gadgets").await;
    wait_for_state(&server, "gadgets.other.example.com", Some("live")).await;
    let list = server.json(&format!("/v1/resources/{resource}")).await;
    assert_eq!((each(&list, "name"), &list["freshness"]["current"]), (vec![json!("a")], &json!(false)));
}

async fn undeclared_kinds_join_the_default_set(database: Database) {
    let widgets = Widgets::new(&database).await;
    let Widgets { plane, kubetables, namespace, .. } = &widgets;
    let lease = json!({"metadata": {"name": "a"}, "spec": {"holderIdentity": "me"}});
    plane.create(&format!("/apis/coordination.k8s.io/v1/namespaces/{namespace}/leases"), lease).await;
    let config = Config::new(
        r#"extra_kinds = ["lease", "netpol", "priorityclasses"]
        columns = [{kind = "leases", name = "holder", type = "text", path = ".spec.holderIdentity"}]"#,
    );
    kubetables.ok(&["sync", "--once", "-n", namespace, "--config", config.path()]).await;

    let streams = widgets.column("SELECT resource FROM sync_status WHERE state = 'live'").await;
    assert!(streams.contains(&"pods".into()) && streams.contains(&"networkpolicies.networking.k8s.io".into()));
    assert!(widgets.column("SELECT resource FROM sync_status WHERE state <> 'live'").await.is_empty());
    assert_eq!(widgets.column("SELECT holder FROM leases_coordination_k8s_io").await, ["me"]);
    let outside = "SELECT namespace FROM custom_resources WHERE name = 'system-node-critical'";
    assert_eq!(widgets.column(outside).await, [Value::Null]);
    assert!(kubetables.ok(&["get", "leases"]).await.contains("HOLDER"));
    kubetables.ok(&["verify"]).await;
}

async fn without_the_right_to_get_crds_objects_still_sync(database: Database) {
    let mut widgets = Widgets::new(&database).await;
    widgets.define().await;
    widgets.set_versions(&[version("v1", &[["Size", "integer", ".spec.size"]])]).await;
    widgets.create("a", json!({"size": 3})).await;
    widgets.plane.grant("alice", &widgets.namespace, &["list", "watch"], &["widgets"]).await;
    widgets.kubetables = widgets.kubetables.with_kubeconfig(widgets.plane.kubeconfig("alice"));
    let server = widgets.kubetables.listen(&["run", "--kinds", "*.example.com", "-n", &widgets.namespace]).await;
    wait_for_names(&server, &widgets.resource, &["a"]).await;
    let kind = &server.json(&format!("/v1/kinds?kind={}", widgets.resource)).await["items"][0];
    assert!(kind["notes"][0].as_str().unwrap().contains("get customresourcedefinitions"), "{kind}");
    assert!(!kind["columns"].to_string().contains("\"size\""), "{kind}");
}
