//! How many rows match a list's filter, and what counting them teaches about finding them.

use super::Snapshot;
use super::compile::Compiler;
use super::source::Source;
use super::totals::count;
use crate::kinds::name_stem::needle_for_stems;
use crate::kinds::{Kind, Tally};
use crate::model::{Type, Value};
use crate::query::{Field, Filter, ListQuery};
use crate::store::Error;

const NAME_STEM: Field = Field::Column("name_stem", Type::Text);
/// With more label sets or rows than this, looking each up gains nothing.
const FEW: i64 = 400;

pub struct Matches {
    pub total: i64,
    /// Whether any object may lack a creation time. Only imported ones do, and allowing for them keeps the index from
    /// giving the default order.
    pub has_undated: bool,
    /// An indexed column and every value that a match has in it, where those are few. It spares the page a second scan.
    pub keys: Option<(&'static str, Vec<Value>)>,
}

impl Snapshot {
    pub(super) async fn matches(&mut self, query: &ListQuery) -> Result<Matches, Error> {
        let (kind, by_stems) = (&query.kind, over_stems(&query.filter));
        if let Some(tally) = self.tally(kind, &by_stems, &[], &[])? {
            let key = tally.by.contains(&"label_bits").then_some("t.label_bits");
            return self.count(kind, &by_stems, Some(tally), key).await;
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
            format!("CASE WHEN count(*) <= {FEW} THEN string_agg(CAST({key} AS TEXT), ',') END")
        });
        let sql = format!("SELECT {}, CAST(({undated}) AS BIGINT), {keys} FROM {rows}", count(tally.is_some()));
        let mut rows: Vec<(i64, Option<i64>, Option<String>)> = self.tx.fetch(&sql, &compiler.args).await?;
        let (total, undated, keys) = rows.pop().unwrap_or_default();
        let keys = key.zip(keys.map(|keys| keys.split(',').map(|key| key.parse::<i64>().ok().into()).collect()));
        Ok(Matches { total, has_undated: undated.is_some() || self.selection.at.is_some(), keys })
    }
}

/// The same filter, with searches of names made searches of their stems wherever that is exact.
fn over_stems(filter: &Filter) -> Filter {
    match filter {
        Filter::All(filters) => Filter::All(filters.iter().map(over_stems).collect()),
        Filter::Any(filters) => Filter::Any(filters.iter().map(over_stems).collect()),
        Filter::Not(filter) => !over_stems(filter),
        Filter::Contains { field: Field::NAME, text, ignore_case: true } => match needle_for_stems(text) {
            Some(text) => Filter::Contains { field: NAME_STEM, text, ignore_case: false },
            None => filter.clone(),
        },
        _ => filter.clone(),
    }
}
