//! Nodes, with their health, place and capacity.

use crate::kinds::column::{amount, quantity};
use crate::kinds::fields::{condition, distinct, filled, gpus, holds, quantities};
use crate::kinds::{Column, Declaration, Kind, Layout};
use crate::model::Type::{Bool, Bytes, Int, Json as JsonType, List, Millis, Text};
use crate::model::{Json, Value};

/// Conditions that are a problem unless they are false: Kubernetes' own, then those of its node problem detector.
const PROBLEMS: [&str; 9] = [
    "MemoryPressure",
    "DiskPressure",
    "PIDPressure",
    "NetworkUnavailable",
    "KernelDeadlock",
    "ReadonlyFilesystem",
    "FrequentKubeletRestart",
    "FrequentContainerdRestart",
    "FrequentUnregisterNetDevice",
];

const POOL_LABELS: &[&str] = &[
    "karpenter.sh/nodepool",
    "eks.amazonaws.com/nodegroup",
    "cloud.google.com/gke-nodepool",
    "kubernetes.azure.com/agentpool",
];

pub fn kind() -> Kind {
    Declaration {
        api_version: "v1",
        kind: "Node",
        plural: "nodes",
        short_names: &["no"],
        namespaced: false,
        help: "Nodes, with their health, place and capacity",
    }
    .with(|layout| {
        let layout = layout
            .group(
                [
                    Column::new("status", Text, "`unschedulable`, else `warning` if it has `problems`, else `running`")
                        .brief(),
                    Column::new("ready", Bool, "Whether its Ready condition is true").brief(),
                    Column::new("unschedulable", Bool, "Whether it is cordoned"),
                    Column::new("problems", List, "NotReady, and the conditions that report trouble").wide(),
                ],
                |node| Ok(health(node)),
            )
            .computed(Column::new("roles", List, "The roles that its labels give it").brief(), roles)
            .field(
                Column::new("kubelet_version", Text, "Its kubelet's version").brief(),
                "status/nodeInfo/kubeletVersion",
            )
            .computed(Column::new("kubelet_minor", Int, "The minor number of that version, such as 34"), kubelet_minor)
            .computed(Column::new("taints", List, "Its taints, each as `key=value:effect`"), taints);
        capacity(system(place(layout)))
    })
}

fn place(layout: Layout) -> Layout {
    layout
        .computed(
            Column::new("region", Text, "The region that its labels name"),
            label(&["topology.kubernetes.io/region", "failure-domain.beta.kubernetes.io/region"]),
        )
        .computed(
            Column::new("zone", Text, "The zone that its labels name").wide(),
            label(&["topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone"]),
        )
        .computed(Column::new("pool", Text, "Its Karpenter, EKS, GKE or AKS node pool"), label(POOL_LABELS))
        .computed(
            Column::new("instance_type", Text, "The machine type that its labels name"),
            label(&["node.kubernetes.io/instance-type", "beta.kubernetes.io/instance-type"]),
        )
        .computed(Column::new("internal_ip", Text, "Its first internal address").wide(), address("InternalIP"))
        .computed(Column::new("external_ip", Text, "Its first external address").wide(), address("ExternalIP"))
        .field(Column::new("pod_cidr", Text, "The range of its pods' addresses"), "spec/podCIDR")
}

fn system(layout: Layout) -> Layout {
    layout
        .field(Column::new("os_image", Text, "Its operating system").wide(), "status/nodeInfo/osImage")
        .field(Column::new("kernel_version", Text, "Its kernel").wide(), "status/nodeInfo/kernelVersion")
        .field(
            Column::new("container_runtime", Text, "Its container runtime and version").wide(),
            "status/nodeInfo/containerRuntimeVersion",
        )
        .field(Column::new("architecture", Text, "Its processor, such as amd64"), "status/nodeInfo/architecture")
}

fn capacity(layout: Layout) -> Layout {
    layout
        .field(Column::new("cpu_capacity_millis", Millis, "All its CPU"), "status/capacity/cpu")
        .field(Column::new("memory_capacity_bytes", Bytes, "All its memory"), "status/capacity/memory")
        .field(
            Column::new("cpu_allocatable_millis", Millis, "The CPU that pods may request").brief(),
            "status/allocatable/cpu",
        )
        .field(
            Column::new("memory_allocatable_bytes", Bytes, "The memory that pods may request").brief(),
            "status/allocatable/memory",
        )
        .group([Column::new("pods_allocatable", Int, "How many pods it takes")], |node| {
            Ok([amount(quantity(&node["status"]["allocatable"]["pods"])?, Int)?])
        })
        .group([Column::new("gpu_allocatable", Int, "Its allocatable resources named `*/gpu`")], |node| {
            Ok([amount(gpus(&node["status"]["allocatable"])?, Int)?])
        })
        .group(
            [Column::new("allocatable", JsonType, "Every allocatable resource, in cores, bytes or counts")],
            |node| quantities(&node["status"]["allocatable"]),
        )
}

fn health(node: &Json) -> [Value; 4] {
    let (ready, cordoned) = (holds(node, "Ready"), node["spec"]["unschedulable"].is_true());
    let reported =
        PROBLEMS.into_iter().filter(|ty| condition(node, ty)["status"].text().is_some_and(|status| status != "False"));
    let problems = Value::list((!ready).then_some("NotReady").into_iter().chain(reported));
    let status = match (cordoned, problems.is_null()) {
        (true, _) => "unschedulable",
        (false, false) => "warning",
        (false, true) => "running",
    };
    [status.into(), ready.into(), cordoned.into(), problems]
}

fn roles(node: &Json) -> Value {
    let labels = &node["metadata"]["labels"];
    let roles = labels.fields().iter().filter_map(|(key, _)| key.strip_prefix("node-role.kubernetes.io/"));
    distinct(roles.chain(labels["kubernetes.io/role"].text()).filter(|role| !role.is_empty()))
}

fn kubelet_minor(node: &Json) -> Value {
    let version = node["status"]["nodeInfo"]["kubeletVersion"].text();
    version.and_then(|version| version.split('.').nth(1)?.parse::<i64>().ok()).into()
}

fn taints(node: &Json) -> Value {
    Value::list(node["spec"]["taints"].items().iter().filter_map(|taint| {
        let (key, effect) = (taint["key"].text()?, taint["effect"].text()?);
        Some(match filled(&taint["value"]) {
            Some(value) => format!("{key}={value}:{effect}"),
            None => format!("{key}:{effect}"),
        })
    }))
}

/// Reads the first of some labels that a node has.
fn label(keys: &'static [&str]) -> impl Fn(&Json) -> Value {
    move |node| keys.iter().find_map(|key| filled(&node["metadata"]["labels"][key])).into()
}

fn address(ty: &'static str) -> impl Fn(&Json) -> Value {
    move |node| {
        let found = node["status"]["addresses"].items().iter().find(|entry| entry["type"] == ty);
        found.and_then(|entry| entry["address"].text()).into()
    }
}
