//! Open Cluster Management's placements: requests for a choice of clusters.

use crate::kinds::fields::{condition, filled, holds};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Int, Json as JsonType, List, Text};
use crate::model::{Json, Value};

pub fn kind() -> Kind {
    Declaration {
        api_version: "cluster.open-cluster-management.io/v1beta1",
        kind: "Placement",
        plural: "placements",
        short_names: &[],
        namespaced: true,
        help: "Open Cluster Management's placements: requests for a choice of clusters",
    }
    .optional(|layout| {
        layout
            .group(
                [
                    Column::new("status", Text, "`pending`, `satisfied`, `unsatisfied` or `misconfigured`").brief(),
                    Column::new("reason", Text, "The hub's reason for that").brief(),
                    Column::new("message", Text, "The same in words").wide(),
                ],
                |placement| Ok(verdict(placement)),
            )
            .field(
                Column::new("selected", Int, "How many clusters the hub has chosen").brief(),
                "status/numberOfSelectedClusters",
            )
            .field(
                Column::new("desired", Int, "How many it asks for; null for all that match").brief(),
                "spec/numberOfClusters",
            )
            .field(Column::new("cluster_sets", List, "The sets that it is limited to").wide(), "spec/clusterSets")
            .field(Column::new("predicates", JsonType, "Its selectors, of which one must match"), "spec/predicates")
    })
}

fn verdict(placement: &Json) -> [Value; 3] {
    let is_misconfigured = holds(placement, "PlacementMisconfigured");
    let decisive = condition(placement, if is_misconfigured { "PlacementMisconfigured" } else { "PlacementSatisfied" });
    let status = match decisive["status"].text() {
        _ if is_misconfigured => "misconfigured",
        Some("True") => "satisfied",
        Some("False") => "unsatisfied",
        _ => "pending",
    };
    [Some(status), filled(&decisive["reason"]), filled(&decisive["message"])].map(Value::from)
}
