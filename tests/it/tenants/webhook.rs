//! A cluster in which a webhook has a say, so that the rules which it tells are neither all nor final.

use axum::extract::Json;
use axum::http::{HeaderMap, StatusCode};
use kubetables::model::time;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::mpsc;

use super::Caller;
use crate::support::binary::Kubetables;
use crate::support::control_plane::{CONTEXT, write_kubeconfig};
use crate::support::database::Database;
use crate::support::feeder::{Feeder, deployment, object, pod};

/// RBAC lets the caller list pods and secrets in `shop`. The webhook takes the secrets away, and adds `extra`.
fn status_of(review: &Value) -> Value {
    let asked = &review["spec"]["resourceAttributes"];
    let rules = json!([{"verbs": ["list"], "apiGroups": [""], "resources": ["pods", "secrets"]}]);
    json!({
        "userInfo": {"username": "carol"},
        "incomplete": true,
        "resourceRules": if review["spec"]["namespace"] == "shop" { rules } else { json!(null) },
        "allowed": asked["namespace"] == "extra" || (asked["namespace"] == "shop" && asked["resource"] == "pods"),
    })
}

#[tokio::test]
async fn access_reviews_decide_where_rules_are_incomplete() {
    let (database, folder) = (Database::sqlite().await, TempDir::new().unwrap());
    let (seen, mut tokens) = mpsc::unbounded_channel();
    let answer = async move |headers: HeaderMap, body: String| {
        seen.send(headers["authorization"].to_str().unwrap().to_owned()).unwrap();
        let namespace = json!({"metadata": {"creationTimestamp": "2026-01-01T00:00:00Z"}});
        let review = serde_json::from_str(&body).ok().map(|review| json!({"status": status_of(&review)}));
        (StatusCode::OK, Json(review.unwrap_or(namespace)))
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let cluster = json!({"server": format!("http://{}", listener.local_addr().unwrap())});
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(answer)).into_future());

    let mut feeder = Feeder::new(&database, CONTEXT).await;
    for namespace in ["shop", "extra", "other"] {
        feeder.put(time::now(), pod(namespace, "a")).put(time::now(), deployment(namespace, "a"));
        feeder.put(time::now(), object("v1", "Secret", namespace, "a"));
    }
    feeder.catch_up().await;
    let kubetables = Kubetables::new(&database).with_kubeconfig(write_kubeconfig(folder.path(), cluster, "admin"));
    let server = kubetables.listen(&["serve", "--auth", "kubernetes"]).await;
    assert_eq!(Caller::new(&server, "kt_revoked").status("/v1/status").await, 401);
    assert!(tokens.try_recv().is_err(), "a token of the store's went to the cluster");
    for (kind, expected) in [("pods", "extra shop"), ("secrets", "extra"), ("deployments", "extra")] {
        let path = format!("/v1/resources/{kind}");
        assert_eq!(Caller::new(&server, "carol-token").each(&path, "namespace").await, expected);
    }
    assert_eq!(tokens.try_recv().unwrap(), "Bearer carol-token");
}
