//! The rows of the quota reports as exact amounts, which can be added up over namespaces.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Place, Reading, place};
use crate::model::{Quantity, Value};
use crate::store::Error;
use crate::store::read::report::{self, Report, ReportQuery};

/// One resource of a namespace or of several, in cores, bytes or counts. What is unknown in one is unknown in the sum.
#[derive(Clone, Debug, Serialize)]
pub struct Allowance {
    /// None where there is no quota, like `left` and `percent`.
    #[serde(serialize_with = "as_number")]
    pub hard: Option<Quantity>,
    #[serde(serialize_with = "as_number")]
    pub used: Option<Quantity>,
    #[serde(serialize_with = "as_number")]
    pub left: Option<Quantity>,
    percent: Option<f64>,
    /// The part of `used` that is in namespaces with no quota on the resource. It is not in `percent`.
    #[serde(serialize_with = "as_number")]
    unlimited: Option<Quantity>,
    /// Null in a sum over several quotas, like `scopes`.
    quota: Value,
    scopes: Value,
    #[serde(skip)]
    pub(super) highest_percent: Option<f64>,
}

impl Allowance {
    /// Reads a row of either quota report. Where we cannot count, `used` is the cluster's figure if the row has it.
    fn read(report: &Report, row: &[Value]) -> Option<(Place, String, Allowance)> {
        let cell = |name: &str| row.get(report.columns.iter().position(|column| column.name == name)?);
        let number = |name: &str| cell(name).and_then(|value| value.real().or(value.int().map(|whole| whole as f64)));
        let amount = |name: &str| match cell(name)? {
            Value::Int(whole) => Some(Quantity::from_whole(*whole)),
            // The shortest decimal that gives this float is the one that it was made from.
            value => value.real()?.to_string().parse().ok(),
        };
        let (hard, used) = (amount("hard"), amount("used").or_else(|| amount("reported_used")));
        let allowance = Allowance {
            hard,
            used,
            left: hard.zip(used).map(|(hard, used)| (hard - used).max(Quantity::ZERO)),
            percent: number("percent"),
            unlimited: if hard.is_some() { Some(Quantity::ZERO) } else { used },
            quota: cell("quota")?.clone(),
            scopes: cell("scopes")?.clone(),
            highest_percent: number("highest_percent"),
        };
        Some((place(row)?, cell("resource")?.text()?.into(), allowance))
    }

    pub(super) fn add_to(self, sums: &mut BTreeMap<String, Allowance>, resource: String) {
        sums.entry(resource).and_modify(|sum| sum.add(&self)).or_insert(self);
    }

    fn add(&mut self, other: &Allowance) {
        let plus = |a: Option<Quantity>, b: Option<Quantity>| Some(a? + b?);
        let (used, unlimited) = (plus(self.used, other.used), plus(self.unlimited, other.unlimited));
        if self.hard.is_none() {
            *self = other.clone();
        } else if other.hard.is_some() {
            (self.hard, self.left) = (plus(self.hard, other.hard), plus(self.left, other.left));
            (self.quota, self.scopes) = (Value::Null, Value::Null);
            let limited = used.zip(unlimited).map(|(used, unlimited)| (used - unlimited).nanos() as f64);
            let hard = self.hard.map(|hard| hard.nanos() as f64).filter(|hard| *hard > 0.0);
            self.percent = limited.zip(hard).map(|(limited, hard)| (1000.0 * limited / hard).round() / 10.0);
        }
        (self.used, self.unlimited) = (used, unlimited);
    }
}

fn as_number<S: Serializer>(amount: &Option<Quantity>, serializer: S) -> Result<S::Ok, S::Error> {
    match amount.map(|amount| (amount, amount.whole())) {
        Some((amount, Some(whole))) if Quantity::from_whole(whole) == amount => serializer.serialize_i64(whole),
        other => other.and_then(|(amount, _)| amount.to_string().parse::<f64>().ok()).serialize(serializer),
    }
}

impl Reading {
    /// For each namespace and resource, the quota that has least left, or else the usage alone.
    pub(super) async fn allowances(&mut self) -> Result<Vec<(Place, String, Allowance)>, Error> {
        let answer = self.snapshot.report(&self.quotas).await?;
        Ok(answer.rows.iter().filter_map(|row| Allowance::read(self.quotas.report, row)).collect())
    }

    /// For each key as quotas spell it, the quota of each namespace that has least left, added up.
    pub async fn allowances_by_key(&mut self) -> Result<BTreeMap<String, Allowance>, Error> {
        let ReportQuery { selection, now, kinds, counted, .. } = &self.quotas;
        let mut query = ReportQuery::new(report::find("quota_usage")?, &self.catalog, selection.clone(), *now);
        (query.kinds, query.counted) = (kinds.clone(), counted.clone());
        let rows = self.snapshot.report(&query).await?.rows;
        let mut limits: Vec<_> = rows.iter().filter_map(|row| Allowance::read(query.report, row)).collect();
        limits.sort_by_cached_key(|(place, key, own)| {
            (place.clone(), key.clone(), own.left.is_none(), own.left, own.hard)
        });
        limits.dedup_by(|a, b| (&a.0, &a.1) == (&b.0, &b.1));
        let mut sums = BTreeMap::new();
        limits.into_iter().for_each(|(_, key, allowance)| allowance.add_to(&mut sums, key));
        Ok(sums)
    }
}
