//! The clusters that an Open Cluster Management hub manages.

use crate::kinds::fields::{condition, distinct, filled, holds};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Json;
use crate::model::Type::{Bool, Bytes, Json as JsonType, List, Millis, Text};

pub fn kind() -> Kind {
    Declaration {
        api_version: "cluster.open-cluster-management.io/v1",
        kind: "ManagedCluster",
        plural: "managedclusters",
        short_names: &["mcl", "mcls"],
        namespaced: false,
        help: "The clusters that an Open Cluster Management hub manages",
    }
    .optional(|layout| {
        layout
            .computed(
                Column::new("status", Text, "`unaccepted`, `joining`, `available`, `unavailable` or `unknown`").brief(),
                |cluster| status(cluster).into(),
            )
            .field_or(Column::new("accepted", Bool, "Whether the hub accepts it"), "spec/hubAcceptsClient", false)
            .computed(Column::new("cluster_set", Text, "The set that its label puts it in").brief(), |cluster| {
                filled(&cluster["metadata"]["labels"]["cluster.open-cluster-management.io/clusterset"]).into()
            })
            .field(Column::new("version", Text, "Its version of Kubernetes").brief(), "status/version/kubernetes")
            .field(Column::new("cpu_allocatable_millis", Millis, "Its CPU for pods").wide(), "status/allocatable/cpu")
            .field(
                Column::new("memory_allocatable_bytes", Bytes, "Its memory for pods").wide(),
                "status/allocatable/memory",
            )
            .computed(Column::new("taints", List, "Its taints, as `key:effect`").wide(), |cluster| {
                let taints = cluster["spec"]["taints"].items().iter();
                distinct(taints.filter_map(|taint| Some([taint["key"].text()?, taint["effect"].text()?].join(":"))))
            })
            .field(Column::new("claims", JsonType, "The `name` and `value` of its claims"), "status/clusterClaims")
    })
}

fn status(cluster: &Json) -> &'static str {
    match condition(cluster, "ManagedClusterConditionAvailable")["status"].text() {
        _ if !cluster["spec"]["hubAcceptsClient"].is_true() => "unaccepted",
        Some("True") => "available",
        Some("False") => "unavailable",
        _ if holds(cluster, "ManagedClusterJoined") => "unknown",
        _ => "joining",
    }
}
