//! Claims on persistent volumes.

use crate::kinds::column::{amount, quantity};
use crate::kinds::fields::{distinct, filled};
use crate::kinds::{Column, Declaration, Kind, Tally, storage};
use crate::model::Type::{Bytes, List, Text};
use crate::model::{Json, Value};

pub fn kind() -> Kind {
    Declaration {
        api_version: "v1",
        kind: "PersistentVolumeClaim",
        plural: "persistentvolumeclaims",
        short_names: &["pvc"],
        namespaced: true,
        help: "Claims on persistent volumes",
    }
    .with(|layout| {
        let layout = layout
            .computed(
                Column::new("status", Text, "`bound`, `lost` or `pending`").brief(),
                |claim| match claim["status"]["phase"].text() {
                    Some("Bound") => "bound".into(),
                    Some("Lost") => "lost".into(),
                    _ => "pending".into(),
                },
            )
            .computed(Column::new("volume", Text, "The volume that it is bound to").brief(), |claim| {
                filled(&claim["spec"]["volumeName"]).into()
            })
            .field(Column::new("capacity_bytes", Bytes, "The size of that volume").brief(), "status/capacity/storage")
            .group(
                [Column::new(
                    "request_bytes",
                    Bytes,
                    "The size that quotas count: its request, or what is allocated if that is more",
                )
                .wide()],
                |claim| {
                    let requested = quantity(&claim["spec"]["resources"]["requests"]["storage"])?;
                    let allocated = quantity(&claim["status"]["allocatedResources"]["storage"])?;
                    Ok([amount(requested.max(allocated), Bytes)?])
                },
            );
        storage::columns(layout)
            .computed(
                Column::new(
                    "attributes_classes",
                    List,
                    "The volume attributes classes that it asks for, has, or is moving to",
                ),
                attributes_classes,
            )
            .tally(Tally {
                name: "claims_by_class",
                by: &["namespace", "storage_class", "attributes_classes"],
                sums: &["request_bytes"],
            })
    })
}

fn attributes_classes(claim: &Json) -> Value {
    let classes = [
        &claim["spec"]["volumeAttributesClassName"],
        &claim["status"]["currentVolumeAttributesClassName"],
        &claim["status"]["modifyVolumeStatus"]["targetVolumeAttributesClassName"],
    ];
    distinct(classes.into_iter().filter_map(filled))
}
