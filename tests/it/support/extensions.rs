//! A control plane that serves the kinds of KubeEdge and Open Cluster Management, with none of their controllers.

use kubetables::kinds::{Origin, builtin};
use kubetables::model::Resource;
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use super::control_plane::ControlPlane;
use super::eventually;

/// A folder of CRD files to install in place of the small ones here.
const CRD_FOLDER: &str = "KUBETABLES_TEST_CRDS";

pub async fn extended_plane() -> ControlPlane {
    static INSTALLED: OnceCell<()> = OnceCell::const_new();
    let plane = ControlPlane::second_shared().await;
    INSTALLED.get_or_init(|| install(&plane)).await;
    plane
}

async fn install(plane: &ControlPlane) {
    let optional = || builtin::all().iter().filter(|kind| kind.origin == Origin::Optional).map(|kind| &kind.resource);
    if let Ok(folder) = std::env::var(CRD_FOLDER) {
        plane.kubectl(&["create", "--validate=false", "-f", &folder]).await;
    } else {
        for resource in optional() {
            plane.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", definition(resource)).await;
        }
    }
    // Discovery shows a kind a moment after it is served.
    eventually("the kinds are discovered", async || {
        let names = plane.kubectl(&["api-resources", "-o", "name"]).await;
        optional().all(|resource| names.contains(&resource.name()))
    })
    .await;
}

fn definition(resource: &Resource) -> Value {
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    let version = json!({
        "name": resource.version, "served": true, "storage": true, "schema": schema, "subresources": {"status": {}},
    });
    json!({
        "metadata": {"name": resource.name()},
        "spec": {
            "group": resource.group,
            "names": {"kind": resource.kind, "plural": resource.plural},
            "scope": if resource.namespaced { "Namespaced" } else { "Cluster" },
            "versions": [version],
        },
    })
}
