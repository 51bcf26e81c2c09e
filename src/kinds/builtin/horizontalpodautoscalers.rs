//! Autoscalers, which set a workload's number of pods.

use crate::kinds::fields::reason;
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Int, Text, Time};
use crate::model::{Json, Value};

pub fn kind() -> Kind {
    Declaration {
        api_version: "autoscaling/v2",
        kind: "HorizontalPodAutoscaler",
        plural: "horizontalpodautoscalers",
        short_names: &["hpa"],
        namespaced: true,
        help: "Autoscalers, which set a workload's number of pods",
    }
    .with(|layout| {
        layout
            .field(
                Column::new("target_kind", Text, "The kind of the workload that it scales").brief(),
                "spec/scaleTargetRef/kind",
            )
            .field(Column::new("target_name", Text, "That workload's name").brief(), "spec/scaleTargetRef/name")
            .field_or(
                Column::new("min_replicas", Int, "The fewest pods that it may ask for").brief(),
                "spec/minReplicas",
                1_i64,
            )
            .field(Column::new("max_replicas", Int, "The most pods that it may ask for").brief(), "spec/maxReplicas")
            .field_or(
                Column::new("current_replicas", Int, "How many pods it last saw").brief(),
                "status/currentReplicas",
                0_i64,
            )
            .field(
                Column::new("desired_replicas", Int, "How many pods it last asked for").wide(),
                "status/desiredReplicas",
            )
            .computed(
                Column::new("cpu_target_percent", Int, "The use of requested CPU that it aims for").brief(),
                |scaler| cpu_percent(&scaler["spec"]["metrics"], "target"),
            )
            // It changes every few seconds, which would flood the history.
            .computed(
                Column::new("cpu_current_percent", Int, "The use of requested CPU that it last saw")
                    .brief()
                    .unversioned(),
                |scaler| cpu_percent(&scaler["status"]["currentMetrics"], "current"),
            )
            .computed(
                Column::new("limited_reason", Text, "Why it asks for other than it wants, such as TooManyReplicas")
                    .wide(),
                |scaler| reason(scaler, "ScalingLimited", "True").into(),
            )
            .computed(
                Column::new(
                    "inactive_reason",
                    Text,
                    "Why it cannot work out a number, such as FailedGetResourceMetric",
                ),
                |scaler| reason(scaler, "ScalingActive", "False").into(),
            )
            .field(
                Column::new("last_scaled_at", Time, "When it last changed the number of pods"),
                "status/lastScaleTime",
            )
    })
}

fn cpu_percent(metrics: &Json, key: &str) -> Value {
    let resources = metrics.items().iter().map(|metric| &metric["resource"]);
    let mut cpu = resources.filter(|resource| resource["name"] == "cpu");
    cpu.find_map(|resource| resource[key]["averageUtilization"].int()).into()
}
