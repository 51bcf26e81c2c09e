//! Stateful sets, with the progress of their rollouts.

use crate::kinds::fields::distinct;
use crate::kinds::workload::{REPLICATED, rollout};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Int, List, Text};

pub fn kind() -> Kind {
    Declaration {
        api_version: "apps/v1",
        kind: "StatefulSet",
        plural: "statefulsets",
        short_names: &["sts"],
        namespaced: true,
        help: "Stateful sets, with the progress of their rollouts",
    }
    .with(|layout| {
        rollout(REPLICATED.columns(layout), "status/updatedReplicas", "status/availableReplicas")
            .field_or(Column::new("replicas", Int, "How many pods it has, of all revisions"), "status/replicas", 0_i64)
            .field(Column::new("strategy", Text, "RollingUpdate or OnDelete"), "spec/updateStrategy/type")
            .field(
                Column::new("current_revision", Text, "The revision that it is rolling out from"),
                "status/currentRevision",
            )
            .field(
                Column::new("update_revision", Text, "The revision that it is rolling out to"),
                "status/updateRevision",
            )
            .field(Column::new("service", Text, "The service that names its pods"), "spec/serviceName")
            .computed(
                Column::new(
                    "claim_templates",
                    List,
                    "Its claim templates; each pod has a claim named `TEMPLATE-NAME-ORDINAL`",
                ),
                |set| {
                    let templates = set["spec"]["volumeClaimTemplates"].items().iter();
                    distinct(templates.filter_map(|template| template["metadata"]["name"].text()))
                },
            )
    })
}
