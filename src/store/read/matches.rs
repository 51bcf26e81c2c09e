//! How many rows match a list's filter, and what counting them teaches about finding them.

use super::Snapshot;
use super::compile::Compiler;
use super::totals::count;
use crate::kinds::name_stem::needle_for_stems;
use crate::model::{Type, Value};
use crate::query::{Field, Filter, ListQuery};
use crate::store::Error;

const NAME_STEM: Field = Field::Column("name_stem", Type::Text);
/// With more label sets than this, looking each up gains nothing.
const MAX_LABEL_SETS: usize = 200;

pub struct Matches {
    pub total: i64,
    /// Whether any object may lack a creation time. Only imported ones do, and allowing for them keeps the index from
    /// giving the default order.
    pub has_undated: bool,
    /// Every `label_bits` that a match has, where a tally knows them and they are few.
    pub label_bits: Option<Vec<Value>>,
}

impl Snapshot {
    pub(super) async fn matches(&mut self, query: &ListQuery) -> Result<Matches, Error> {
        let (kind, by_stems) = (&query.kind, over_stems(&query.filter));
        let (filter, tally) = match self.tally(kind, &by_stems, &[], &[])? {
            Some(tally) => (&by_stems, Some(tally)),
            None => (&query.filter, None),
        };
        let mut compiler = Compiler::new(self.tx.dialect());
        let source = self.source(&mut compiler, kind, filter, tally)?;
        let table = kind.layout.table.name;
        let undated = format!("SELECT 1 FROM kt_{table} WHERE created_at IS NULL ORDER BY created_at LIMIT 1");
        let knows_bits = tally.is_some_and(|tally| tally.by.contains(&"label_bits"));
        let bits = if knows_bits { "string_agg(CAST(t.label_bits AS TEXT), ',')" } else { "CAST(NULL AS TEXT)" };
        let sql = format!(
            "SELECT {}, CAST(({undated}) AS BIGINT), CASE WHEN count(*) <= {MAX_LABEL_SETS} THEN {bits} END FROM {} WHERE {}",
            count(tally.is_some()),
            source.from,
            source.condition
        );
        let mut rows: Vec<(i64, Option<i64>, Option<String>)> = self.tx.fetch(&sql, &compiler.args).await?;
        let (total, undated, bits) = rows.pop().unwrap_or_default();
        let label_bits = bits.map(|bits| bits.split(',').map(|bits| bits.parse::<i64>().ok().into()).collect());
        Ok(Matches { total, has_undated: undated.is_some() || self.selection.at.is_some(), label_bits })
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
