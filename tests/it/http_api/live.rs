//! Watches through the built binary, with the writer in another process.

use reqwest::Method;
use serde_json::json;

use super::client::{Events, column, items};
use crate::on_both_databases;
use crate::support::binary::{Kubetables, Server};
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Build, Feeder, pod};

on_both_databases!(a_watch_of_a_real_cluster_outlives_its_server, get_prints_changes_as_they_come);

async fn watch(server: &Server, query: &str, last_event_id: &str) -> Events {
    let request = server.request(Method::GET, &format!("/v1/watch?{query}")).header("last-event-id", last_event_id);
    Events::new(request.send().await.unwrap().error_for_status().unwrap().bytes_stream())
}

async fn a_watch_of_a_real_cluster_outlives_its_server(database: Database) {
    let plane = ControlPlane::shared().await;
    let namespace = plane.namespace().await;
    let maps = format!("/api/v1/namespaces/{namespace}/configmaps");
    let map = format!("{maps}/a");
    let kubetables = Kubetables::new(&database).with_kubeconfig(plane.kubeconfig("admin"));
    let mut server = kubetables.listen(&["run"]).await;
    let filter = format!("namespace={namespace}&labelSelector=app=cart");
    let list = server.json(&format!("/v1/resources/configmaps?{filter}")).await;
    let position = list["position"].as_str().unwrap();
    let query = format!("kind=configmaps&view=object&position={position}&{filter}");
    assert_eq!(server.anonymous(Method::GET, "/v1/watch").send().await.unwrap().status(), 401);

    plane.create(&maps, json!({"metadata": {"name": "a", "labels": {"app": "cart"}}})).await;
    let mut events = watch(&server, &query, "").await;
    let added = events.change().await;
    assert_eq!(added.summary(), "added a");

    // The stream ends properly, where a server that ran out of patience would cut it off.
    assert!(server.process.terminate().await.success());
    while events.next().await.is_some() {}

    plane.patch(&format!("{map}?fieldManager=editor"), json!({"data": {"colour": "red"}})).await;
    plane.patch(&map, json!({"metadata": {"labels": {"app": "web"}}})).await;
    let (_worker, server) = (kubetables.spawn(&["sync"]), kubetables.listen(&["serve"]).await);
    let mut events = watch(&server, &query, &added.id).await;
    let modified = events.change().await;
    assert_eq!((modified.name.as_str(), &modified.data["item"]["data"]["colour"]), ("modified", &json!("red")));
    assert_eq!(events.change().await.summary(), "unmatched a");
    plane.patch(&map, json!({"metadata": {"labels": {"app": "cart"}}})).await;
    plane.delete(&map).await;
    assert_eq!([events.change().await.summary(), events.change().await.summary()], ["added a", "deleted a"]);

    let changes = server.json(&format!("/v1/changes?position={position}&namespace={namespace}&name=a")).await;
    assert_eq!(column(items(&changes), "op"), ["added", "modified", "modified", "modified", "deleted"]);
    assert_eq!(items(&changes)[1]["diff"], json!([{"path": "/data", "new": {"colour": "red"}}]));
}

async fn get_prints_changes_as_they_come(database: Database) {
    let mut feeder = Feeder::new(&database, "east").await;
    feeder.put(1, pod("a", "x")).commit().await;
    let get = ["get", "pods", "-w", "--where", "phase=Running", "--sort", "name", "--fields", "name,phase", "-o"];
    let printers =
        ["table", "csv", "json"].map(|format| Kubetables::new(&database).spawn(&[&get[..], &[format]].concat()));
    eventually("the list is printed", async || printers.iter().all(|printer| printer.stdout().contains("listed")))
        .await;
    feeder.put(2, pod("a", "y")).put(2, pod("a", "x").with(json!({"status": {"phase": "Failed"}}))).commit().await;
    eventually("the changes are printed", async || {
        printers.iter().map(|printer| printer.stdout()).all(|text| text.contains("Failed") && text.ends_with('\n'))
    })
    .await;
    let table =
        "EVENT       NAME   PHASE\nlisted      x      Running\nadded       y      Running\nunmatched   x      Failed\n";
    assert_eq!(printers[0].stdout(), table);
    assert_eq!(printers[1].stdout(), "event,name,phase\nlisted,x,Running\nadded,y,Running\nunmatched,x,Failed\n");
    assert_eq!(printers[2].stdout().lines().nth(1), Some(r#"{"event":"added","item":{"name":"y","phase":"Running"}}"#));
}
