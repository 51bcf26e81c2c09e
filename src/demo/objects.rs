//! What an API server does for the sample: it keeps objects, stamps them, and reports each change.

use std::collections::{BTreeMap, VecDeque};

use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

use crate::model::stream::Arrival;
use crate::model::time::{Millis, format_seconds};

/// Older events expire.
const MAX_EVENTS: usize = 80;

/// A kind, a namespace and a name.
pub type Key<'a> = [&'a str; 3];

#[derive(Default)]
pub struct Objects {
    pub cluster: &'static str,
    pub now: Millis,
    /// Each change that has not been taken yet, with the object as JSON.
    pub changes: Vec<(Millis, Arrival, String)>,
    stored: BTreeMap<[String; 3], Value>,
    events: VecDeque<[String; 2]>,
    version: u64,
}

impl Objects {
    pub fn new(cluster: &'static str, now: Millis) -> Objects {
        Objects { cluster, now, ..Objects::default() }
    }

    pub fn version(&self) -> String {
        self.version.to_string()
    }

    /// Only pods come back under an old name, so only theirs depend on when they were made.
    pub fn uid(&self, key: Key) -> String {
        let born = if key[0] == "Pod" { self.now } else { 0 };
        let hex = format!("{:032x}", xxh3_128(format!("{}{key:?}{born}", self.cluster).as_bytes()));
        [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-")
    }

    /// Creates an object, or replaces those of its top fields and its metadata's that `fields` has.
    pub fn put(&mut self, key @ [kind, namespace, name]: Key, manager: &str, mut fields: Value) {
        let (time, stored) = (format_seconds(self.now), self.stored.remove(&key.map(String::from)));
        let mut has_changed = stored.is_none();
        let mut object = stored.unwrap_or_else(|| {
            let mut metadata = json!({"name": name, "uid": self.uid(key), "creationTimestamp": time});
            if !namespace.is_empty() {
                metadata["namespace"] = namespace.into();
            }
            json!({"apiVersion": api_version(kind), "kind": kind, "metadata": metadata})
        });
        let metadata = fields.as_object_mut().and_then(|fields| fields.shift_remove("metadata"));
        has_changed |= overlay(&mut object["metadata"], metadata.unwrap_or_default()) | overlay(&mut object, fields);
        if has_changed {
            object["metadata"]["managedFields"] = json!([{"manager": manager, "operation": "Update", "time": time}]);
            self.report(Arrival::Changed, &mut object);
        }
        self.stored.insert(key.map(String::from), object);
    }

    pub fn delete(&mut self, key: Key) {
        if let Some(mut object) = self.stored.remove(&key.map(String::from)) {
            self.report(Arrival::Deleted, &mut object);
        }
    }

    /// Records an Event of the given type, reason and reporter, or counts one more occurrence of it.
    pub fn event(&mut self, about @ [kind, namespace, name]: Key, [ty, reason, reporter]: [&str; 3], message: &str) {
        let (home, time) = (if namespace.is_empty() { "kube-system" } else { namespace }, format_seconds(self.now));
        let own = format!("{name}.{:x}", xxh3_128(reason.as_bytes()) as u32);
        let find = |key: Key| self.stored.get(&key.map(String::from)).unwrap_or(&Value::Null);
        let earlier = find(["Event", home, &own]);
        let event = json!({
            "involvedObject": {"kind": kind, "namespace": namespace, "name": name, "uid": find(about)["metadata"]["uid"]},
            "type": ty, "reason": reason, "message": message, "source": {"component": reporter},
            "count": earlier["count"].as_i64().unwrap_or(0) + 1,
            "firstTimestamp": earlier["firstTimestamp"].as_str().unwrap_or(&time), "lastTimestamp": time,
        });
        self.put(["Event", home, &own], reporter, event);
        let place = [home.to_owned(), own];
        self.events.retain(|other| *other != place);
        self.events.push_front(place);
        for [namespace, name] in self.events.split_off(self.events.len().min(MAX_EVENTS)) {
            self.delete(["Event", &namespace, &name]);
        }
    }

    /// Replaces the changes so far with a list of all objects.
    pub fn list(&mut self, at: Millis) {
        self.changes = self.stored.values().map(|object| (at, Arrival::Listed, object.to_string())).collect();
    }

    fn report(&mut self, arrival: Arrival, object: &mut Value) {
        self.version += 1;
        object["metadata"]["resourceVersion"] = self.version().into();
        self.changes.push((self.now, arrival, object.to_string()));
    }
}

/// Returns whether anything changed.
fn overlay(target: &mut Value, fields: Value) -> bool {
    let Value::Object(fields) = fields else { return false };
    fields.into_iter().fold(false, |has_changed, (key, value)| {
        let differs = target[&key] != value;
        target[&key] = value;
        has_changed || differs
    })
}

pub fn api_version(kind: &str) -> &'static str {
    match kind {
        "Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet" => "apps/v1",
        "CronJob" | "Job" => "batch/v1",
        "HorizontalPodAutoscaler" => "autoscaling/v2",
        "Ingress" => "networking.k8s.io/v1",
        "PodDisruptionBudget" => "policy/v1",
        "StorageClass" => "storage.k8s.io/v1",
        _ => "v1",
    }
}
