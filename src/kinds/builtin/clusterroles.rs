//! Roles that can be granted in any namespace, or across the cluster.

use crate::kinds::{Column, Declaration, Kind, rbac};
use crate::model::Type::Bool;

pub fn kind() -> Kind {
    Declaration {
        api_version: "rbac.authorization.k8s.io/v1",
        kind: "ClusterRole",
        plural: "clusterroles",
        short_names: &[],
        namespaced: false,
        help: "Roles that can be granted in any namespace, or across the cluster",
    }
    .with(|layout| {
        rbac::role_columns(layout)
            .computed(Column::new("aggregated", Bool, "Whether its rules are gathered from other roles"), |role| {
                (!role["aggregationRule"].is_null()).into()
            })
    })
}
