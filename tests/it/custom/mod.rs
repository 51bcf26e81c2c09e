//! Custom resources, and columns by configuration.

mod columns;
mod lifecycle;
mod views;

use std::io::Write;

use http::Method;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::support::binary::Kubetables;
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::eventually;

const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/// The kind `Widget` in a group and a namespace of the test's own, and a store to sync it to.
struct Widgets {
    plane: ControlPlane,
    kubetables: Kubetables,
    namespace: String,
    group: String,
    resource: String,
    view: String,
}

impl Widgets {
    async fn on(plane: ControlPlane, database: &Database) -> Widgets {
        let namespace = plane.namespace().await;
        let group = format!("{namespace}.example.com");
        let resource = format!("widgets.{group}");
        let kubetables = Kubetables::new(database).with_kubeconfig(plane.kubeconfig("admin"));
        Widgets { plane, kubetables, namespace, group, view: resource.replace('.', "_"), resource }
    }

    async fn new(database: &Database) -> Widgets {
        Widgets::on(ControlPlane::shared().await, database).await
    }

    async fn define(&self) {
        self.plane.define_kind(&self.group, "Widget", "widgets").await;
    }

    async fn set_versions(&self, versions: &[Value]) {
        self.plane.patch(&format!("{CRDS}/{}", self.resource), json!({"spec": {"versions": versions}})).await;
    }

    async fn undefine(&self) {
        let path = format!("{CRDS}/{}", self.resource);
        self.plane.delete(&path).await;
        eventually("the CRD is gone", async || self.plane.request(Method::GET, &path, None).await.is_err()).await;
    }

    fn path(&self) -> String {
        format!("/apis/{}/v1/namespaces/{}/widgets", self.group, self.namespace)
    }

    async fn create(&self, name: &str, spec: Value) {
        let metadata = json!({"name": name, "labels": {"tier": name}});
        let api_version = format!("{}/v1", self.group);
        let widget = json!({"apiVersion": api_version, "kind": "Widget", "metadata": metadata, "spec": spec});
        self.plane.create(&self.path(), widget).await;
    }

    async fn sync(&self, more: &[&str]) {
        self.kubetables.ok(&[&["sync", "--once", "--kinds", &self.resource], more].concat()).await;
    }

    /// The first column of each row.
    async fn column(&self, query: &str) -> Vec<Value> {
        let rows = self.kubetables.sql(query).await;
        rows.iter().map(|row| row.as_object().unwrap().values().next().unwrap().clone()).collect()
    }

    /// Every row that follows from the log, in the given tables and in those that all kinds share.
    async fn tables(&self, own: &[&str]) -> Vec<String> {
        let mut rows = Vec::new();
        for table in own.iter().chain(&["objects", "totals", "versions", "gaps"]) {
            let found = self.kubetables.sql(&format!("SELECT * FROM kt_{table}")).await;
            rows.extend(found.iter().map(|row| format!("{table} {row}")));
        }
        rows.sort();
        rows
    }

    async fn assert_rebuild_changes_nothing(&self, tables: &[&str]) {
        let before = self.tables(tables).await;
        self.kubetables.ok(&["rebuild"]).await;
        assert_eq!(self.tables(tables).await, before);
    }
}

const GENERIC_TABLES: &[&str] = &["custom_resources", "custom_resources_past"];

/// A served version of a CRD, with printer columns given as name, type and path.
fn version(name: &str, columns: &[[&str; 3]]) -> Value {
    let columns = columns.iter().map(|[name, ty, path]| json!({"name": name, "type": ty, "jsonPath": path}));
    json!({
        "name": name, "served": true, "storage": name == "v1",
        "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}},
        "additionalPrinterColumns": columns.collect::<Vec<_>>(),
    })
}

struct Config(NamedTempFile);

impl Config {
    fn new(text: &str) -> Config {
        let mut file = NamedTempFile::new().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        Config(file)
    }

    fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }
}

/// One field of each item of a list.
fn each(list: &Value, field: &str) -> Vec<Value> {
    list["items"].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
