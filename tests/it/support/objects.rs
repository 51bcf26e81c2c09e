//! Reads and writes a control plane's objects as its admin, by API path.

use http::{Method, Request, header};
use serde_json::{Value, json};

use super::control_plane::ControlPlane;
use super::{eventually, unique_name};

impl ControlPlane {
    pub async fn request(&self, method: Method, path: &str, body: Option<Value>) -> kube::Result<String> {
        let format = if method == Method::PATCH { "merge-patch+json" } else { "json" };
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header(header::CONTENT_TYPE, format!("application/{format}"))
            .body(body.map(|body| body.to_string().into_bytes()).unwrap_or_default());
        self.admin.request_text(request.unwrap()).await
    }

    async fn send(&self, method: Method, path: &str, body: Option<Value>) -> Value {
        let answer = self.request(method.clone(), path, body).await;
        serde_json::from_str(&answer.unwrap_or_else(|error| panic!("{method} {path}: {error}"))).unwrap()
    }

    pub async fn get(&self, path: &str) -> Value {
        self.send(Method::GET, path, None).await
    }

    /// Posts to a collection, such as `/api/v1/namespaces/a/pods`.
    pub async fn create(&self, collection: &str, object: Value) -> Value {
        self.send(Method::POST, collection, Some(object)).await
    }

    /// Applies a JSON merge patch.
    pub async fn patch(&self, path: &str, patch: Value) -> Value {
        self.send(Method::PATCH, path, Some(patch)).await
    }

    pub async fn patch_status(&self, path: &str, status: Value) -> Value {
        self.patch(&format!("{path}/status"), json!({"status": status})).await
    }

    /// Deletes with no grace period, since no kubelet would end it.
    pub async fn delete(&self, path: &str) -> Value {
        self.send(Method::DELETE, &format!("{path}?gracePeriodSeconds=0"), None).await
    }

    /// Creates a namespace that no other test uses, and returns its name.
    pub async fn namespace(&self) -> String {
        let name = unique_name();
        self.create("/api/v1/namespaces", json!({"metadata": {"name": name}})).await;
        name
    }

    /// Gives a user these verbs on these resources of any group, in one namespace, and waits until that holds.
    pub async fn grant(&self, user: &str, namespace: &str, verbs: &[&str], resources: &[&str]) {
        let rbac = format!("/apis/rbac.authorization.k8s.io/v1/namespaces/{namespace}");
        let name = unique_name();
        let rules = json!([{"apiGroups": ["*"], "resources": resources, "verbs": verbs}]);
        let role = json!({"metadata": {"name": name}, "rules": rules});
        let binding = json!({
            "metadata": {"name": name},
            "roleRef": {"kind": "Role", "name": name},
            "subjects": [{"kind": "User", "name": user}],
        });
        self.create(&format!("{rbac}/roles"), role).await;
        self.create(&format!("{rbac}/rolebindings"), binding).await;
        let attributes = json!({"namespace": namespace, "verb": verbs[0], "resource": resources[0]});
        let review = json!({"spec": {"user": user, "resourceAttributes": attributes}});
        eventually("the grant holds", async || {
            let path = "/apis/authorization.k8s.io/v1/subjectaccessreviews";
            self.create(path, review.clone()).await["status"]["allowed"] == true
        })
        .await;
    }

    /// Defines a namespaced custom kind at `v1` that takes any fields, and waits until it is served and discovered.
    pub async fn define_kind(&self, group: &str, kind: &str, plural: &str) {
        let schema = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
        let definition = json!({
            "metadata": {"name": format!("{plural}.{group}")},
            "spec": {
                "group": group,
                "names": {"kind": kind, "plural": plural},
                "scope": "Namespaced",
                "versions": [
                    {"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}},
                ],
            },
        });
        self.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", definition).await;
        let path = format!("/apis/{group}/v1/{plural}");
        eventually("the kind is served", async || self.request(Method::GET, &path, None).await.is_ok()).await;
        eventually("the kind is discovered", async || {
            let discovered = self.discovered(group).await;
            discovered["resources"].as_array().is_some_and(|all| all.iter().any(|own| own["resource"] == plural))
        })
        .await;
    }

    /// What discovery says of a group's preferred version, or null. It follows a change a moment later.
    pub async fn discovered(&self, group: &str) -> Value {
        let format = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
        let request = Request::get("/apis").header(header::ACCEPT, format).body(Vec::new()).unwrap();
        let all: Value = self.admin.request(request).await.unwrap();
        let found = all["items"].as_array().unwrap().iter().find(|own| own["metadata"]["name"] == group);
        found.map_or(Value::Null, |found| found["versions"][0].clone())
    }
}
