//! Replica sets, most of them revisions of a deployment.

use crate::kinds::workload::{REPLICATED, revision};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::Int;

pub fn kind() -> Kind {
    Declaration {
        api_version: "apps/v1",
        kind: "ReplicaSet",
        plural: "replicasets",
        short_names: &["rs"],
        namespaced: true,
        help: "Replica sets, most of them revisions of a deployment",
    }
    .with(|layout| {
        REPLICATED
            .columns(layout)
            .field_or(Column::new("replicas", Int, "How many pods it has").brief(), "status/replicas", 0_i64)
            .computed(Column::new("revision", Int, "Which rollout of its deployment it is").wide(), revision)
    })
}
