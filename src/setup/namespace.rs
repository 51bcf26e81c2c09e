//! What set-up needs to know of a namespace, whether from the log or from the cluster.

use serde_json::Value;

pub const INIT_TIME: &str = "kubesphere.io/init-time";

pub struct Namespace {
    pub name: String,
    pub uid: String,
    metadata: Value,
}

impl Namespace {
    pub fn read(object: &Value) -> Namespace {
        let metadata = object["metadata"].clone();
        let [name, uid] = ["name", "uid"].map(|key| metadata[key].as_str().unwrap_or_default().to_owned());
        Namespace { name, uid, metadata }
    }

    pub fn label(&self, key: &str) -> Option<&str> {
        self.metadata["labels"][key].as_str()
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.metadata["annotations"][key].as_str().filter(|value| !value.is_empty())
    }

    pub fn workspace(&self) -> Option<&str> {
        self.label("kubesphere.io/workspace").filter(|workspace| !workspace.is_empty())
    }

    pub fn creator(&self) -> Option<&str> {
        self.annotation("kubesphere.io/creator").or(self.annotation("creator"))
    }

    pub fn created_at(&self) -> Option<&str> {
        self.metadata["creationTimestamp"].as_str()
    }

    pub fn is_terminating(&self) -> bool {
        !self.metadata["deletionTimestamp"].is_null()
    }
}
