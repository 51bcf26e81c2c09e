//! Searches of pods' names, answered from the stems that their names share.

use std::collections::BTreeSet;

use super::Snapshot;
use super::compile::Compiler;
use super::source::Source;
use crate::kinds::Kind;
use crate::kinds::name_stem::suffix_beginnings;
use crate::model::{Type, Value};
use crate::query::{Field, Filter};
use crate::store::Error;

const NAME_STEM: Field = Field::Column("name_stem", Type::Text);

/// A filter that searches stems where another searches names.
pub struct OverStems {
    pub filter: Filter,
    /// The two can differ only for a row whose suffix begins with one of these.
    pub doubtful: BTreeSet<String>,
}

/// What a count over stems has wrong.
pub struct Correction {
    pub total: i64,
    /// The label bits of the matches that it missed.
    pub missed: Vec<Value>,
}

impl OverStems {
    pub fn of(filter: &Filter) -> OverStems {
        let mut doubtful = BTreeSet::new();
        OverStems { filter: translate(filter, &mut doubtful), doubtful }
    }
}

fn translate(filter: &Filter, doubtful: &mut BTreeSet<String>) -> Filter {
    match filter {
        Filter::All(filters) => Filter::All(filters.iter().map(|filter| translate(filter, doubtful)).collect()),
        Filter::Any(filters) => Filter::Any(filters.iter().map(|filter| translate(filter, doubtful)).collect()),
        Filter::Not(filter) => !translate(filter, doubtful),
        Filter::Contains { field: Field::NAME, text, ignore_case }
            if let Some(beginnings) = suffix_beginnings(text) =>
        {
            doubtful.extend(beginnings);
            Filter::Contains { field: NAME_STEM, text: text.clone(), ignore_case: *ignore_case }
        }
        _ => filter.clone(),
    }
}

impl Snapshot {
    /// Judges the doubtful rows both by `filter` and by its translation.
    pub(super) async fn correction(
        &mut self,
        kind: &Kind,
        filter: &Filter,
        stems: &OverStems,
    ) -> Result<Correction, Error> {
        let (dialect, table) = (self.tx.dialect(), kind.layout.table.name);
        let mut compiler = Compiler::new(dialect);
        let Source { from, condition } = self.source(&mut compiler, kind, &Filter::EVERYTHING, None)?;
        let [by_name, by_stem] =
            [filter, &stems.filter].map(|filter| format!("CASE WHEN {} THEN 1 ELSE 0 END", compiler.filter(filter)));
        let beginnings = dialect.json_texts(&compiler.args.bind(Value::json(&stems.doubtful)), "k");
        let begins = "s.name_suffix >= k.value AND s.name_suffix < k.value || '~'";
        // Citus cannot be held to a look-up that spans clusters.
        let rows = match self.tx.is_on_citus() {
            true => format!("JOIN kt_{table} s ON {begins}"),
            false => dialect.look_up(&format!("kt_{table}"), "s", begins),
        };
        let doubtful = format!("SELECT s.id FROM {beginnings} {rows}");
        let sql = format!(
            "SELECT CAST({by_name} - {by_stem} AS BIGINT), t.label_bits FROM {from} \
             WHERE {} AND {condition} AND {by_name} <> {by_stem}",
            dialect.in_subquery("t.id", &doubtful)
        );
        let wrong: Vec<(i64, i64)> = self.tx.fetch(&sql, &compiler.args).await?;
        Ok(Correction {
            total: wrong.iter().map(|(error, _)| error).sum(),
            missed: wrong.iter().filter(|(error, _)| *error > 0).map(|(_, bits)| Value::Int(*bits)).collect(),
        })
    }
}
