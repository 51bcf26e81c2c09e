//! The objects that set-up makes: how they are marked as its own, and how one that has drifted is put right.

use serde_json::{Map, Value, json};

use crate::cluster::Address;

/// Set-up changes or deletes an object only if this label is `true`.
pub const LABEL: &str = "kubetables.io/namespace-setup";
pub const RBAC: &str = "rbac.authorization.k8s.io/v1";

pub struct Class {
    api_version: &'static str,
    kind: &'static str,
    plural: &'static str,
    /// The fields that an update can put right.
    mutable: &'static str,
    /// Those that only a new object can.
    fixed: &'static [&'static str],
}

pub const ROLES: Class = Class { api_version: RBAC, kind: "Role", plural: "roles", mutable: "rules", fixed: &[] };
pub const BINDINGS: Class =
    Class { api_version: RBAC, kind: "RoleBinding", plural: "rolebindings", mutable: "subjects", fixed: &["roleRef"] };
pub const SECRETS: Class =
    Class { api_version: "v1", kind: "Secret", plural: "secrets", mutable: "data", fixed: &["type", "immutable"] };

#[derive(Debug, PartialEq)]
pub enum Repair {
    None,
    Patch(Value),
    Replace,
}

pub fn is_owned(object: &Value) -> bool {
    object["metadata"]["labels"][LABEL] == "true"
}

impl Class {
    pub fn address<'a>(&self, namespace: &'a str, name: &'a str) -> Address<'a> {
        Address { api_version: self.api_version, plural: self.plural, namespace, name }
    }

    /// A whole object, with the fields of `content` that belong to this class.
    pub fn manifest(&self, name: &str, content: &Value) -> Value {
        let metadata = json!({"name": name, "labels": {LABEL: "true", "app.kubernetes.io/managed-by": "kubetables"}});
        let mut object = json!({"apiVersion": self.api_version, "kind": self.kind, "metadata": metadata});
        for field in self.fixed.iter().chain([&self.mutable]) {
            object[field] = content[field].clone();
        }
        object
    }

    pub fn repair(&self, live: &Value, content: &Value) -> Repair {
        if self.fixed.iter().any(|field| live[field] != content[field]) {
            return Repair::Replace;
        }
        let (old, mut new) = (&live[self.mutable], content[self.mutable].clone());
        if *old == new {
            return Repair::None;
        }
        if let Some(new) = new.as_object_mut() {
            // A merge patch keeps the keys that it does not name.
            for key in old.as_object().into_iter().flat_map(Map::keys) {
                new.entry(key).or_insert(Value::Null);
            }
        }
        Repair::Patch(json!({"metadata": {"resourceVersion": live["metadata"]["resourceVersion"]}, self.mutable: new}))
    }
}
