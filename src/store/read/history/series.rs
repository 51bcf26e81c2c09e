//! Requests, and the quotas on them, at even steps through a period.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::db::Args;
use crate::kinds::{Kind, builtin};
use crate::model::time::{self, Millis};
use crate::model::{Quantity, Value};
use crate::query::{Invalid, Params, Period};
use crate::store::Error;
use crate::store::read::Snapshot;
use crate::store::read::compile::Compiler;
use crate::store::read::freshness::as_text;
use crate::store::read::permit::is_own_time;
use crate::store::schema::ledger::{self, REQUESTED};

const MAX_POINTS: i64 = 2000;
const DEFAULT_STEPS: i64 = 200;
/// Points times namespaces times clusters.
const MAX_LOOKUPS: usize = 100_000;
/// For each of [`REQUESTED`], how many of its units make one of a quota's.
const SCALES: [fn(Quantity) -> Option<i64>; 4] = [Quantity::whole, Quantity::millis, Quantity::whole, Quantity::whole];

/// Times that are `step` apart, the last of them at the end of the period.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    pub period: Period,
    pub step: Millis,
}

#[derive(Debug, Serialize)]
pub struct Point {
    #[serde(serialize_with = "as_text")]
    at: Option<Millis>,
    /// False inside a gap, where the figures are the last that were seen.
    observed: bool,
    #[serde(flatten)]
    requested: BTreeMap<&'static str, i64>,
    /// Under the same names; null where some of the pods have no such quota.
    hard: BTreeMap<&'static str, Option<i64>>,
}

/// A time, a cluster's id and a namespace.
type Sample = (Millis, i64, String);
type Limits = [Option<i64>; REQUESTED.len()];

impl Sampling {
    pub fn parse(params: &mut Params, now: Millis) -> Result<Sampling, Invalid> {
        let period = Period::parse(params, Some("-24h"), now)?;
        let length = period.to - period.from;
        let step = match params.one("step")? {
            Some(text) => time::parse_duration(&text).filter(|step| *step > 0).ok_or_else(|| {
                Invalid::new("step", format!("{text:?} is not a duration above zero, such as 5m or 1h"))
            })?,
            None => (length + DEFAULT_STEPS - 1) / DEFAULT_STEPS,
        };
        if length / step >= MAX_POINTS {
            return Err(Invalid::new("step", format!("it gives more than {MAX_POINTS} points; take a longer one")));
        }
        Ok(Sampling { period, step })
    }

    /// Those from `first` to `last`, in order.
    fn times(self, first: Millis, last: Millis) -> impl Iterator<Item = Millis> {
        let Period { from, to } = self.period;
        let (fewest, most) =
            ((to - last.min(to) + self.step - 1) / self.step, (to - first.max(from)).div_euclid(self.step));
        (fewest..=most).rev().map(move |steps| to - steps * self.step)
    }
}

impl Snapshot {
    /// The snapshot must cover pods and resource quotas. Times before the history of every cluster are left out.
    pub async fn usage_series(&mut self, sampling: Sampling, quotas: &Kind) -> Result<Vec<Point>, Error> {
        let sampling = Sampling { step: sampling.step.min(sampling.period.to - sampling.period.from + 1), ..sampling };
        let beginnings = self.cover(sampling.period, Some(builtin::pods())).await?;
        self.check_namespaces(&[builtin::pods()])?;
        let mut namespaces = self.namespaces_of(builtin::pods());
        namespaces.sort_unstable();
        namespaces.dedup();
        let times = beginnings.iter().filter_map(|(id, begins)| Some((*id, begins.at?)));
        let times = times.flat_map(|(id, begins)| sampling.times(begins, Millis::MAX).map(move |at| (at, id)));
        let samples = times.flat_map(|(at, id)| namespaces.iter().map(move |name| (at, id, name.to_string())));
        let samples: Vec<Sample> = samples.take(MAX_LOOKUPS + 1).collect();
        if samples.len() > MAX_LOOKUPS {
            let cause = format!("points times namespaces times clusters is past {MAX_LOOKUPS}; take a longer one");
            return Err(Invalid::new("step", cause).into());
        }
        let limits = self.limits(sampling, quotas).await?;
        let mut sums: BTreeMap<Millis, ([i64; 4], Limits, [bool; 4])> = BTreeMap::new();
        for (sample, requested) in self.requested(&samples).await? {
            let (sums, hard, is_unlimited) = sums.entry(sample.0).or_default();
            for (index, limit) in limits.get(&sample).copied().unwrap_or_default().into_iter().enumerate() {
                sums[index] = sums[index].saturating_add(requested[index]);
                is_unlimited[index] |= limit.is_none() && requested[0] > 0;
                hard[index] = limit.map(|limit| limit.saturating_add(hard[index].unwrap_or(0))).or(hard[index]);
            }
        }
        let gaps = self.freshness().gaps;
        let point = |(at, (sums, hard, is_unlimited)): (Millis, ([i64; 4], Limits, [bool; 4]))| Point {
            at: Some(at),
            observed: !gaps.iter().any(|gap| gap.resource == "pods" && gap.contains(at)),
            requested: REQUESTED.into_iter().zip(sums).collect(),
            hard: (0..REQUESTED.len()).map(|at| (REQUESTED[at], hard[at].filter(|_| !is_unlimited[at]))).collect(),
        };
        Ok(sums.into_iter().map(point).collect())
    }

    async fn requested(&mut self, samples: &[Sample]) -> Result<Vec<(Sample, [i64; 4])>, Error> {
        let mut args = Args::default();
        let keys = self.tx.dialect().json_elements(&args.bind(Value::json(&samples)), "k");
        let columns = REQUESTED.map(|column| ledger::in_force(column, "k.cluster_id", "k.namespace", "k.sampled_at"));
        // Citus looks rows up only by a cluster's id that comes from a table.
        let sql = format!(
            "SELECT k.*, {} FROM (SELECT CAST(k.value ->> 0 AS BIGINT) AS sampled_at, c.id AS cluster_id, \
             k.value ->> 2 AS namespace FROM {keys} CROSS JOIN kt_clusters c \
             WHERE c.id = CAST(k.value ->> 1 AS BIGINT)) k WHERE {}",
            columns.map(|column| format!("coalesce({column}, 0)")).join(", "),
            self.reach(builtin::pods()).namespaces().map_or("TRUE".into(), |_| is_own_time("k", "k.sampled_at")),
        );
        let rows: Vec<(_, _, _, _, _, _, _)> = self.tx.fetch(&sql, &args).await?;
        Ok(rows.into_iter().map(|row| ((row.0, row.1, row.2), [row.3, row.4, row.5, row.6])).collect())
    }

    /// The tightest limits of the quotas that apply to every pod. A whole cluster has none.
    async fn limits(&mut self, sampling: Sampling, quotas: &Kind) -> Result<BTreeMap<Sample, Limits>, Error> {
        let mut limits: BTreeMap<Sample, Limits> = BTreeMap::new();
        if self.selection.namespaces.is_empty() {
            return Ok(limits);
        }
        let mut compiler = Compiler::new(self.tx.dialect());
        let [from, to, step] = [sampling.period.from, sampling.period.to, sampling.step].map(|n| compiler.args.bind(n));
        let select = "SELECT t.cluster_id, t.namespace, t.hard, t.since_at";
        let unscoped = "t.hard IS NOT NULL AND t.scopes IS NULL AND t.scope_selector IS NULL";
        let condition = format!("{} AND t.since_at <= {to} AND {unscoped}", self.selects(&mut compiler, quotas)?);
        // A quota has a version for each change in its usage, and few of those are in force at a sampled time.
        let sql = format!(
            "{select}, {to} FROM kt_resourcequotas t WHERE {condition} UNION ALL \
             {select}, t.until_at - 1 FROM kt_resourcequotas_past t WHERE t.until_at > {from} AND {condition} \
             AND {to} - ({to} - t.since_at) / {step} * {step} < t.until_at"
        );
        let versions: Vec<(i64, String, String, Millis, Millis)> = self.tx.fetch(&sql, &compiler.args).await?;
        for (cluster_id, namespace, hard, first, last) in versions {
            let hard: BTreeMap<String, String> = serde_json::from_str(&hard).unwrap_or_default();
            let own = hard.iter().filter_map(|(resource, amount)| {
                let index = limited_by(resource)?;
                Some((index, SCALES[index](amount.parse().ok()?)?))
            });
            for (index, amount) in own {
                for at in sampling.times(first, last) {
                    let limit = &mut limits.entry((at, cluster_id, namespace.clone())).or_default()[index];
                    *limit = Some(limit.map_or(amount, |limit| limit.min(amount)));
                }
            }
        }
        Ok(limits)
    }
}

/// Which of [`REQUESTED`] a quota's resource limits.
fn limited_by(resource: &str) -> Option<usize> {
    match resource {
        "pods" => Some(0),
        "cpu" | "requests.cpu" => Some(1),
        "memory" | "requests.memory" => Some(2),
        _ => (resource.starts_with("requests.") && resource.ends_with("/gpu")).then_some(3),
    }
}
