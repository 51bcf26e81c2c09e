//! Fills a store through the library, with no cluster, and builds small objects to fill it with.

use std::collections::BTreeMap;
use std::sync::Arc;

use kubetables::kinds::Catalog;
use kubetables::model::Json;
use kubetables::model::stream::{Arrival, ListCause, Signal, StreamState};
use kubetables::model::time::{self, Millis};
use kubetables::redact::Rules;
use kubetables::store::write::{Claim, ClusterWriter, Event, Message, Source, Stream};
use kubetables::store::{Mode, Store};
use kubetables::sync::observe;
use serde_json::{Value, json};

use super::database::Database;

/// The writer of one cluster. Messages wait until [`Feeder::commit`]; a kind's stream is live from its first use.
pub struct Feeder {
    store: Store,
    catalog: Arc<Catalog>,
    rules: Rules,
    writer: ClusterWriter,
    streams: BTreeMap<Arc<str>, Arc<Stream>>,
    waiting: Vec<Message>,
    version: u64,
}

impl Feeder {
    pub async fn new(database: &Database, cluster: &str) -> Feeder {
        let store = Store::open(&database.url().parse().unwrap(), Mode::Create).await.unwrap();
        Feeder::on(&store, cluster).await
    }

    /// A further cluster in an open store, which on SQLite cannot be opened for writing twice.
    pub async fn on(store: &Store, cluster: &str) -> Feeder {
        let rules = Rules::default();
        let writer = store.claim(Claim { cluster, source: Source::Watch, rules: &rules.version() }).await.unwrap();
        let (store, catalog) = (store.clone(), store.catalog().await.unwrap());
        Feeder { store, catalog, rules, writer, streams: BTreeMap::new(), waiting: Vec::new(), version: 0 }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub async fn label(&self, labels: &[(&str, &str)]) {
        self.writer.set_labels(&labels.iter().copied().collect()).await.unwrap();
    }

    /// Commits, and leaves the cluster as a worker does when it stops.
    pub async fn release(mut self) {
        self.commit().await;
        self.writer.release().await.unwrap();
    }

    pub fn tenure(&self) -> kubetables::store::write::Tenure {
        self.writer.tenure()
    }

    pub fn pruner(&self) -> kubetables::store::write::retention::Pruner {
        self.writer.pruner()
    }

    /// An added or changed object, which needs `apiVersion` and `kind`. One with no `resourceVersion` gets the next.
    pub fn put(&mut self, at: Millis, object: Value) -> &mut Feeder {
        self.object(at, Arrival::Changed, object)
    }

    pub fn delete(&mut self, at: Millis, object: Value) -> &mut Feeder {
        self.object(at, Arrival::Deleted, object)
    }

    /// A complete list. Stored objects that it lacks are deleted, and a relist that finds differences logs a gap.
    pub fn list(&mut self, at: Millis, kind: &str, objects: impl IntoIterator<Item = Value>) -> &mut Feeder {
        self.signal(at, kind, Signal::ListStarted(ListCause::Check));
        for object in objects {
            self.object(at, Arrival::Listed, object);
        }
        self.signal(at, kind, Signal::ListFinished { version: self.version.to_string() });
        self.state(at, kind, StreamState::Live, None)
    }

    pub fn state(&mut self, at: Millis, kind: &str, state: StreamState, error: Option<&str>) -> &mut Feeder {
        self.signal(at, kind, Signal::State { state, error: error.map(String::from) })
    }

    pub fn signal(&mut self, at: Millis, kind: &str, signal: Signal) -> &mut Feeder {
        let stream = self.stream(kind);
        self.waiting.push(Message { stream, at, event: Event::Signal(signal) });
        self
    }

    /// Writes all that is waiting in one transaction.
    pub async fn commit(&mut self) {
        self.commit_in(|| usize::MAX, || false).await;
    }

    /// Writes all that is waiting, in batches of `size` messages, with a commit after a batch if `ends` says so.
    pub async fn commit_in(&mut self, mut size: impl FnMut() -> usize, mut ends: impl FnMut() -> bool) {
        let mut waiting = std::mem::take(&mut self.waiting).into_iter().peekable();
        let mut transaction = self.writer.begin().await.unwrap();
        while waiting.peek().is_some() {
            transaction.apply(waiting.by_ref().take(size()).collect()).await.unwrap();
            if ends() {
                transaction.commit().await.unwrap();
                transaction = self.writer.begin().await.unwrap();
            }
        }
        transaction.commit().await.unwrap();
    }

    /// Commits, and reports that every stream is current now, however old its changes are.
    pub async fn catch_up(&mut self) {
        for kind in self.streams.keys().cloned().collect::<Vec<_>>() {
            self.signal(time::now(), &kind, Signal::Bookmark { version: self.version.to_string() });
        }
        self.commit().await;
    }

    /// Commits and lets go of the store, so that a command that writes can have it.
    pub async fn close(mut self) {
        self.commit().await;
        self.store.close().await;
    }

    fn stream(&mut self, kind: &str) -> Arc<Stream> {
        let kind = self.catalog.find(kind).unwrap_or_else(|| panic!("there is no kind {kind}"));
        let new = || Arc::new(Stream { kind: kind.clone(), namespace: "".into() });
        self.streams.entry(kind.name.clone()).or_insert_with(new).clone()
    }

    pub fn object(&mut self, at: Millis, arrival: Arrival, mut object: Value) -> &mut Feeder {
        let group = object["apiVersion"].as_str().expect("an apiVersion").rsplit_once('/').unwrap_or_default().0;
        let kind = format!("{}.{group}", object["kind"].as_str().expect("a kind"));
        let known = self.streams.len();
        let stream = self.stream(&kind);
        if self.streams.len() > known {
            self.state(at, &kind, StreamState::Live, None);
        }
        if object["metadata"]["resourceVersion"].is_null() {
            self.version += 1;
            object["metadata"]["resourceVersion"] = self.version.to_string().into();
        }
        let text = object.to_string();
        let event = Event::Object(arrival, Box::new(observe(&stream.kind, &self.rules, Json::parse(&text).unwrap())));
        self.waiting.push(Message { stream, at, event });
        self
    }
}

/// An object with only its identity. `namespace` is empty for a kind that has none. The uid follows from the rest.
pub fn object(api_version: &str, kind: &str, namespace: &str, name: &str) -> Value {
    let uid = format!("{kind}-{namespace}-{name}");
    let mut metadata = json!({"name": name, "uid": uid, "creationTimestamp": "2026-01-01T00:00:00Z"});
    if !namespace.is_empty() {
        metadata["namespace"] = namespace.into();
    }
    json!({"apiVersion": api_version, "kind": kind, "metadata": metadata})
}

pub fn namespace(name: &str) -> Value {
    object("v1", "Namespace", "", name).with(json!({"status": {"phase": "Active"}}))
}

/// Running and ready on `node-1`, with one container `app` that requests 100m and 64Mi.
pub fn pod(namespace: &str, name: &str) -> Value {
    let container = json!({"name": "app", "ready": true, "restartCount": 0, "state": {"running": {}}});
    let conditions = json!([{"type": "Ready", "status": "True"}]);
    let status = json!({"phase": "Running", "conditions": conditions, "containerStatuses": [container]});
    object("v1", "Pod", namespace, name)
        .with(json!({"spec": pod_spec(), "status": status}))
        .with(json!({"spec": {"nodeName": "node-1"}}))
}

pub fn replicaset(namespace: &str, name: &str) -> Value {
    workload("ReplicaSet", namespace, name)
}

pub fn deployment(namespace: &str, name: &str) -> Value {
    workload("Deployment", namespace, name)
}

fn workload(kind: &str, namespace: &str, name: &str) -> Value {
    object("apps/v1", kind, namespace, name).with(json!({
        "spec": {"replicas": 1, "template": {"spec": pod_spec()}},
        "status": {"replicas": 1, "readyReplicas": 1, "availableReplicas": 1},
    }))
}

fn pod_spec() -> Value {
    let resources = json!({"requests": {"cpu": "100m", "memory": "64Mi"}});
    json!({"containers": [{"name": "app", "image": "app:1", "resources": resources}]})
}

/// Changes to a built object, as in `pod("a", "b").labelled("app", "cart").owned_by(&set)`.
pub trait Build: Sized {
    /// Applies a JSON merge patch: maps merge, null removes, and anything else replaces.
    fn with(self, patch: Value) -> Value;

    fn labelled(self, key: &str, value: &str) -> Value {
        self.with(json!({"metadata": {"labels": {key: value}}}))
    }

    fn owned_by(self, owner: &Value) -> Value {
        let reference = json!({
            "apiVersion": owner["apiVersion"], "kind": owner["kind"], "controller": true,
            "name": owner["metadata"]["name"], "uid": owner["metadata"]["uid"],
        });
        self.with(json!({"metadata": {"ownerReferences": [reference]}}))
    }
}

impl Build for Value {
    fn with(self, patch: Value) -> Value {
        let Value::Object(patch) = patch else { return patch };
        let mut fields = if let Value::Object(fields) = self { fields } else { Default::default() };
        for (key, value) in patch {
            if value.is_null() {
                fields.remove(&key);
            } else {
                let field = fields.entry(key).or_insert(Value::Null);
                *field = field.take().with(value);
            }
        }
        fields.into()
    }
}
