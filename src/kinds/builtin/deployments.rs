//! Deployments, with the progress of their rollouts.

use crate::kinds::fields::{count, reason};
use crate::kinds::workload::{Progress, REPLICATED, revision, rollout};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Bool, Int, Text};

pub fn kind() -> Kind {
    Declaration {
        api_version: "apps/v1",
        kind: "Deployment",
        plural: "deployments",
        short_names: &["deploy"],
        namespaced: true,
        help: "Deployments, with the progress of their rollouts",
    }
    .with(|layout| {
        rollout(REPLICATED.columns(layout), "status/updatedReplicas", "status/availableReplicas")
            .field_or(Column::new("replicas", Int, "How many pods it has, of all revisions"), "status/replicas", 0_i64)
            .computed(
                Column::new("pods_status", Text, "`status`, with `replicas` in place of `desired`").hidden(),
                |deployment| {
                    let [replicas, ready] = ["replicas", "readyReplicas"].map(|key| count(&deployment["status"][key]));
                    Progress::towards(replicas, ready).status.into()
                },
            )
            .computed(Column::new("revision", Int, "The number of its latest rollout"), revision)
            .field_or(Column::new("paused", Bool, "Whether its rollout is paused"), "spec/paused", false)
            .field(Column::new("strategy", Text, "RollingUpdate or Recreate"), "spec/strategy/type")
            .field(
                Column::new("max_surge", Text, "The extra pods that a rollout may run, such as 1 or 25%"),
                "spec/strategy/rollingUpdate/maxSurge",
            )
            .computed(
                Column::new("stuck_reason", Text, "Why its rollout is stuck, such as ProgressDeadlineExceeded").wide(),
                |deployment| {
                    reason(deployment, "ReplicaFailure", "True").or(reason(deployment, "Progressing", "False")).into()
                },
            )
    })
}
