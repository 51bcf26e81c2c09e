//! A worker with only the shipped rights, whose set-up selects the namespaces of one test.

use std::path::PathBuf;

use http::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::binary::Kubetables;
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::process::{Process, tool};
use crate::support::{eventually, unique_name};

pub const RBAC: &str = "/apis/rbac.authorization.k8s.io/v1";
const KINDS: &str = "namespaces,roles,rolebindings,clusterrolebindings,secrets,storageclasses";

pub struct Scene {
    pub plane: ControlPlane,
    /// The worker's user, and the start of each selected namespace's name.
    pub name: String,
    pub kubetables: Kubetables,
    folder: TempDir,
}

impl Scene {
    pub const ONCE: &[&str] = &["sync", "--once", "--kinds", KINDS];

    pub async fn new(database: &Database) -> Scene {
        let (plane, name, folder) = (ControlPlane::shared().await, unique_name(), TempDir::new().unwrap());
        let mut role: Value =
            serde_saphyr::from_str(include_str!("../../../deploy/namespace-setup-rbac.yaml")).unwrap();
        role["metadata"]["name"] = json!(name);
        plane.create(&format!("{RBAC}/clusterroles"), role).await;
        let (role, subjects) = (json!({"kind": "ClusterRole", "name": name}), json!([{"kind": "User", "name": name}]));
        let binding = json!({"metadata": {"name": name}, "roleRef": role, "subjects": subjects});
        plane.create(&format!("{RBAC}/clusterrolebindings"), binding).await;
        let mut kubeconfig: Value = serde_json::from_slice(&std::fs::read(plane.kubeconfig("admin")).unwrap()).unwrap();
        kubeconfig["users"][0]["user"]["as"] = json!(name);
        let config = folder.path().join("config.toml");
        let kubetables = Kubetables::new(database).with_env("KUBETABLES_CONFIG", config.to_str().unwrap());
        let mut scene = Scene { plane, name, kubetables: kubetables.with_env("KUBETABLES_LOG", "debug"), folder };
        scene.kubetables = scene.kubetables.clone().with_kubeconfig(scene.write("kubeconfig", &kubeconfig.to_string()));
        scene.write("config.toml", "");
        eventually("the worker has its rights", async || scene.can(&scene.name, "default", "patch secrets").await)
            .await;
        scene
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path
    }

    pub fn configure(&self, settings: &str) {
        self.write("config.toml", &format!("[namespace_setup]\nnamespaces = ['{}-*']\n{settings}", self.name));
    }

    pub fn start(&self) -> Process {
        self.kubetables.spawn(&["sync", "--kinds", KINDS])
    }

    /// Creates a selected namespace, and returns its name.
    pub async fn namespace(&self, suffix: &str, mut metadata: Value) -> String {
        let name = format!("{}-{suffix}", self.name);
        metadata["name"] = json!(name);
        self.plane.create("/api/v1/namespaces", json!({"metadata": metadata})).await;
        name
    }

    /// Plays the part of the namespace controller too.
    pub async fn remove_namespace(&self, name: &str) {
        let path = format!("/api/v1/namespaces/{name}");
        self.plane.delete(&path).await;
        let finalized = json!({"metadata": {"name": name}, "spec": {"finalizers": []}});
        self.plane.request(Method::PUT, &format!("{path}/finalize"), Some(finalized)).await.unwrap();
    }

    /// The object at an API path, or null.
    pub async fn find(&self, path: &str) -> Value {
        match self.plane.request(Method::GET, path, None).await {
            Err(kube::Error::Api(status)) if status.code == 404 => Value::Null,
            answer => serde_json::from_str(&answer.unwrap()).unwrap(),
        }
    }

    pub async fn wait_for(&self, path: &str, pointer: &str, expected: Value) {
        let holds = async || *self.find(path).await.pointer(pointer).unwrap_or(&Value::Null) == expected;
        eventually(&format!("{path} has {expected} at {pointer}"), holds).await;
    }

    pub async fn is_set_up(&self, namespace: &str) -> bool {
        let namespace = self.find(&format!("/api/v1/namespaces/{namespace}")).await;
        namespace["metadata"]["annotations"]["kubesphere.io/init-time"].is_string()
    }

    /// `kubectl auth can-i`
    pub async fn can(&self, user: &str, namespace: &str, request: &str) -> bool {
        let mut kubectl = Process::start(tool("kubectl"), |command| {
            command.env("HOME", self.folder.path()).env("KUBECONFIG", self.plane.kubeconfig("admin"));
            command.args(["auth", "can-i", "--as", user, "-n", namespace]).args(request.split(' '));
        });
        kubectl.wait().await;
        let answer = kubectl.stdout();
        assert!(answer.starts_with("yes") || answer.starts_with("no"), "{request}: {}", kubectl.stderr());
        answer.starts_with("yes")
    }
}
