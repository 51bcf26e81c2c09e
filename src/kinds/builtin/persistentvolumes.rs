//! Persistent volumes, with the claims that hold them.

use crate::kinds::common::indexed_text;
use crate::kinds::fields::filled;
use crate::kinds::{Column, Declaration, Kind, storage};
use crate::model::Type::{Bytes, Text, Time};

pub fn kind() -> Kind {
    Declaration {
        api_version: "v1",
        kind: "PersistentVolume",
        plural: "persistentvolumes",
        short_names: &["pv"],
        namespaced: false,
        help: "Persistent volumes, with the claims that hold them",
    }
    .with(|layout| {
        let layout = layout
            .computed(
                Column::new("status", Text, "`pending`, `available`, `bound`, `released` or `failed`").brief(),
                |volume| indexed_text(Some(&filled(&volume["status"]["phase"]).unwrap_or("pending").to_lowercase())),
            )
            .field(Column::new("capacity_bytes", Bytes, "Its size").brief(), "spec/capacity/storage")
            .field(
                Column::new("reclaim_policy", Text, "What becomes of it once released: Retain or Delete").brief(),
                "spec/persistentVolumeReclaimPolicy",
            )
            .field(
                Column::new("claim_namespace", Text, "The namespace of its claim").brief(),
                "spec/claimRef/namespace",
            )
            .field(Column::new("claim", Text, "The claim that holds it, or last did").brief(), "spec/claimRef/name");
        storage::columns(layout)
            .field(
                Column::new("phase_changed_at", Time, "When it entered that phase"),
                "status/lastPhaseTransitionTime",
            )
            .field(Column::new("csi_driver", Text, "The CSI driver that provides it").wide(), "spec/csi/driver")
    })
}
