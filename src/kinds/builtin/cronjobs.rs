//! Cron jobs, which start jobs on a schedule.

use crate::kinds::workload::{Progress, Workload};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Bool, Int, Text, Time};

pub fn kind() -> Kind {
    Declaration {
        api_version: "batch/v1",
        kind: "CronJob",
        plural: "cronjobs",
        short_names: &["cj"],
        namespaced: true,
        help: "Cron jobs, which start jobs on a schedule",
    }
    .with(|layout| {
        WORKLOAD
            .columns(layout)
            .field(Column::new("schedule", Text, "When it runs, in cron's notation").brief(), "spec/schedule")
            .field(Column::new("time_zone", Text, "The zone of that schedule").wide(), "spec/timeZone")
            .field_or(Column::new("suspended", Bool, "Whether it is told to start no jobs"), "spec/suspend", false)
            .field(Column::new("concurrency_policy", Text, "Allow, Forbid or Replace"), "spec/concurrencyPolicy")
            .computed(Column::new("active", Int, "How many of its jobs are running").brief(), |cron_job| {
                cron_job["status"]["active"].items().len().into()
            })
            .field(
                Column::new("last_scheduled_at", Time, "When it last started a job").brief(),
                "status/lastScheduleTime",
            )
            .field(
                Column::new("last_succeeded_at", Time, "When one of its jobs last succeeded").wide(),
                "status/lastSuccessfulTime",
            )
    })
}

const WORKLOAD: Workload = Workload {
    help: ["`paused` if it is suspended, otherwise `running`", UNSET, UNSET],
    progress: |cron_job| {
        let status = if cron_job["spec"]["suspend"].is_true() { "paused" } else { "running" };
        Progress { status, ready: None, desired: None }
    },
    template: "spec/jobTemplate/spec/template",
};

const UNSET: &str = "Always null, since a cron job keeps no number of pods";
