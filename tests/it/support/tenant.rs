//! A namespace of a test's own, and a worker that syncs that alone.

use serde_json::{Value, json};

use super::binary::Kubetables;
use super::control_plane::ControlPlane;
use super::database::Database;
use super::feeder::Build;

pub struct Tenant {
    pub plane: ControlPlane,
    pub namespace: String,
}

impl Tenant {
    pub async fn new() -> Tenant {
        Tenant::on(ControlPlane::shared().await).await
    }

    pub async fn on(plane: ControlPlane) -> Tenant {
        Tenant { namespace: plane.namespace().await, plane }
    }

    pub fn kubetables(&self, database: &Database) -> Kubetables {
        Kubetables::new(database).with_kubeconfig(self.plane.kubeconfig("admin")).with_env("KUBETABLES_LOG", "trace")
    }

    /// The command, narrowed to the namespace and these kinds.
    pub fn narrow<'a>(&'a self, command: &[&'a str], kinds: &'a str) -> Vec<&'a str> {
        [command, &["--namespaces", &self.namespace, "--kinds", kinds]].concat()
    }

    /// The API path of `pods` or `pods/NAME`, or of the same for a kind of the core or `apps` group.
    pub fn path(&self, rest: &str) -> String {
        let is_app = rest.starts_with("deployments") || rest.starts_with("replicasets");
        format!("/{}/v1/namespaces/{}/{rest}", if is_app { "apis/apps" } else { "api" }, self.namespace)
    }

    pub async fn create(&self, plural: &str, name: &str, object: Value) -> Value {
        self.plane.create(&self.path(plural), object.with(json!({"metadata": {"name": name}}))).await
    }

    pub async fn add_map(&self, name: &str) -> Value {
        self.create("configmaps", name, json!({})).await
    }

    pub async fn change_map(&self, name: &str, value: impl ToString) -> Value {
        self.plane.patch(&self.path(&format!("configmaps/{name}")), json!({"data": {"k": value.to_string()}})).await
    }

    pub async fn delete_map(&self, name: &str) {
        self.plane.delete(&self.path(&format!("configmaps/{name}"))).await;
    }
}

/// A pod with one container, as an API server accepts it.
pub fn pod_requesting(cpu: &str, memory: &str) -> Value {
    let resources = json!({"requests": {"cpu": cpu, "memory": memory}});
    json!({"spec": {"containers": [{"name": "app", "image": "app:1", "resources": resources}]}})
}
