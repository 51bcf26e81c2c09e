//! The clusters that an Open Cluster Management hub has chosen for each placement.

use crate::kinds::fields::{distinct, filled};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Int, List, Text};

pub fn kind() -> Kind {
    Declaration {
        api_version: "cluster.open-cluster-management.io/v1beta1",
        kind: "PlacementDecision",
        plural: "placementdecisions",
        short_names: &[],
        namespaced: true,
        help: "The clusters that a hub has chosen; a placement has a row for each 100 or fewer",
    }
    .optional(|layout| {
        layout
            .computed(Column::new("placement", Text, "The placement that it answers").brief(), |decision| {
                filled(&decision["metadata"]["labels"]["cluster.open-cluster-management.io/placement"]).into()
            })
            .group(
                [
                    Column::new("selected", Int, "How many clusters it names").brief(),
                    Column::new("managed_clusters", List, "Their names").brief(),
                ],
                |decision| {
                    let entries = decision["status"]["decisions"].items();
                    let names = entries.iter().filter_map(|entry| filled(&entry["clusterName"]));
                    Ok([entries.len().into(), distinct(names)])
                },
            )
    })
}
