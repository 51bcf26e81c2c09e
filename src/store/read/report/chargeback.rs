//! What pods held over a period, by namespace or by team: from the ledger after the horizon, and sealed days before it.

use futures::future::BoxFuture;

use super::sql::percent;
use super::{Answer, Parameter, Report, ReportQuery, Sql};
use crate::model::Type::{Bool, Instant, Real, Text};
use crate::model::Value;
use crate::model::time::{DAY, HOUR};
use crate::query::{Field, Invalid, Period};
use crate::store::Error;
use crate::store::read::Snapshot;
use crate::store::read::permit::{is_own_sealed_time, is_own_time};
use crate::store::schema::View;
use crate::store::schema::ledger::{self, HOURS, TOTALS};

/// For each of [`HOURS`] after the first.
const RATES: [(&str, &str); 3] = [
    ("core_rate", "The price of a core for an hour"),
    ("gib_rate", "The price of a GiB of memory for an hour"),
    ("gpu_rate", "The price of a GPU for an hour"),
];

pub fn report() -> Report {
    let mut parameters = vec![
        Parameter::new("from", Instant, Some("-30d"), "The start of the period"),
        Parameter::new("to", Instant, Some("now"), "Its end; a later time counts as now"),
        Parameter::new(
            "by",
            Text,
            Some("namespace"),
            "`namespace`, `cluster`, `label.KEY`, `annotation.KEY` or `cluster.label.KEY`",
        ),
    ];
    parameters.extend(RATES.map(|(name, help)| Parameter::new(name, Real, None, help)));
    Report { run, ..Report::new(select, &["pods", "namespaces"], "-core_hours,cluster,namespace,value", parameters) }
}

fn grouping(by: &Value) -> Result<Field, Invalid> {
    let by = by.text().unwrap_or_default();
    match by {
        "namespace" => Ok(Field::NAMESPACE),
        "cluster" => Ok(Field::Cluster),
        _ => Field::keyed(by, "by")?.ok_or_else(|| {
            let choices = ["namespace", "cluster"].into_iter().chain(Field::KEYED);
            Invalid::new("by", format!("{by:?} is not known")).choose_from(choices)
        }),
    }
}

fn run<'a>(snapshot: &'a mut Snapshot, query: &'a ReportQuery) -> BoxFuture<'a, Result<Answer, Error>> {
    Box::pin(async move {
        let argument = |name| query.arguments.get(name).cloned().unwrap_or_default();
        let [from, to] = ["from", "to"].map(|name| argument(name).int().unwrap_or_default());
        Period::new(from, to.min(query.now))?;
        let by = grouping(&argument("by"))?;
        if let Some((name, _)) =
            RATES.iter().find(|(name, _)| argument(name).real().is_some_and(|rate| !(0.0..1e12).contains(&rate)))
        {
            return Err(Invalid::new(name, "it must be at least 0, and below 1e12").into());
        }
        let is_by_team = matches!(by, Field::Label(_) | Field::Annotation(_));
        if is_by_team && !query.kinds.iter().all(|kind| snapshot.may_list(kind)) {
            let cause = "a split by label or annotation takes the right to list pods and namespaces";
            return Err(Error::Forbidden(Invalid::new("by", cause)));
        }
        let mut answer = snapshot.select(query).await?;
        let column = |name| {
            let position = query.report.columns.iter().position(|column| column.name == name);
            answer.rows.iter().filter_map(move |row| row.get(position?))
        };
        let observed = column("observed_percent").filter_map(|share| share.real().or(share.int().map(|n| n as f64)));
        let partial = observed.min_by(f64::total_cmp).filter(|least| *least < 100.0).map(|least| {
            format!("as little as {least}% of the period was observed; within a gap, pods count as they were last seen")
        });
        let estimated = column("estimated").any(|flag| flag.int() == Some(1)).then(|| {
            "the period cuts through a day of which only the total is left, so that total is shared out evenly".into()
        });
        let empty =
            (answer.total == 0).then(|| "no scheduled pod matches, or the store does not cover the period".into());
        let ungrouped = (is_by_team && column("value").any(Value::is_null))
            .then(|| "the row with no value is for namespaces that lacked the key, or were not synced".into());
        answer.notes.extend([partial, estimated, ungrouped, empty].into_iter().flatten());
        Ok(answer)
    })
}

fn select(sql: &mut Sql) -> View {
    let (no_id, no_text) = ("CAST(NULL AS BIGINT)", "CAST(NULL AS TEXT)");
    let mut clusters = "";
    let group = match grouping(&sql.argument("by")).unwrap_or(Field::NAMESPACE) {
        Field::Cluster => format!("t.cluster_id, {no_text} AS namespace, {no_text} AS value"),
        Field::Column(..) => format!("t.cluster_id, t.namespace, {no_text} AS value"),
        Field::ClusterLabel(key) => {
            // Citus cannot look a cluster up from rows that it has gathered.
            clusters = " JOIN kt_clusters c ON c.id = t.cluster_id";
            let value = sql.dialect.label("c.labels", &key, &mut sql.compiler.args);
            format!("{no_id} AS cluster_id, {no_text} AS namespace, {value} AS value")
        }
        team => format!("{no_id} AS cluster_id, {no_text} AS namespace, {} AS value", sql.compiler.field(&team)),
    };
    let places = sql.places();
    let source = format!(
        "({}
  SELECT {group}, {}, max(t.estimated) AS estimated, min(o.observed) AS observed
  FROM u t JOIN (SELECT b.cluster_id, {} AS observed
    FROM b JOIN u ON u.cluster_id = b.cluster_id AND u.namespace = '' GROUP BY b.cluster_id, b.from_at, b.to_at) o
    ON o.cluster_id = t.cluster_id{clusters}
  WHERE t.namespace <> '' AND t.pod_total > 0 AND {places} GROUP BY 1, 2, 3) t
  LEFT JOIN kt_clusters c ON c.id = t.cluster_id",
        usage(sql, &places),
        TOTALS.map(|total| format!("sum(t.{total}) AS {total}")).join(", "),
        percent("CAST(sum(u.observed_millis) AS NUMERIC)", "b.to_at - b.from_at"),
    );
    let view = View::new("chargeback", "Core-, GiB- and GPU-hours that scheduled pods requested over a period", source)
        .computed("cluster", Text, "c.name", "The cluster's name; null when split by a label or annotation")
        .plain("namespace", Text, "The namespace's name, when split by namespace")
        .plain(
            "value",
            Text,
            "The value that the namespace's label or annotation had at the time, or the cluster's label has",
        );
    ledger::with_hours(view)
        .computed("cost", Real, cost(sql), "Hours times rates; null if no rate is given")
        .computed(
            "observed_percent",
            Real,
            "t.observed",
            "How much of the period the least watched cluster was watched",
        )
        .plain("estimated", Bool, "Whether the period cuts through a sealed day, which is then shared out evenly")
        .wide()
}

/// `b` has each cluster's period and the time from which the ledger answers for it; `u` has the usage in it.
fn usage(sql: &mut Sql, places: &str) -> String {
    let dialect = sql.dialect;
    let (from, to) = (sql.parameter("from"), dialect.least(&sql.parameter("to"), &sql.now()));
    let seam = dialect.least(&format!("(c.horizon_at + {DAY} - 1) / {DAY} * {DAY}"), "coalesce(c.sealed_at, 0)");
    let exact = ledger::usage_in("(SELECT cluster_id, seam_at AS from_at, end_at AS to_at FROM b)", places, dialect);
    let shared = ledger::overlap("b.from_at", &dialect.least("b.to_at", "b.seam_at"), dialect);
    let amounts = || ["observed_millis"].into_iter().chain(TOTALS);
    let shares =
        amounts().map(|amount| format!("{amount} * (CAST({shared} AS DOUBLE PRECISION) / (p.to_at - p.from_at))"));
    let [own, own_sealed] = match sql.is_held_to_namespaces() {
        true => [
            format!(" WHERE u.namespace = '' OR {}", is_own_time("u", "u.from_at")),
            format!(" AND (p.namespace = '' OR {})", is_own_sealed_time("p", "p.from_at")),
        ],
        false => Default::default(),
    };
    format!(
        "WITH b AS MATERIALIZED (SELECT c.id AS cluster_id, p.from_at, p.to_at, {end} AS end_at,
      CASE WHEN p.from_at >= c.horizon_at THEN p.from_at ELSE {seam} END AS seam_at
    FROM kt_clusters c CROSS JOIN (SELECT {from} AS from_at, {to} AS to_at) p),
  u AS MATERIALIZED (SELECT cluster_id, namespace, labels, annotations, 0 AS estimated, {amounts} FROM {exact} u{own}
  UNION ALL SELECT p.cluster_id, namespace, labels, annotations,
    CASE WHEN {shared} < p.to_at - p.from_at THEN 1 ELSE 0 END,
    {shares}
  FROM b CROSS JOIN kt_sealed_usage p WHERE p.cluster_id = b.cluster_id AND p.from_at > b.from_at - {DAY}
    AND p.from_at < b.seam_at AND {shared} > 0{own_sealed})",
        end = dialect.least("p.to_at", &ledger::known_until(dialect)),
        amounts = amounts().collect::<Vec<_>>().join(", "),
        shares = shares.collect::<Vec<_>>().join(",\n    "),
    )
}

fn cost(sql: &mut Sql) -> String {
    let mut terms = Vec::new();
    for ((rate, _), (total, (_, unit, _))) in RATES.iter().zip(TOTALS.iter().zip(HOURS).skip(1)) {
        if !sql.argument(rate).is_null() {
            terms.push(format!("t.{total} / {} * {}", unit * HOUR, sql.parameter(rate)));
        }
    }
    if terms.is_empty() { "CAST(NULL AS DOUBLE PRECISION)".into() } else { ledger::rounded(&terms.join(" + "), 4) }
}
