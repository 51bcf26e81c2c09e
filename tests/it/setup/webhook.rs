//! The registration webhook, against a receiver on loopback.

use std::sync::{Arc, Mutex};

use axum::Router;
use hmac::{Hmac, KeyInit, Mac};
use http::{HeaderMap, StatusCode};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

use super::scene::Scene;
use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::tables::Tables;

const SECRET: &str = "the-signing-secret-of-the-tests";

on_both_databases!(events_survive_failures_and_a_kill, a_stall_delays_nothing_else, events_survive_the_horizon);

/// It never answers about a namespace whose name ends in `stalled`.
pub struct Receiver {
    url: String,
    state: Arc<Mutex<State>>,
    _server: AbortOnDropHandle<()>,
}

#[derive(Default)]
struct State {
    is_failing: bool,
    /// Each event that was properly signed, and whether it was accepted.
    events: Vec<(Value, bool)>,
}

impl Receiver {
    pub async fn start() -> Receiver {
        let state = Arc::new(Mutex::new(State::default()));
        let shared = state.clone();
        let router = Router::new().fallback(async move |headers: HeaderMap, body: String| {
            let header = |name: &str| headers[name].to_str().unwrap().to_owned();
            let signature = hex::decode(header("kubetables-signature").strip_prefix("sha256=").unwrap()).unwrap();
            let signer = Hmac::<sha2::Sha256>::new_from_slice(SECRET.as_bytes()).unwrap();
            signer.chain_update(format!("{}.{body}", header("kubetables-timestamp"))).verify_slice(&signature).unwrap();
            let event: Value = serde_json::from_str(&body).unwrap();
            assert_eq!(event["id"], header("idempotency-key"));
            if event["namespace"]["name"].as_str().unwrap().ends_with("stalled") {
                std::future::pending::<()>().await;
            }
            let mut state = shared.lock().unwrap();
            let is_accepted = !state.is_failing;
            state.events.push((event, is_accepted));
            if is_accepted { StatusCode::NO_CONTENT } else { StatusCode::SERVICE_UNAVAILABLE }
        });
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/hook", listener.local_addr().unwrap());
        let server = tokio::spawn(async { axum::serve(listener, router).await.unwrap() });
        Receiver { url, state, _server: AbortOnDropHandle::new(server) }
    }

    pub fn settings(&self, scene: &Scene) -> String {
        let secret = scene.write("secret", &format!("{SECRET}\n"));
        format!("[namespace_setup.webhook]\nurl = '{}'\nsecret_file = '{}'\n", self.url, secret.display())
    }

    pub fn attempts(&self) -> usize {
        self.state.lock().unwrap().events.len()
    }

    /// The type and the namespace of each.
    pub fn accepted(&self) -> Vec<String> {
        let state = self.state.lock().unwrap();
        let events = state.events.iter().filter(|(_, is_accepted)| *is_accepted);
        events
            .map(|(event, _)| {
                [&event["type"], &event["namespace"]["name"]].map(|text| text.as_str().unwrap()).join(" ")
            })
            .collect()
    }
}

async fn events_survive_failures_and_a_kill(database: Database) {
    let (scene, receiver) = (Scene::new(&database).await, Receiver::start().await);
    receiver.state.lock().unwrap().is_failing = true;
    scene.configure(&receiver.settings(&scene));
    let (mut worker, tables) = (scene.start(), Tables::of(&database).await);
    let shop = scene.namespace("shop", json!({"labels": {"kubesphere.io/workspace": "retail"}})).await;
    let metadata = scene.plane.get(&format!("/api/v1/namespaces/{shop}")).await["metadata"].clone();
    let tasks = "SELECT task, state FROM reactor_tasks WHERE attempts > 1 OR state = 'done' ORDER BY task";
    tables.wait_for(tasks, &["namespace.created failed", "objects done"]).await;
    assert!(scene.kubetables.ok(&["status"]).await.contains("the webhook answered 503"));
    worker.kill9();

    // Only the log will know of a namespace that comes and goes while set-up is off.
    scene.remove_namespace(&shop).await;
    scene.namespace("shop", json!({})).await;
    scene.remove_namespace(&shop).await;
    scene.write("config.toml", "");
    scene.kubetables.ok(Scene::ONCE).await;
    receiver.state.lock().unwrap().is_failing = false;
    scene.configure(&receiver.settings(&scene));
    let _worker = scene.start();
    let expected = ["created", "deleted", "created", "deleted"].map(|change| format!("namespace.{change} {shop}"));
    eventually("both lives are told in order", async || receiver.accepted() == expected).await;
    tables.wait_for("SELECT task FROM reactor_tasks", &[]).await;

    let (uid, created_at) = (metadata["uid"].as_str().unwrap(), &metadata["creationTimestamp"]);
    let first = json!({
        "id": format!("namespace.created.{uid}"),
        "type": "namespace.created",
        "cluster": "test",
        "namespace": {"name": shop, "uid": uid, "workspace": "retail", "created_at": created_at},
    });
    let events = &receiver.state.lock().unwrap().events;
    assert!(events.len() >= 6 && events[..events.len() - 3].iter().all(|(event, _)| *event == first), "{events:?}");
}

async fn a_stall_delays_nothing_else(database: Database) {
    let (scene, receiver) = (Scene::new(&database).await, Receiver::start().await);
    scene.configure(&(receiver.settings(&scene) + "timeout = '60s'"));
    let (mut worker, tables) = (scene.start(), Tables::of(&database).await);
    scene.namespace("stalled", json!({})).await;
    let states = "SELECT state FROM reactor_tasks ORDER BY subject, task";
    tables.wait_for(states, &["pending", "done"]).await;
    scene.namespace("later", json!({})).await;
    tables.wait_for(states, &["done", "done", "pending", "done"]).await;
    assert!(worker.terminate().await.success());

    scene.configure(&(receiver.settings(&scene) + "timeout = '100ms'"));
    assert!(scene.kubetables.fails(Scene::ONCE).await.contains("the webhook did not answer in 100ms"));
}

async fn events_survive_the_horizon(database: Database) {
    let (scene, receiver) = (Scene::new(&database).await, Receiver::start().await);
    let old = scene.namespace("old", json!({})).await;
    scene.configure(&receiver.settings(&scene));
    scene.kubetables.ok(Scene::ONCE).await;
    scene.remove_namespace(&old).await;
    let new = scene.namespace("new", json!({})).await;
    scene.write("config.toml", "");
    scene.kubetables.ok(Scene::ONCE).await;
    Tables::of(&database).await.execute("UPDATE kt_clusters SET horizon_seq = head").await;

    scene.configure(&receiver.settings(&scene));
    let output = scene.kubetables.run(Scene::ONCE).await;
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("fell behind"), "{output:?}");
    let mut accepted = receiver.accepted();
    accepted.sort();
    let expected = [("created", &new), ("created", &old), ("deleted", &old)];
    assert_eq!(accepted, expected.map(|(change, name)| format!("namespace.{change} {name}")));
    assert!(scene.is_set_up(&new).await);
}
