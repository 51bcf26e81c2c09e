//! Daemon sets, with the progress of their rollouts.

use crate::kinds::fields::count;
use crate::kinds::workload::{Progress, STEADY_STATUS, Workload, rollout};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Int, Json, Text};

pub fn kind() -> Kind {
    Declaration {
        api_version: "apps/v1",
        kind: "DaemonSet",
        plural: "daemonsets",
        short_names: &["ds"],
        namespaced: true,
        help: "Daemon sets, with the progress of their rollouts",
    }
    .with(|layout| {
        rollout(WORKLOAD.columns(layout), "status/updatedNumberScheduled", "status/numberAvailable")
            .field_or(
                Column::new("misscheduled", Int, "How many nodes run its pod but should not"),
                "status/numberMisscheduled",
                0_i64,
            )
            .field(Column::new("strategy", Text, "RollingUpdate or OnDelete"), "spec/updateStrategy/type")
            .field(
                Column::new("node_selector", Json, "The labels of the nodes that it runs on").wide(),
                "spec/template/spec/nodeSelector",
            )
    })
}

const WORKLOAD: Workload = Workload {
    help: [STEADY_STATUS, "How many nodes have its pod ready", "How many nodes should run its pod"],
    progress: |set| {
        let status = &set["status"];
        Progress::towards(count(&status["desiredNumberScheduled"]), count(&status["numberReady"]))
    },
    template: "spec/template",
};
