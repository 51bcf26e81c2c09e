//! Random writes to a namespace, each remembered with the version that the API server gave it.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use fastrand::Rng;
use http::Method;
use serde_json::{Value, json};

use crate::support::eventually;
use crate::support::feeder::{Build, deployment};
use crate::support::tenant::{Tenant, pod_requesting};

/// Pods depend on their ReplicaSets, and Events are watched in etcd itself, where compaction reaches them.
pub const RESOURCES: [&str; 4] = ["configmaps", "events", "pods", "replicasets.apps"];
const PAUSE: Duration = Duration::from_millis(25);

#[derive(Debug)]
pub struct Write {
    pub resource: &'static str,
    pub version: u64,
}

pub struct Churner<'a> {
    tenant: &'a Tenant,
    /// Those that were acknowledged. A deletion's answer has no version, so the log's own order has to account for it.
    writes: RefCell<Vec<Write>>,
    last_set: RefCell<Option<Value>>,
    attempts: Cell<u64>,
}

impl Churner<'_> {
    pub fn new(tenant: &Tenant) -> Churner<'_> {
        Churner { tenant, writes: RefCell::default(), last_set: RefCell::default(), attempts: Cell::new(0) }
    }

    /// Churns for as long as `work` takes.
    pub async fn during(&self, mut random: Rng, work: impl Future<Output = ()>) {
        let is_done = Cell::new(false);
        let churn = async {
            while !is_done.get() {
                let (resource, name) = (RESOURCES[random.usize(..RESOURCES.len())], format!("o{}", random.u8(..6)));
                if random.u8(..6) == 0 {
                    let path = format!("{}/{name}?gracePeriodSeconds=0", self.collection(resource));
                    let _ = self.tenant.plane.request(Method::DELETE, &path, None).await;
                } else {
                    self.put(resource, &name, "").await;
                }
                tokio::time::sleep(PAUSE).await;
            }
        };
        let work = async {
            work.await;
            is_done.set(true);
        };
        tokio::join!(churn, work);
    }

    /// Waits for this many more writes.
    pub async fn pass(&self, writes: usize) {
        let goal = self.writes.borrow().len() + writes;
        eventually("the churn goes on", async || self.writes.borrow().len() >= goal).await;
    }

    /// Writes once to each resource, and returns the versions.
    pub async fn mark(&self) -> Vec<u64> {
        let mut versions = Vec::new();
        for resource in RESOURCES {
            versions.push(eventually("a write succeeds", async || self.put(resource, "mark", "").await).await);
        }
        versions
    }

    pub fn take_writes(&self) -> Vec<Write> {
        self.writes.take()
    }

    /// Changes or creates an object. None if the server did not acknowledge that.
    pub async fn put(&self, resource: &'static str, name: &str, note: &str) -> Option<u64> {
        let (plane, collection) = (&self.tenant.plane, self.collection(resource));
        let step = self.attempts.replace(self.attempts.get() + 1).to_string();
        let change = json!({"metadata": {"name": name, "labels": {"step": step}, "annotations": {"note": note}}});
        let answer = match plane.request(Method::PATCH, &format!("{collection}/{name}"), Some(change.clone())).await {
            Err(kube::Error::Api(status)) if status.code == 404 => {
                plane.request(Method::POST, &collection, Some(self.template(resource).with(change))).await
            }
            answer => answer,
        };
        let object: Value = serde_json::from_str(&answer.ok()?).unwrap();
        let version = super::version(&object);
        self.writes.borrow_mut().push(Write { resource, version });
        if resource == "replicasets.apps" {
            self.last_set.replace(Some(object));
        }
        Some(version)
    }

    fn collection(&self, resource: &str) -> String {
        self.tenant.path(resource.trim_end_matches(".apps"))
    }

    fn template(&self, resource: &str) -> Value {
        let pod = pod_requesting("100m", "64Mi").labelled("app", "cart");
        match resource {
            "events" => json!({"involvedObject": {"kind": "Pod", "namespace": self.tenant.namespace, "name": "o0"}}),
            "pods" => self.last_set.borrow().iter().fold(pod, Build::owned_by),
            "replicasets.apps" => json!({"spec": {"selector": {"matchLabels": {"app": "cart"}}, "template": pod}})
                .owned_by(&deployment("a", "cart")),
            _ => json!({}),
        }
    }
}
