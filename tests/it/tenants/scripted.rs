//! Reviews by a scripted cluster. A webhook has a say in it, so the rules which it tells are neither all nor final.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use axum::extract::Json;
use axum::http::{HeaderMap, StatusCode};
use kubetables::model::time;
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Caller, read_until};
use crate::on_both_databases;
use crate::support::binary::{Kubetables, Server, TOKEN};
use crate::support::control_plane::{CONTEXT, write_kubeconfig};
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Build, Feeder, deployment, object, pod, replicaset};

on_both_databases!(a_watch_follows_owners_that_the_caller_may_not_list, a_replaced_clusters_rows_stay_hidden);

const PODS: &str = "/v1/resources/pods";

struct Scene {
    server: Server,
    feeder: Feeder,
    kubeconfig: PathBuf,
    /// The `Authorization` of each request to the cluster.
    seen: Arc<Mutex<Vec<String>>>,
    _folder: TempDir,
}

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

impl Scene {
    /// The cluster takes the server's token, and as Carol's each that contains `valid`.
    async fn new(database: &Database, valid: &'static str) -> Scene {
        let (folder, seen) = (TempDir::new().unwrap(), Arc::<Mutex<Vec<String>>>::default());
        let record = seen.clone();
        let answer = async move |headers: HeaderMap, body: String| {
            let token = headers["authorization"].to_str().unwrap();
            record.lock().unwrap().push(token.into());
            let is_valid = token.contains(valid) || token == "Bearer admin-token";
            let namespace = json!({"metadata": {"creationTimestamp": "2026-01-01T00:00:00Z"}});
            let review = serde_json::from_str(&body).ok().map(|review| json!({"status": status_of(&review)}));
            (if is_valid { StatusCode::OK } else { StatusCode::UNAUTHORIZED }, Json(review.unwrap_or(namespace)))
        };
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let cluster = json!({"server": format!("http://{}", listener.local_addr().unwrap())});
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(answer)).into_future());

        let mut feeder = Feeder::new(database, CONTEXT).await;
        for namespace in ["shop", "extra", "other"] {
            feeder.put(time::now(), pod(namespace, "a")).put(time::now(), deployment(namespace, "a"));
            feeder.put(time::now(), object("v1", "Secret", namespace, "a"));
        }
        feeder.catch_up().await;
        let kubeconfig = write_kubeconfig(folder.path(), cluster, "admin");
        let kubetables = Kubetables::new(database).with_kubeconfig(&kubeconfig);
        let server = kubetables.listen(&["serve", "--auth", "kubernetes", "--all-contexts"]).await;
        Scene { server, feeder, kubeconfig, seen, _folder: folder }
    }

    fn was_sent(&self, token: &str) -> bool {
        self.seen.lock().unwrap().iter().any(|seen| seen.contains(token))
    }
}

#[tokio::test]
async fn access_reviews_decide_where_rules_are_incomplete() {
    let database = Database::sqlite().await;
    let scene = Scene::new(&database, "carol").await;
    assert_eq!(Caller::new(&scene.server, "kt_revoked").status(PODS).await, 401);
    for (kind, expected) in [("pods", "extra shop"), ("secrets", "extra"), ("deployments", "extra")] {
        let path = format!("/v1/resources/{kind}");
        assert_eq!(Caller::new(&scene.server, "carol-token").each(&path, "namespace").await, expected);
    }
    assert!(scene.was_sent("carol-token") && !scene.was_sent("kt_revoked"));
}

#[tokio::test]
async fn an_address_that_takes_any_token_vouches_for_nobody() {
    let database = Database::sqlite().await;
    let scene = Scene::new(&database, "").await;
    assert_eq!(Caller::new(&scene.server, "anything").status(PODS).await, 503);
    eventually("the log says why", async || scene.server.process.stderr().contains("takes any token")).await;
}

#[tokio::test]
async fn a_login_stays_with_its_cluster_when_the_list_changes() {
    let database = Database::sqlite().await;
    let scene = Scene::new(&database, "carol").await;
    let login = async |token| Caller::new(&scene.server, token).request(Method::POST, "/v1/login").send().await;
    let cookie = login("carol-token").await.unwrap().headers()["set-cookie"].to_str().unwrap().to_owned();
    let long = "carol".repeat(1000);
    assert!(login(&long).await.unwrap().text().await.unwrap().contains("cookie holds only"));

    Feeder::on(scene.feeder.store(), "next").await.put(time::now(), pod("shop", "a")).catch_up().await;
    let file = std::fs::read_to_string(&scene.kubeconfig).unwrap();
    std::fs::write(&scene.kubeconfig, file.replace(&format!("{CONTEXT:?}"), "\"next\"")).unwrap();
    let newcomer = Caller { cluster: "next", ..Caller::new(&scene.server, "carol-there") };
    eventually("the list has changed", async || newcomer.status(PODS).await == 200).await;
    let who = scene.server.anonymous(Method::GET, "/v1/caller").header("cookie", cookie).send().await.unwrap();
    assert!(!who.text().await.unwrap().contains("next"));
}

async fn a_watch_follows_owners_that_the_caller_may_not_list(database: Database) {
    let mut scene = Scene::new(&database, "carol").await;
    let set = replicaset("shop", "set").owned_by(&deployment("shop", "top"));
    scene.feeder.put(time::now(), pod("shop", "early").owned_by(&set)).commit().await;
    let mut watch = Caller::new(&scene.server, "carol-token").open("/v1/watch?kind=pods").await;
    scene.feeder.put(time::now(), set).commit().await;
    read_until(&mut watch, r#""workload_name":"top""#).await;
}

async fn a_replaced_clusters_rows_stay_hidden(database: Database) {
    let Scene { server, feeder, _folder, .. } = Scene::new(&database, "carol").await;
    feeder.store().replace_cluster(CONTEXT).await.unwrap();
    let mut successor = Feeder::on(feeder.store(), CONTEXT).await;
    successor.list(time::now(), "pods", [pod("extra", "new")]).catch_up().await;
    let (carol, secrets) = (Caller::new(&server, "carol-token"), "/v1/resources/secrets");
    assert_eq!([carol.each(PODS, "name").await, carol.each(secrets, "name").await], ["new", ""]);
    assert_eq!(Caller::new(&server, TOKEN).each(secrets, "name").await, "a a a");
}
