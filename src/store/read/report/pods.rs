//! Pods that need attention: crashing, pending, or with no requests or limits.

use super::sql::UNFINISHED;
use super::{Parameter, Report, Sql};
use crate::model::Type::{Bytes, Int, Millis, Text, Time};
use crate::store::schema::View;

pub fn crash_loops() -> Report {
    let parameters = vec![
        Parameter::new("since", Time, Some("-1h"), "How recent an OOM kill or a restart must be"),
        Parameter::new("min_restarts", Int, Some("3"), "How many restarts make a pod count, whatever their reason"),
    ];
    Report::new(crashing, &["pods"], "-restarts,cluster,namespace,pod", parameters)
}

pub fn pending() -> Report {
    Report::new(waiting, &["pods"], "created_at,cluster,namespace,pod", Vec::new())
}

pub fn missing_resources() -> Report {
    Report::new(unset, &["pods"], "-pods,cluster,namespace,workload_kind,workload_name", Vec::new())
}

fn of_pods(sql: &mut Sql, name: &str, help: &str, condition: &str) -> View {
    View::by_cluster(name, help, &sql.rows("pods"), &format!("\nWHERE {condition}"))
        .plain("namespace", Text, "The pod's namespace")
        .computed("pod", Text, "t.name", "The pod's name")
}

fn with_workload(view: View) -> View {
    view.plain("workload_kind", Text, "The kind of its top owner")
        .wide()
        .plain("workload_name", Text, "The name of its top owner")
        .wide()
        .plain("node", Text, "Its node")
        .wide()
}

fn crashing(sql: &mut Sql) -> View {
    let loops = "t.status IN ('CrashLoopBackOff', 'Init:CrashLoopBackOff')";
    let was_killed = "t.last_termination_reason = 'OOMKilled'";
    let (since, restarts) = (sql.parameter("since"), sql.parameter("min_restarts"));
    let condition =
        format!("{loops} OR t.last_terminated_at >= {since} AND ({was_killed} OR t.restarts >= {restarts})");
    let problem =
        format!("CASE WHEN {was_killed} THEN 'oom_killed' WHEN {loops} THEN 'crash_loop' ELSE 'restarting' END");
    let view =
        of_pods(sql, "crash_loops", "Pods that are in a crash loop, ran out of memory, or keep restarting", &condition)
            .computed("problem", Text, problem, "`oom_killed`, else `crash_loop`, else `restarting`")
            .plain("status", Text, "The STATUS that kubectl shows")
            .plain("restarts", Int, "The RESTARTS that kubectl shows")
            .plain("last_termination_reason", Text, "Why a container last ended")
            .wide()
            .plain("last_terminated_at", Time, "When that was")
            .plain("memory_limit_bytes", Bytes, "The pod's memory limit");
    with_workload(view)
}

fn waiting(sql: &mut Sql) -> View {
    let waited = format!("({} - t.created_at) / 1000", sql.now());
    let view = of_pods(sql, "pending_pods", "Pods that have not started, and why", "t.phase = 'Pending'")
        .computed("reason", Text, "coalesce(t.pending_reason, t.status)", "Why it is not scheduled, or else its status")
        .plain("created_at", Time, "When it was created")
        .computed("waiting_seconds", Int, waited, "How long ago that was")
        .wide()
        .plain("cpu_request_millis", Millis, "Its CPU request")
        .plain("memory_request_bytes", Bytes, "Its memory request")
        .plain("gpu_request", Int, "Its GPU request")
        .wide()
        .plain("priority_class", Text, "Its priority class")
        .wide();
    with_workload(view)
}

fn unset(sql: &mut Sql) -> View {
    let source = format!(
        "(SELECT cluster_id, namespace, coalesce(workload_kind, 'Pod') AS workload_kind,
    coalesce(workload_name, name) AS workload_name, count(*) AS pods,
    sum(unset_resources & 1) AS no_cpu_request, sum((unset_resources >> 1) & 1) AS no_memory_request,
    sum((unset_resources >> 2) & 1) AS no_cpu_limit, sum((unset_resources >> 3) & 1) AS no_memory_limit
  FROM {} t WHERE unset_resources IS NOT NULL AND {UNFINISHED} GROUP BY 4, 2, 3, 1)",
        sql.rows("pods")
    );
    View::by_cluster(
        "missing_resources",
        "Workloads whose pods have a container that lacks a request or a limit",
        &source,
        "",
    )
    .plain("namespace", Text, "The workload's namespace")
    .plain("workload_kind", Text, "The kind of the pods' top owner; `Pod` for one that has none")
    .plain("workload_name", Text, "Its name")
    .plain("pods", Int, "How many of its unfinished pods lack any of the four")
    .plain("no_cpu_request", Int, "How many lack a CPU request")
    .plain("no_memory_request", Int, "How many lack a memory request")
    .plain("no_cpu_limit", Int, "How many lack a CPU limit")
    .plain("no_memory_limit", Int, "How many lack a memory limit")
}
