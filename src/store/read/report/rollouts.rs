//! Workloads that are short of what they should be, and not getting closer.

use super::{Parameter, Report, Sql};
use crate::model::Type::{Int, List, Text, Time};
use crate::store::schema::View;

const KINDS: &[&str] = &["deployments", "statefulsets", "daemonsets"];

pub fn stuck() -> Report {
    let since = Parameter::new("since", Time, Some("-10m"), "A workload that has changed since then is still moving");
    Report::new(select, KINDS, "changed_at,cluster,namespace,kind,name", vec![since])
}

fn select(sql: &mut Sql) -> View {
    let outdated = "WHEN up_to_date < desired AND coalesce(strategy, '') <> 'OnDelete' THEN 'Outdated'";
    let of_deployments = format!(
        "WHEN paused = 1 AND up_to_date < desired THEN 'Paused' {outdated} WHEN replicas > desired THEN 'Outdated'"
    );
    let kinds = [
        ("Deployment", "stuck_reason", &*of_deployments),
        ("StatefulSet", "NULL", outdated),
        ("DaemonSet", "NULL", outdated),
    ];
    // An object's first version began before we saw it, so only its own times can date it.
    let selects = KINDS.iter().zip(kinds).map(|(table, (kind, verdict, cases))| {
        format!(
            "SELECT cluster_id, namespace, '{kind}' AS kind, name, desired, up_to_date, available, images, {verdict} AS verdict,
      CASE WHEN since_id = id THEN updated_at ELSE since_at END AS changed_at,
      CASE WHEN observed_generation < generation THEN 'NotObserved' {cases}
        WHEN available < desired THEN 'Unavailable' END AS shortfall
    FROM {} w",
            sql.rows(table)
        )
    });
    let source = format!("({})", selects.collect::<Vec<_>>().join("\n    UNION ALL "));
    let condition = format!(
        "\nWHERE t.verdict IS NOT NULL OR t.shortfall IS NOT NULL AND t.changed_at < {}",
        sql.parameter("since")
    );
    let reason = "The controller's reason, or else `NotObserved`, `Paused`, `Outdated` or `Unavailable`";
    View::by_cluster(
        "stuck_rollouts",
        "Workloads that are short of pods, and have stopped making progress",
        &source,
        &condition,
    )
    .plain("namespace", Text, "The workload's namespace")
    .plain("kind", Text, "Deployment, StatefulSet or DaemonSet")
    .plain("name", Text, "Its name")
    .computed("reason", Text, "coalesce(t.verdict, t.shortfall)", reason)
    .plain("desired", Int, "How many pods it should have")
    .plain("up_to_date", Int, "How many have the present template")
    .plain("available", Int, "How many are available")
    .plain("changed_at", Time, "When it last changed")
    .plain("images", List, "The images in its template")
    .wide()
}
