//! Counts and sums, from a tally wherever one can answer.

use super::Snapshot;
use super::compile::Compiler;
use super::stems::OverStems;
use crate::kinds::Kind;
use crate::model::Value;
use crate::query::{Field, Filter};
use crate::store::Error;

/// A facet lists at most this many values, the most frequent ones.
const MAX_FACET_VALUES: usize = 1000;

#[derive(Debug, PartialEq)]
pub struct Group {
    pub by: Vec<Value>,
    pub count: i64,
    pub sums: Vec<i64>,
}

impl Snapshot {
    /// Counts the objects that match, and sums columns over them, for each combination of `by`, in no order.
    pub async fn totals(
        &mut self,
        kind: &Kind,
        filter: &Filter,
        by: &[Field],
        sums: &[&str],
    ) -> Result<Vec<Group>, Error> {
        self.grouped(kind, filter, by, sums, "").await
    }

    /// The values that a field has among the objects that match, most frequent first, with their counts.
    pub(super) async fn facet(
        &mut self,
        kind: &Kind,
        filter: &Filter,
        field: &Field,
    ) -> Result<Vec<(Value, i64)>, Error> {
        self.check_kept(kind, field, "facets")?;
        let most_frequent = format!("ORDER BY 2 DESC, 1 NULLS LAST LIMIT {MAX_FACET_VALUES}");
        let groups = self.grouped(kind, filter, std::slice::from_ref(field), &[], &most_frequent).await?;
        Ok(groups.into_iter().filter_map(|mut group| Some((group.by.pop()?, group.count))).collect())
    }

    async fn grouped(
        &mut self,
        kind: &Kind,
        filter: &Filter,
        by: &[Field],
        sums: &[&str],
        ending: &str,
    ) -> Result<Vec<Group>, Error> {
        let mut compiler = Compiler::new(self.tx.dialect());
        let by_stems = OverStems::of(filter);
        let tally = self.tally(kind, &by_stems.filter, by, sums)?.filter(|_| by_stems.doubtful.is_empty());
        let filter = if tally.is_some() { &by_stems.filter } else { filter };
        let source = self.source(&mut compiler, kind, filter, tally)?;
        let mut columns: Vec<String> = by.iter().map(|field| compiler.output(field)).collect();
        columns.push(count(tally.is_some()));
        columns.extend(sums.iter().map(|column| sum(column)));
        let positions: Vec<String> = (1..=by.len()).map(|position| position.to_string()).collect();
        let group_by = if by.is_empty() { String::new() } else { format!("GROUP BY {}", positions.join(", ")) };
        let sql = format!(
            "SELECT {} FROM {} WHERE {} {group_by} {ending}",
            columns.join(", "),
            source.from,
            source.condition
        );
        let rows = self.tx.rows(&sql, &compiler.args).await?;
        let group = |mut row: Vec<Value>| {
            let amounts = row.split_off(by.len());
            let mut amounts = amounts.iter().map(|amount| amount.int().unwrap_or(0));
            self.name_clusters(by, &mut row);
            Group { by: row, count: amounts.next().unwrap_or(0), sums: amounts.collect() }
        };
        Ok(rows.into_iter().map(group).collect())
    }

    /// Replaces the ids that [`Compiler::output`] gives for clusters by their names.
    pub(super) fn name_clusters(&self, fields: &[Field], row: &mut [Value]) {
        for (_, value) in fields.iter().zip(row).filter(|(field, _)| **field == Field::Cluster) {
            *value = self.cluster_name(value);
        }
    }
}

pub(super) fn count(from_tally: bool) -> String {
    if from_tally { sum("n") } else { "count(*)".into() }
}

fn sum(column: &str) -> String {
    format!("CAST(coalesce(sum(t.{column}), 0) AS BIGINT)")
}
