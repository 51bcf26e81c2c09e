//! The columns that the six kinds which run pods from a template have in common.

use super::column::amount;
use super::fields::{count, latest};
use super::pod_resources::PodResources;
use super::pod_spec::{claims, images};
use super::{Column, Layout};
use crate::model::Type::{Bool, Bytes, Int, Json as JsonType, List, Millis, Text, Time};
use crate::model::{Json, Value};

/// What one kind means by the shared columns.
pub struct Workload {
    /// The help of `status`, `ready` and `desired`.
    pub help: [&'static str; 3],
    pub progress: fn(&Json) -> Progress,
    /// The path of the pod template.
    pub template: &'static str,
}

pub struct Progress {
    pub status: &'static str,
    pub ready: Option<i64>,
    pub desired: Option<i64>,
}

impl Progress {
    /// The progress of a kind that keeps a number of pods running.
    pub fn towards(desired: i64, ready: i64) -> Progress {
        let status = match (desired, ready) {
            (0, 0) => "stopped",
            _ if ready == desired => "running",
            _ => "updating",
        };
        Progress { status, ready: Some(ready), desired: Some(desired) }
    }
}

pub const STEADY_STATUS: &str = "`running` if `ready` equals `desired`, `stopped` if both are 0, otherwise `updating`";

/// A kind that is scaled by `spec.replicas`, which is 1 where a manifest leaves it out.
pub const REPLICATED: Workload = Workload {
    help: [STEADY_STATUS, "How many of its pods are ready", "How many pods it should have"],
    progress: |object| {
        let desired = object["spec"]["replicas"].int().unwrap_or(1);
        Progress::towards(desired, count(&object["status"]["readyReplicas"]))
    },
    template: "spec/template",
};

impl Workload {
    pub fn columns(self, layout: Layout) -> Layout {
        let Workload { help: [status, ready, desired], progress, template } = self;
        let keeps_pods = progress(&Json::Null).desired.is_some();
        let counter = |name, help| {
            let column = Column::new(name, Int, help);
            if keeps_pods { column.brief() } else { column }
        };
        layout
            .group(
                [Column::new("status", Text, status).brief(), counter("ready", ready), counter("desired", desired)],
                move |object| {
                    let Progress { status, ready, desired } = progress(object);
                    Ok([status.into(), ready.into(), desired.into()])
                },
            )
            .computed(
                Column::new("updated_at", Time, "When a condition last changed, or else when it was created"),
                updated_at,
            )
            .group(
                [
                    Column::new("images", List, "The images in its pod template").wide(),
                    Column::new("claims", List, "The claims that its pod template names"),
                ],
                move |object| {
                    let pod = object.at(template.split('/'));
                    Ok([images(pod), claims(pod)])
                },
            )
            .group(
                [
                    Column::new("pod_cpu_request_millis", Millis, "The CPU that its template requests for one pod"),
                    Column::new("pod_memory_request_bytes", Bytes, "The memory that it requests for one pod"),
                    Column::new("unbounded", Bool, "Whether its template lacks a CPU or memory limit"),
                ],
                move |object| {
                    let pod = PodResources::of(object.at(template.split('/')));
                    Ok([
                        amount(pod.request("cpu")?, Millis)?,
                        amount(pod.request("memory")?, Bytes)?,
                        pod.is_unbounded().into(),
                    ])
                },
            )
    }
}

/// Adds what tells whether a rollout has finished, given the paths of the two counters.
pub fn rollout(layout: Layout, updated: &'static str, available: &'static str) -> Layout {
    layout
        .field_or(
            Column::new("up_to_date", Int, "How many of its pods have the present template").brief(),
            updated,
            0_i64,
        )
        .field_or(
            Column::new("available", Int, "How many have been ready for long enough to count").brief(),
            available,
            0_i64,
        )
        .field(Column::new("generation", Int, "The version of its spec"), "metadata/generation")
        .field(
            Column::new("observed_generation", Int, "The version that its controller has acted on"),
            "status/observedGeneration",
        )
        .field(Column::new("selector", JsonType, "The label selector of its pods").wide(), "spec/selector")
}

/// The number that the deployment controller gives to each rollout.
pub fn revision(object: &Json) -> Value {
    let revision = object["metadata"]["annotations"]["deployment.kubernetes.io/revision"].text();
    revision.and_then(|text| text.parse::<i64>().ok()).into()
}

fn updated_at(object: &Json) -> Value {
    let changes = object["status"]["conditions"]
        .items()
        .iter()
        .flat_map(|condition| ["lastUpdateTime", "lastProbeTime", "lastTransitionTime"].map(|key| &condition[key]));
    latest(changes.chain([&object["metadata"]["creationTimestamp"]])).into()
}
