//! Jobs, which run pods to completion.

use crate::kinds::fields::{condition, count, filled, holds, latest};
use crate::kinds::workload::{Progress, Workload};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Json;
use crate::model::Type::{Bool, Int, Text, Time};

pub fn kind() -> Kind {
    Declaration {
        api_version: "batch/v1",
        kind: "Job",
        plural: "jobs",
        short_names: &[],
        namespaced: true,
        help: "Jobs, which run pods to completion",
    }
    .with(|layout| {
        WORKLOAD
            .columns(layout)
            .field_or(
                Column::new("active", Int, "How many of its pods are pending or running").wide(),
                "status/active",
                0_i64,
            )
            .field_or(Column::new("failed", Int, "How many of its pods have failed").wide(), "status/failed", 0_i64)
            .field_or(Column::new("suspended", Bool, "Whether it is told to run no pods"), "spec/suspend", false)
            .field(Column::new("started_at", Time, "When it started, or was last resumed").wide(), "status/startTime")
            .group(
                [
                    Column::new("finished_at", Time, "When it completed or failed").brief(),
                    Column::new("failure_reason", Text, "Why it failed, such as BackoffLimitExceeded"),
                ],
                |job| {
                    let failure = if holds(job, "Failed") { condition(job, "Failed") } else { &Json::Null };
                    let ends = [&job["status"]["completionTime"], &failure["lastTransitionTime"]];
                    Ok([latest(ends).into(), filled(&failure["reason"]).into()])
                },
            )
    })
}

const WORKLOAD: Workload = Workload {
    help: [
        "`completed` or `failed` once a condition says so, otherwise `running`",
        "How many of its pods have succeeded",
        "How many pods must succeed",
    ],
    progress,
    template: "spec/template",
};

fn progress(job: &Json) -> Progress {
    let outcome = job["status"]["conditions"].items().iter().find_map(|condition| {
        match (condition["type"].text()?, condition["status"].text()?) {
            ("Complete", "True") => Some("completed"),
            ("Failed", "True") => Some("failed"),
            _ => None,
        }
    });
    Progress {
        status: outcome.unwrap_or("running"),
        ready: Some(count(&job["status"]["succeeded"])),
        // With no number of completions, one success finishes the job.
        desired: job["spec"]["completions"].int().or(Some(1)),
    }
}
