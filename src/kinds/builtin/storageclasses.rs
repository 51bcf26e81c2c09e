//! Storage classes.

use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Bool, Text};

const DEFAULT_ANNOTATIONS: [&str; 2] =
    ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];

pub fn kind() -> Kind {
    Declaration {
        api_version: "storage.k8s.io/v1",
        kind: "StorageClass",
        plural: "storageclasses",
        short_names: &["sc"],
        namespaced: false,
        help: "Storage classes",
    }
    .with(|layout| {
        layout
            .computed(Column::new("is_default", Bool, "Whether claims that name no class get it").brief(), |class| {
                let annotations = &class["metadata"]["annotations"];
                DEFAULT_ANNOTATIONS.iter().any(|key| annotations[key] == "true").into()
            })
            .field(Column::new("provisioner", Text, "What creates its volumes").brief(), "provisioner")
            .field_or(
                Column::new("reclaim_policy", Text, "What becomes of released volumes: Retain or Delete").brief(),
                "reclaimPolicy",
                "Delete",
            )
            .field_or(
                Column::new("binding_mode", Text, "Immediate or WaitForFirstConsumer").brief(),
                "volumeBindingMode",
                "Immediate",
            )
            .field_or(
                Column::new("allows_expansion", Bool, "Whether its volumes can grow").brief(),
                "allowVolumeExpansion",
                false,
            )
    })
}
