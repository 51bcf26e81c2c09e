//! Which Secrets are copied, and what a copy holds.

use std::fmt;

use serde::Deserialize;
use serde_json::{Value, json};

const RBD_HOME: &str = "kube-system";

/// A Secret to copy.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Source {
    pub namespace: String,
    pub name: String,
}

impl TryFrom<String> for Source {
    type Error = String;

    fn try_from(text: String) -> Result<Source, String> {
        match text.split_once('/') {
            Some((namespace, name)) if is_name(namespace) && is_name(name) => {
                Ok(Source { namespace: namespace.into(), name: name.into() })
            }
            _ => Err(format!("{text:?} does not name a Secret; write NAMESPACE/NAME")),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.namespace, self.name)
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'))
}

/// The Secret with which pods mount an RBD storage class's volumes. It is never the provisioner's admin Secret.
pub fn of_storage_class(class: &Value) -> Option<Source> {
    let parameter = |key: &str| class["parameters"][key].as_str();
    let (namespace, name) = match class["provisioner"].as_str()? {
        "kubernetes.io/rbd" | "ceph.com/rbd" => (parameter("userSecretNamespace"), parameter("userSecretName")?),
        // The CSI driver needs a copy only where it is told to look in the claim's namespace.
        driver
            if driver.ends_with("rbd.csi.ceph.com")
                && parameter("csi.storage.k8s.io/node-stage-secret-namespace") == Some("${pvc.namespace}") =>
        {
            (None, parameter("csi.storage.k8s.io/node-stage-secret-name")?)
        }
        _ => return None,
    };
    format!("{}/{name}", namespace.unwrap_or(RBD_HOME)).try_into().ok()
}

/// The content of a copy. Labels and annotations stay behind, since other controllers claim objects by them.
pub fn copy_of(secret: &Value) -> Option<Value> {
    (secret["type"] != "kubernetes.io/service-account-token")
        .then(|| json!({"type": secret["type"], "data": secret["data"]}))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn storage_classes_name_only_the_secret_that_mounts() {
        let source = |provisioner: &str, parameters: Value| {
            of_storage_class(&json!({"provisioner": provisioner, "parameters": parameters})).map(|own| own.to_string())
        };
        let csi = |namespace: &str| {
            json!({
                "csi.storage.k8s.io/node-stage-secret-name": "a",
                "csi.storage.k8s.io/node-stage-secret-namespace": namespace,
            })
        };
        assert_eq!(source("kubernetes.io/rbd", json!({"userSecretName": "a"})).unwrap(), "kube-system/a");
        assert_eq!(source("rook.rbd.csi.ceph.com", csi("${pvc.namespace}")).unwrap(), "kube-system/a");
        assert_eq!(source("rbd.csi.ceph.com", csi("ceph")), None);
        assert_eq!(source("kubernetes.io/rbd", json!({"adminSecretName": "a"})), None);
        assert_eq!(source("example.com/nfs", json!({"userSecretName": "a"})), None);
    }
}
