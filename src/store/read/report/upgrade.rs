//! What would hold up an upgrade, or make draining a node an outage.

use super::sql::UNFINISHED;
use super::{Parameter, Report, Sql};
use crate::model::Type::{Int, Text};
use crate::store::schema::View;

const KINDS: &[&str] = &["poddisruptionbudgets", "nodes", "pods", "deployments", "statefulsets"];
/// How many minor versions a kubelet may be behind the API server.
const MAX_SKEW: i64 = 3;

pub fn readiness() -> Report {
    let help = "The minor version to upgrade to, such as 35; by default the one after the newest kubelet's";
    Report::new(
        select,
        KINDS,
        "severity,cluster,finding,namespace,kind,name",
        vec![Parameter::new("target", Int, None, help)],
    )
}

fn select(sql: &mut Sql) -> View {
    let nodes = format!(
        "(SELECT cluster_id, name, ready, kubelet_version, kubelet_minor, CAST(NULL AS TEXT) AS namespace,
      max(kubelet_minor) OVER (PARTITION BY cluster_id) AS newest FROM {} n)",
        sql.rows("nodes")
    );
    let too_old = format!("kubelet_minor + {MAX_SKEW} < coalesce({}, newest + 1)", sql.parameter("target"));
    let behind = format!("kubelet_minor < newest AND NOT {too_old}");
    let (blocks, health) = (
        "disruptions_allowed = 0 AND expected_pods > 0",
        "current_healthy || ' healthy, ' || desired_healthy || ' needed'",
    );
    let bare = format!("owner_kind IS NULL AND node IS NOT NULL AND {UNFINISHED}");
    let findings = [
        ("blocker", "kubelet_too_old", "Node", nodes.clone(), &*too_old, "kubelet_version"),
        ("blocker", "budget_blocks_drain", "PodDisruptionBudget", sql.rows("poddisruptionbudgets"), blocks, health),
        ("warning", "kubelet_behind", "Node", nodes.clone(), &behind, "kubelet_version"),
        ("warning", "node_not_ready", "Node", nodes, "ready = 0", "NULL"),
        ("warning", "pod_without_owner", "Pod", sql.rows("pods"), &bare, "node"),
        ("warning", "single_replica", "Deployment", sql.rows("deployments"), "desired = 1", "NULL"),
        ("warning", "single_replica", "StatefulSet", sql.rows("statefulsets"), "desired = 1", "NULL"),
    ];
    let selects = findings.map(|(severity, finding, kind, source, condition, detail)| {
        format!(
            "SELECT cluster_id, '{severity}' AS severity, '{finding}' AS finding, '{kind}' AS kind, namespace, name,
      {detail} AS detail FROM {source} t WHERE {condition}"
        )
    });
    let source = format!("({})", selects.join("\n    UNION ALL "));
    let finding = "`kubelet_too_old`, `budget_blocks_drain`, `kubelet_behind`, `node_not_ready`, `pod_without_owner` or `single_replica`";
    View::by_cluster(
        "upgrade_readiness",
        "What would hold up an upgrade, or make draining a node an outage",
        &source,
        "",
    )
    .plain("severity", Text, "`blocker` or `warning`")
    .plain("finding", Text, finding)
    .plain("kind", Text, "The kind of the object")
    .plain("namespace", Text, "Its namespace; null for a node")
    .plain("name", Text, "Its name")
    .plain("detail", Text, "A kubelet's version, a budget's healthy pods, or a pod's node")
}
