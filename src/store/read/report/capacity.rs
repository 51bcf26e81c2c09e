//! What nodes can hold, against what their pods request.

use super::sql::{UNFINISHED, percent};
use super::{Parameter, Report, Sql};
use crate::model::Type::{Bytes, Int, Millis, Real, Text};
use crate::query::Field;
use crate::store::schema::View;

const KINDS: &[&str] = &["nodes", "pods"];
const ALLOCATABLE: [&str; 4] =
    ["cpu_allocatable_millis", "memory_allocatable_bytes", "gpu_allocatable", "pods_allocatable"];
const HELD: [&str; 5] =
    ["cpu_request_millis", "memory_request_bytes", "cpu_limit_millis", "memory_limit_bytes", "gpu_request"];

pub fn of_clusters() -> Report {
    let choices = &["cluster", "pool", "zone", "instance_type", Field::ANY_CLUSTER_LABEL];
    let by =
        Parameter::choice("by", choices, "What to split each cluster by, or `cluster.label.KEY` to sum clusters by");
    Report::new(clusters, KINDS, "cluster,node_group", vec![by])
}

pub fn of_nodes() -> Report {
    Report::new(nodes, KINDS, "cluster,node", Vec::new())
}

fn clusters(sql: &mut Sql) -> View {
    let by = sql.argument("by");
    let by = by.text().unwrap_or_default();
    let (cluster_id, group) = match Field::keyed(by, "by") {
        Ok(Some(label)) => ("CAST(NULL AS BIGINT)", sql.compiler.field(&label)),
        _ if by == "cluster" => ("cluster_id", "CAST(NULL AS TEXT)".into()),
        _ => ("cluster_id", by.into()),
    };
    let sums = ALLOCATABLE.iter().chain(&HELD).chain(&["pods", "cpu_free_millis", "memory_free_bytes"]);
    let sums: Vec<String> = sums.map(|column| format!("sum({column}) AS {column}")).collect();
    let source = format!(
        "(SELECT {cluster_id} AS cluster_id, {group} AS node_group, count(*) AS nodes, sum(schedulable) AS schedulable_nodes,\n    \
         {}\n  FROM {} t GROUP BY 1, 2) t\n  LEFT JOIN kt_clusters c ON c.id = t.cluster_id",
        sums.join(", "),
        loaded_nodes(sql)
    );
    let view = View::new("capacity", "What each cluster's nodes can hold, against what pods request", source)
        .computed("cluster", Text, "c.name", "The cluster's name; null when summed by a cluster label")
        .plain("node_group", Text, "The pool, zone, instance type or cluster label's value that `by` asks for")
        .plain("nodes", Int, "How many nodes there are")
        .plain("schedulable_nodes", Int, "How many are ready and not cordoned")
        .wide();
    with_figures(view)
}

fn nodes(sql: &mut Sql) -> View {
    let view = View::by_cluster(
        "node_capacity",
        "What each node can hold, against what its pods request",
        &loaded_nodes(sql),
        "",
    )
    .computed("node", Text, "t.name", "The node's name")
    .plain("status", Text, "`running`, `warning` or `unschedulable`")
    .plain("pool", Text, "Its node pool")
    .wide()
    .plain("zone", Text, "Its zone")
    .wide()
    .plain("instance_type", Text, "Its machine type")
    .wide();
    with_figures(view)
}

/// Each node, with the sums over its unfinished pods.
fn loaded_nodes(sql: &mut Sql) -> String {
    let sums = HELD.map(|column| format!("sum({column}) AS {column}")).join(", ");
    let held = HELD.map(|column| format!("coalesce(p.{column}, 0) AS {column}")).join(", ");
    let allocatable = ALLOCATABLE.map(|column| format!("coalesce(n.{column}, 0) AS {column}")).join(", ");
    let schedulable = "n.ready * (1 - n.unschedulable)";
    let [cpu_free, memory_free] = [0, 1].map(|index| {
        let free = format!("coalesce(n.{}, 0) - coalesce(p.{}, 0)", ALLOCATABLE[index], HELD[index]);
        format!("{schedulable} * {}", sql.dialect.greatest(&free, "0"))
    });
    format!(
        "(SELECT n.cluster_id, n.name, n.status, n.pool, n.zone, n.instance_type, {schedulable} AS schedulable,
    coalesce(p.pods, 0) AS pods, {allocatable},
    {held},
    {cpu_free} AS cpu_free_millis,
    {memory_free} AS memory_free_bytes
  FROM {nodes} n
  LEFT JOIN (SELECT cluster_id, node, sum(n) AS pods, {sums}
    FROM {pods} p WHERE {UNFINISHED} GROUP BY 1, 2) p ON p.cluster_id = n.cluster_id AND p.node = n.name)",
        nodes = sql.rows("nodes"),
        pods = sql.tally("pods_by_node"),
    )
}

fn with_figures(view: View) -> View {
    let cpu = percent("t.cpu_request_millis", "t.cpu_allocatable_millis");
    let memory = percent("t.memory_request_bytes", "t.memory_allocatable_bytes");
    view.plain("pods", Int, "The pods that are scheduled there, and have not finished")
        .plain("pods_allocatable", Int, "How many pods fit")
        .wide()
        .plain("cpu_allocatable_millis", Millis, "The CPU that pods may request")
        .plain("cpu_request_millis", Millis, "The CPU that they do request")
        .computed("cpu_percent", Real, cpu, "Requested CPU as a share of allocatable")
        .plain("cpu_free_millis", Millis, "Unrequested CPU on nodes that are ready and not cordoned")
        .wide()
        .plain("cpu_limit_millis", Millis, "The sum of CPU limits")
        .wide()
        .plain("memory_allocatable_bytes", Bytes, "The memory that pods may request")
        .plain("memory_request_bytes", Bytes, "The memory that they do request")
        .computed("memory_percent", Real, memory, "Requested memory as a share of allocatable")
        .plain("memory_free_bytes", Bytes, "Unrequested memory on nodes that are ready and not cordoned")
        .wide()
        .plain("memory_limit_bytes", Bytes, "The sum of memory limits")
        .wide()
        .plain("gpu_allocatable", Int, "The GPUs that pods may request")
        .wide()
        .plain("gpu_request", Int, "The GPUs that they do request")
        .wide()
}
