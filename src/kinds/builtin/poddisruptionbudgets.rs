//! Disruption budgets, which hold up the draining of nodes.

use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Int, Json, Text};

pub fn kind() -> Kind {
    Declaration {
        api_version: "policy/v1",
        kind: "PodDisruptionBudget",
        plural: "poddisruptionbudgets",
        short_names: &["pdb"],
        namespaced: true,
        help: "Disruption budgets, which hold up the draining of nodes",
    }
    .with(|layout| {
        layout
            .field(
                Column::new("min_available", Text, "The pods that must stay, as a number or a percentage").brief(),
                "spec/minAvailable",
            )
            .field(
                Column::new("max_unavailable", Text, "The pods that may be missing, as a number or a percentage")
                    .brief(),
                "spec/maxUnavailable",
            )
            .field(
                Column::new("disruptions_allowed", Int, "How many pods may be evicted now").brief(),
                "status/disruptionsAllowed",
            )
            .field(
                Column::new("current_healthy", Int, "How many of its pods are healthy").wide(),
                "status/currentHealthy",
            )
            .field(Column::new("desired_healthy", Int, "How many must be").wide(), "status/desiredHealthy")
            .field(Column::new("expected_pods", Int, "How many pods it covers").wide(), "status/expectedPods")
            .field(Column::new("selector", Json, "The label selector of those pods"), "spec/selector")
    })
}
