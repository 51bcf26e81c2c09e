//! How many rows match a list's filter, and what counting them teaches about finding them.

use super::Snapshot;
use super::compile::Compiler;
use super::source::Source;
use super::stems::OverStems;
use super::totals::count;
use crate::kinds::{Kind, Tally};
use crate::model::Value;
use crate::query::{Filter, ListQuery};
use crate::store::Error;

/// With more label sets or rows than this, looking each up gains nothing.
const FEW: i64 = 400;

pub struct Matches {
    pub total: i64,
    /// Whether any object may lack a creation time. Only imported ones do, and allowing for them keeps the index from
    /// giving the default order.
    pub has_undated: bool,
    /// An indexed column and every value that a match has in it, where those are few. It spares the page a second scan.
    pub keys: Option<(&'static str, Vec<Value>)>,
    /// Where few rows of several namespaces match and there are no keys, how many rows those namespaces have.
    pub scope: Option<i64>,
}

impl Snapshot {
    pub(super) async fn matches(&mut self, query: &ListQuery) -> Result<Matches, Error> {
        let (kind, by_stems) = (&query.kind, OverStems::of(&query.filter));
        if let Some(tally) = self.tally(kind, &by_stems.filter, &[], &[])? {
            let key = tally.by.contains(&"label_bits").then_some("t.label_bits");
            let mut matches = self.count(kind, &by_stems.filter, Some(tally), key).await?;
            if !by_stems.doubtful.is_empty() {
                let correction = self.correction(kind, &query.filter, &by_stems).await?;
                matches.total += correction.total;
                matches.keys = matches.keys.filter(|_| correction.missed.len() as i64 <= FEW);
                matches.keys.iter_mut().for_each(|(_, keys)| keys.extend_from_slice(&correction.missed));
            }
            if matches.keys.is_none() && (1..FEW).contains(&matches.total) && self.namespace_count(kind)? > 1 {
                matches.scope = Some(self.count(kind, &Filter::EVERYTHING, Some(tally), None).await?.total);
            }
            return Ok(matches);
        }
        if self.selection.at.is_none() {
            let first_few = self.count(kind, &query.filter, None, Some("t.id")).await?;
            if first_few.total <= FEW {
                return Ok(first_few);
            }
        }
        self.count(kind, &query.filter, None, None).await
    }

    /// With a `key` and no tally, it stops counting once the rows are more than few.
    async fn count(
        &mut self,
        kind: &Kind,
        filter: &Filter,
        tally: Option<&Tally>,
        key: Option<&'static str>,
    ) -> Result<Matches, Error> {
        let mut compiler = Compiler::new(self.tx.dialect());
        let Source { from, condition } = self.source(&mut compiler, kind, filter, tally)?;
        let rows = match (tally, key) {
            (None, Some(key)) => format!("(SELECT {key} FROM {from} WHERE {condition} LIMIT {}) t", FEW + 1),
            _ => format!("{from} WHERE {condition}"),
        };
        let table = kind.layout.table.name;
        let undated = format!("SELECT 1 FROM kt_{table} WHERE created_at IS NULL ORDER BY created_at LIMIT 1");
        let keys = key.map_or("CAST(NULL AS TEXT)".into(), |key| {
            format!("CASE WHEN count(*) <= {FEW} THEN coalesce(string_agg(CAST({key} AS TEXT), ','), '') END")
        });
        // Citus allows no subquery beside an aggregate.
        let counted = format!("SELECT {} AS total, {keys} AS keys FROM {rows}", count(tally.is_some()));
        let sql = format!("SELECT total, CAST(({undated}) AS BIGINT), keys FROM ({counted}) m");
        let mut rows: Vec<(i64, Option<i64>, Option<String>)> = self.tx.fetch(&sql, &compiler.args).await?;
        let (total, undated, keys) = rows.pop().unwrap_or_default();
        let keys =
            key.zip(keys.map(|keys| keys.split(',').filter_map(|key| key.parse().ok().map(Value::Int)).collect()));
        Ok(Matches { total, has_undated: undated.is_some() || self.selection.at.is_some(), keys, scope: None })
    }
}
