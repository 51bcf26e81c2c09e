//! The past: `at`, `history`, `diff`, usage over time, chargeback and retention.

mod at;
mod changes;
mod model;
mod retention;
mod usage;

use kubetables::model::time::{self, DAY, Millis};
use kubetables::store::Store;
use kubetables::store::write::retention::Policy;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use crate::reports::ask;
use crate::support::feeder::{Build, Feeder, pod};

/// 2025-01-01T00:00:00Z, when the histories of these tests begin.
const T0: Millis = 20_089 * DAY;

fn iso(at: Millis) -> String {
    time::format_millis(at)
}

fn requesting(namespace: &str, name: &str, requests: Value) -> Value {
    pod(namespace, name).with(json!({"spec": {"containers": [{"name": "app", "resources": {"requests": requests}}]}}))
}

/// The items of an answer, each as a line of the values at some JSON pointers. `-` stands for null.
fn lines(items: &Value, pointers: &str) -> Vec<String> {
    let cell = |item: &Value, pointer: &str| match item.pointer(&format!("/{pointer}")).unwrap_or(&Value::Null) {
        Value::Null => "-".into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let line = |item| pointers.split(' ').map(|pointer| cell(item, pointer)).collect::<Vec<_>>().join(" ");
    items.as_array().unwrap().iter().map(line).collect()
}

/// The items of every page.
async fn walk(store: &Store, path: &str) -> Value {
    let (mut items, mut cursor) = (Vec::new(), String::new());
    loop {
        let page = crate::reports::answer(store, &format!("{path}&cursor={cursor}")).await;
        items.extend(page["items"].as_array().unwrap().iter().cloned());
        let Some(next) = page["next_cursor"].as_str() else { return items.into() };
        cursor = next.into();
    }
}

async fn refusal(store: &Store, path: &str) -> String {
    let response = ask(store, path).await;
    assert!(response.status().is_client_error(), "{path}: {}", response.body());
    serde_json::from_str::<Value>(response.body()).unwrap()["detail"].as_str().unwrap().into()
}

async fn prune(feeder: &Feeder, age: &str, bytes: &str, now: Millis) {
    let policy = Policy { age: age.parse().unwrap(), bytes: bytes.parse().unwrap() };
    feeder.pruner().run(policy, now, &CancellationToken::new()).await.unwrap();
}
