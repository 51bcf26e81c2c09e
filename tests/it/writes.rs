//! The calls that write to a cluster.

use kubetables::cluster::{Access, Address, connect};
use serde_json::json;

use crate::support::control_plane::ControlPlane;

#[tokio::test]
async fn writes_keep_to_dry_runs_and_preconditions_and_quote_no_value() {
    let plane = ControlPlane::shared().await;
    let access = Access { kubeconfig: Some(plane.kubeconfig("admin")), ..Access::default() };
    let (cluster, namespace) = (connect(&access).await.unwrap().remove(0), plane.namespace().await);
    assert_eq!(cluster.who_am_i().await.unwrap(), "admin");
    let at = Address { api_version: "v1", plural: "configmaps", namespace: &namespace, name: "a" };
    let map = |value| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"k": value}});
    let stored = async || cluster.get(&at.path().unwrap()).await.unwrap().map(|map| map["data"]["k"].clone());

    cluster.apply(at, &map("1"), true).await.unwrap();
    assert_eq!(stored().await, None);
    let created = cluster.create(at, &map("1"), false).await.unwrap();
    assert!(cluster.create(at, &map("2"), false).await.unwrap_err().is_conflict());
    cluster.apply(at, &map("2"), false).await.unwrap();
    let invalid = json!({"metadata": {"labels": {"a": "a private value"}}});
    let error = cluster.merge_patch(at, &invalid, false).await.unwrap_err().to_string();
    assert!(error.contains("metadata.labels") && !error.contains("private"), "{error}");

    let uid = created["metadata"]["uid"].as_str().unwrap();
    assert!(cluster.delete(at, "another", false).await.unwrap_err().is_conflict());
    assert!(cluster.delete(at, uid, true).await.unwrap());
    assert_eq!(stored().await, Some(json!("2")));
    assert!(cluster.delete(at, uid, false).await.unwrap());
    assert!(!cluster.delete(at, uid, false).await.unwrap());
}
