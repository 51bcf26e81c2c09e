//! Pods, with the status that kubectl shows and the requests that the scheduler counts.

use super::containers;
use crate::kinds::column::{Malformed, amount};
use crate::kinds::common::{identity, indexed_text, owner};
use crate::kinds::fields::{condition, count, filled, latest};
use crate::kinds::pod_resources::{PodResources, UNSET_LIMITS};
use crate::kinds::pod_spec::{self, last_termination, termination_reason};
use crate::kinds::pod_status::Summary;
use crate::kinds::{Column, Declaration, Kind, Tally, name_stem, quota};
use crate::model::Type::{self, Bool, Bytes, Int, List, Millis, Text, Time};
use crate::model::{Json, Value};

const AMOUNTS: &[&str] =
    &["cpu_request_millis", "memory_request_bytes", "cpu_limit_millis", "memory_limit_bytes", "gpu_request"];

/// All that decides which quotas count a pod. For most pods the last four are null.
const QUOTA_GROUPS: &[&str] =
    &["namespace", "phase", "status", "priority_class", "quota_scopes", "quota_extras", "quota_ends_at"];

/// What selectors and searches test, and the pods of a workload share. Without the last two there are fewer groups.
const LABEL_GROUPS: &[&str] = &["label_bits", "name_stem", "namespace", "display_name", "labels", "phase", "status"];

pub fn kind() -> Kind {
    Declaration {
        api_version: "v1",
        kind: "Pod",
        plural: "pods",
        short_names: &["po"],
        namespaced: true,
        help: "Pods, with the status that kubectl shows and the requests that the scheduler counts",
    }
    .with(|layout| {
        layout
            .group(
                [
                    Column::new("status", Text, "The STATUS that kubectl shows").brief(),
                    Column::new("ready_containers", Int, "How many app containers and sidecars are ready"),
                    Column::new("total_containers", Int, "How many app containers and sidecars it has"),
                    Column::new("ready", Text, "The READY that kubectl shows, such as `1/2`").brief(),
                    Column::new("restarts", Int, "The RESTARTS that kubectl shows").brief(),
                ],
                summary,
            )
            .computed(Column::new("phase", Text, "Pending, Running, Succeeded, Failed or Unknown"), |pod| {
                indexed_text(filled(&pod["status"]["phase"]))
            })
            .computed(Column::new("node", Text, "The node that it is scheduled on").wide(), |pod| {
                indexed_text(filled(&pod["spec"]["nodeName"]))
            })
            .field(Column::new("ip", Text, "Its primary address").wide(), "status/podIP")
            .group(
                [
                    Column::new("workload_kind", Text, "The kind of its top owner, such as Deployment"),
                    Column::new("workload_name", Text, "The name of its top owner").wide(),
                ],
                |pod| {
                    let owner = owner(pod);
                    Ok(["kind", "name"].map(|key| indexed_text(owner[key].text())))
                },
            )
            .group(
                [
                    Column::new("cpu_request_millis", Millis, "Its CPU request, as the scheduler counts it").wide(),
                    Column::new("memory_request_bytes", Bytes, "Its memory request, as the scheduler counts it").wide(),
                    Column::new("cpu_limit_millis", Millis, "Its CPU limit, as quotas count it; see `unbounded`"),
                    Column::new("memory_limit_bytes", Bytes, "Its memory limit, as quotas count it; see `unbounded`"),
                    Column::new("gpu_request", Int, "Its request for resources named `*/gpu`"),
                    Column::new("unbounded", Bool, "Whether some container has no CPU or no memory limit"),
                    Column::new("unset_resources", Int, "Bits for the requests and limits that a container lacks")
                        .hidden(),
                    Column::new("quota_scopes", Int, "Bits for the quota scopes that it is in").hidden(),
                    Column::new("quota_extras", Type::Json, "What else it counts for in quotas").hidden(),
                ],
                resources,
            )
            .computed(Column::new("quota_ends_at", Time, "When quotas stop counting it").hidden(), quota::counted_until)
            .field(Column::new("qos", Text, "Guaranteed, Burstable or BestEffort"), "status/qosClass")
            .field(Column::new("priority_class", Text, "Its priority class"), "spec/priorityClassName")
            .field(Column::new("service_account", Text, "The account that it runs as"), "spec/serviceAccountName")
            .computed(Column::new("images", List, "The images of its containers"), pod_spec::images)
            .computed(Column::new("claims", List, "The claims that its volumes use"), pod_spec::claims)
            .field(Column::new("started_at", Time, "When its node took it on"), "status/startTime")
            .computed(Column::new("pending_reason", Text, "Why it is not scheduled"), pending_reason)
            .group(
                [
                    Column::new("last_termination_reason", Text, "Why a container last ended, such as OOMKilled"),
                    Column::new("last_terminated_at", Time, "When that container ended"),
                ],
                |pod| Ok(latest_termination(pod)),
            )
            .group(
                [
                    Column::new("name_stem", Text, "Its name without the generated suffix").hidden().unversioned(),
                    Column::new("name_suffix", Text, "That suffix").hidden().unversioned(),
                ],
                |pod| {
                    let [_, name] = identity(pod);
                    let (stem, suffix) = name_stem::split(name.text().unwrap_or_default());
                    Ok([stem.into(), suffix.into()])
                },
            )
            .part(containers::part())
            .index(&["namespace", "owner_name"])
            .index(&["node"])
            .index(&["label_bits"])
            .index(&["name_suffix"])
            .tally(Tally { name: "pods_by_status", by: &["phase", "status", "qos", "workload_kind"], sums: &[] })
            .tally(Tally { name: "pods_by_namespace", by: QUOTA_GROUPS, sums: AMOUNTS })
            .tally(Tally { name: "pods_by_node", by: &["node", "phase"], sums: AMOUNTS })
            .tally(Tally { name: "pods_by_labels", by: &LABEL_GROUPS[..5], sums: &[] })
            .tally(Tally { name: "pods_by_labels_and_status", by: LABEL_GROUPS, sums: &[] })
    })
}

fn summary(pod: &Json) -> Result<[Value; 5], Malformed> {
    let Summary { status, ready, total, restarts } = Summary::of(pod);
    let fraction = format!("{ready}/{total}");
    Ok([indexed_text(status.as_deref()), ready.into(), total.into(), fraction.into(), restarts.into()])
}

fn resources(object: &Json) -> Result<[Value; 9], Malformed> {
    let pod = PodResources::of(object);
    let amounts = [pod.request("cpu")?, pod.request("memory")?, pod.limit("cpu")?, pod.limit("memory")?];
    let ([cpu, memory, cpu_limit, memory_limit], unset) = (amounts, pod.unset());
    let extras = quota::extras(&pod, [memory, memory_limit])?;
    Ok([
        amount(cpu, Millis)?,
        amount(memory, Bytes)?,
        amount(cpu_limit, Millis)?,
        amount(memory_limit, Bytes)?,
        amount(if extras.is_null() { None } else { pod.gpu_request()? }, Int)?,
        (unset & UNSET_LIMITS != 0).into(),
        (unset != 0).then_some(unset).into(),
        quota::scopes(object, &amounts),
        extras,
    ])
}

fn pending_reason(pod: &Json) -> Value {
    let scheduled = condition(pod, "PodScheduled");
    filled(&scheduled["reason"]).filter(|_| scheduled["status"] == "False").into()
}

/// Init containers that succeeded are passed over: every healthy pod has those.
fn latest_termination(pod: &Json) -> [Value; 2] {
    let ends = |key| pod["status"][key].items().iter().map(last_termination);
    ends("initContainerStatuses")
        .filter(|end| count(&end["exitCode"]) != 0)
        .chain(ends("containerStatuses").filter(|end| !end.is_null()))
        .map(|end| (latest([&end["finishedAt"]]), end))
        .max_by_key(|(time, _)| *time)
        .map(|(time, end)| [termination_reason(end).as_deref().into(), time.into()])
        .unwrap_or_default()
}
