//! The ledger of what pods request in each namespace over time, and the SQL that reads it.
//!
//! A row holds the requests from its time on, and running totals of all that was held before. So the requests at any
//! time are one lookup, and their integral over any period is the difference of two, however much changed in between.

use super::View;
use crate::db::Storage::{Int, Real, Text};
use crate::db::{Dialect, Shape};
use crate::model::Type;
use crate::model::time::{DAY, HOUR};
use crate::store::log::SEQ_BITS;

/// Over the pods that have not finished, as a quota counts them.
pub const REQUESTED: [&str; 4] = ["pods", "cpu_request_millis", "memory_request_bytes", "gpu_request"];
/// The same, over those of them that are scheduled.
pub const HELD: [&str; 4] = ["held_pods", "held_cpu_millis", "held_memory_bytes", "held_gpus"];
/// Each of [`HELD`] times milliseconds. They are floats, since bytes times milliseconds soon pass 64 bits.
pub const TOTALS: [&str; 4] = ["pod_total", "cpu_total", "memory_total", "gpu_total"];
/// For each of [`TOTALS`], the column that users see, how many stored units make one of its own, and its meaning.
pub const HOURS: [(&str, i64, &str); 4] = [
    ("pod_hours", 1, "How long pods were scheduled and not finished"),
    ("core_hours", 1000, "Their CPU requests in cores, times hours"),
    ("gib_hours", 1 << 30, "Their memory requests in GiB, times hours"),
    ("gpu_hours", 1, "Their GPU requests, times hours"),
];

/// The end of what is known of the pods of a cluster called `c`.
pub fn known_until(dialect: Dialect) -> String {
    let synced = "SELECT max(s.synced_at) FROM kt_streams s WHERE s.resource = 'pods' AND s.cluster_id = c.id";
    dialect.greatest("c.observed_at", &format!("coalesce(({synced}), 0)"))
}

/// The start of what is not sealed yet of a cluster called `c`; null if its log is empty.
pub fn unsealed_from() -> String {
    let first =
        format!("SELECT e.observed_at FROM kt_log e WHERE e.id = (c.id << {SEQ_BITS}) + 1 AND e.cluster_id = c.id");
    format!("coalesce(c.sealed_at, ({first}) / {DAY} * {DAY})")
}

/// A row for each namespace and millisecond in which requests changed. The empty namespace is the whole cluster.
pub fn requests() -> Shape {
    let mut columns = vec![("namespace", Text), ("cluster_id", Int), ("since_at", Int)];
    columns.extend(REQUESTED.into_iter().chain(HELD).map(|name| (name, Int)));
    columns.extend(TOTALS.map(|name| (name, Real)));
    Shape::new("kt_requests", &["namespace", "cluster_id", "since_at"], &columns)
}

/// Rows of [`usage_in`], none of which crosses midnight. They outlive the log, so `rebuild` leaves them alone.
pub fn sealed_usage() -> Shape {
    let mut columns = vec![("cluster_id", Int), ("from_at", Int), ("to_at", Int)];
    columns.extend([("namespace", Text), ("labels", Text), ("annotations", Text), ("observed_millis", Int)]);
    columns.extend(TOTALS.map(|name| (name, Real)));
    Shape::new("kt_sealed_usage", &["cluster_id", "from_at", "namespace"], &columns)
}

/// An expression over the row `r` that was in force `at` a time for a `cluster` and `namespace`; null if none was.
/// As a subquery it is always a lookup by key, which a join need not be.
pub fn in_force(expression: &str, cluster: &str, namespace: &str, at: &str) -> String {
    format!(
        "(SELECT {expression} FROM kt_requests r WHERE r.namespace = {namespace} AND r.cluster_id = {cluster} \
         AND r.since_at <= {at} ORDER BY r.since_at DESC LIMIT 1)"
    )
}

/// How many milliseconds the period from `from` to `to` shares with that of the row `p`.
pub fn overlap(from: &str, to: &str, dialect: Dialect) -> String {
    dialect.greatest(&format!("{} - {}", dialect.least(to, "p.to_at"), dialect.greatest(from, "p.from_at")), "0")
}

/// Each namespace's labels and annotations, by period. The first and last periods are open, so that a pod which is
/// seen just before its namespace, or outlasts it, still has a team.
const TEAMS: &str = "(SELECT cluster_id, name, labels, annotations,
      CASE WHEN lag(since_at) OVER w IS NOT NULL THEN since_at END AS from_at, lead(since_at) OVER w AS to_at
    FROM (SELECT cluster_id, name, since_id, since_at, labels, annotations FROM kt_namespaces
      UNION ALL SELECT cluster_id, name, since_id, since_at, labels, annotations FROM kt_namespaces_past) v
    WINDOW w AS (PARTITION BY cluster_id, name ORDER BY since_id))";

/// A subquery with the columns of [`sealed_usage`]: a row for each of `spans`, namespace and version of that
/// namespace, and one for the whole cluster. `spans` has `cluster_id`, `from_at` and `to_at`, none before the horizon.
/// `places` is a condition on `t.cluster_id` and `t.namespace`.
pub fn usage_in(spans: &str, places: &str, dialect: Dialect) -> String {
    let totals = TOTALS.iter().zip(HELD).map(|(total, held)| {
        let [from, to] = ["p.from_at", "p.to_at"].map(|at| {
            let so_far = format!("r.{total} + CAST(r.{held} AS DOUBLE PRECISION) * ({at} - r.since_at)");
            format!("coalesce({}, 0.0)", in_force(&so_far, "p.cluster_id", "p.namespace", at))
        });
        format!("{to}\n    - {from} AS {total}")
    });
    format!(
        "(SELECT p.*, coalesce((SELECT {observed} FROM (SELECT {synced} AS synced, (SELECT sum({missed}) FROM kt_gaps g
      WHERE g.resource = 'pods' AND g.to_at > p.from_at AND g.cluster_id = s.cluster_id AND g.namespace = s.namespace) AS missed
    FROM kt_streams s WHERE s.resource = 'pods' AND s.cluster_id = p.cluster_id AND s.first_synced_at IS NOT NULL
      AND s.state <> 'imported' AND (s.namespace IN ('', p.namespace) OR p.namespace = '')) o), 0) AS observed_millis,
    {totals}
  FROM (SELECT t.cluster_id, {from} AS from_at, {to} AS to_at, t.namespace, n.labels, n.annotations
    FROM {spans} s
    JOIN (SELECT t.cluster_id, t.namespace FROM kt_versions t WHERE t.resource = 'pods' AND {places}
      UNION SELECT id, '' FROM kt_clusters) t ON t.cluster_id = s.cluster_id
    LEFT JOIN {TEAMS} n ON n.cluster_id = t.cluster_id AND n.name = t.namespace) p
  WHERE p.from_at < p.to_at)",
        observed = format_args!("CAST(max({}) AS BIGINT)", dialect.greatest("o.synced - coalesce(o.missed, 0)", "0")),
        synced = overlap("s.first_synced_at", "s.synced_at", dialect),
        missed = overlap("g.from_at", "g.to_at", dialect),
        totals = totals.collect::<Vec<_>>().join(",\n    "),
        from = dialect.greatest("s.from_at", "coalesce(n.from_at, s.from_at)"),
        to = dialect.least("s.to_at", "coalesce(n.to_at, s.to_at)"),
    )
}

/// To a number of decimals. The nudge makes a half round up on both databases.
pub fn rounded(number: &str, decimals: u32) -> String {
    format!("round(({number}) * 1e{decimals} + 1e-6) / 1e{decimals}")
}

/// A stored total as hours of a unit.
pub fn hours(total: &str, unit: i64) -> String {
    rounded(&format!("CAST({total} AS DOUBLE PRECISION) / {}", unit * HOUR), 6)
}

/// Adds the columns of [`HOURS`] to a view whose `t` has [`TOTALS`].
pub fn with_hours(view: View) -> View {
    TOTALS.iter().zip(HOURS).fold(view, |view, (total, (name, unit, help))| {
        view.computed(name, Type::Real, hours(&format!("t.{total}"), unit), help)
    })
}

pub(super) fn daily_usage(dialect: Dialect) -> View {
    let (from, to) = (unsealed_from(), known_until(dialect));
    let days = dialect
        .cut_periods(&format!("SELECT c.id AS cluster_id, {from} AS from_at, {to} AS to_at FROM kt_clusters c"), DAY);
    let source = format!(
        "(SELECT u.*, 1 AS sealed FROM kt_sealed_usage u\n  UNION ALL SELECT u.*, 0 FROM {} u)",
        usage_in(&days, "TRUE", dialect)
    );
    let help = "What each namespace's pods held on each UTC day, in several rows if the namespace changed that day";
    let view = View::by_cluster("daily_usage", help, &source, "\nWHERE t.namespace <> '' AND t.pod_total > 0")
        .plain("namespace", Type::Text, "The namespace's name")
        .computed("day", Type::Time, format!("t.from_at / {DAY} * {DAY}"), "The midnight at which the day began")
        .computed("started_at", Type::Instant, "t.from_at", "The start of the part of the day that the row covers")
        .computed("ended_at", Type::Instant, "t.to_at", "Its end")
        .plain("labels", Type::Json, "The namespace's labels then; null if namespaces are not synced")
        .plain("annotations", Type::Json, "Its annotations then");
    with_hours(view)
        .computed("observed_hours", Type::Real, hours("t.observed_millis", 1), "How long its pods were being watched")
        .plain("sealed", Type::Bool, "Whether the row is final, and will outlive the history")
}
