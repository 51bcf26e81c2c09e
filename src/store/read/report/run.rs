//! Answering a report from a snapshot.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{ReportQuery, Sql};
use crate::db::Args;
use crate::kinds::Kind;
use crate::model::Value;
use crate::query::SortKey;
use crate::store::read::Snapshot;
use crate::store::read::source::check_size;
use crate::store::{Error, Store};

#[derive(Debug, Default)]
pub struct Answer {
    /// Each has a value, in stored form, for each of the report's columns.
    pub rows: Vec<Vec<Value>>,
    /// How many rows there are on all pages.
    pub total: i64,
    /// What a reader must know before trusting the figures.
    pub notes: Vec<String>,
}

impl Store {
    /// A quota can count any kind, so a query that reads quotas first gains the kinds that they count.
    pub async fn snapshot_for_report(&self, query: &mut ReportQuery) -> Result<Snapshot, Error> {
        if query.report.kinds.contains(&"resourcequotas") {
            let counted_in =
                |table| format!("SELECT DISTINCT counts FROM {table} WHERE key LIKE 'count/%' OR key = counts");
            let mut sql = counted_in("kt_quota_limits");
            if query.selection.at.is_some() {
                sql += &format!(" UNION {}", counted_in("kt_quota_limits_past"));
            }
            let (catalog, names) = (self.catalog().await?, self.db.read().await?.rows(&sql, &Args::default()).await?);
            let is_counted = |kind: &&Arc<Kind>| kind.resource.namespaced && names.contains(&vec![(&kind.name).into()]);
            query.counted = catalog.kinds().iter().filter(is_counted).cloned().collect();
            query.kinds.extend(query.counted.iter().cloned());
        }
        let mut seen = BTreeSet::new();
        query.kinds.retain(|kind| seen.insert(kind.name.clone()));
        let kinds: Vec<&Kind> = query.kinds.iter().map(|kind| &**kind).collect();
        let mut snapshot = self.snapshot(&query.selection, &kinds).await?;
        if let Some(kind) = kinds.first().filter(|_| query.report.reads_past) {
            snapshot.history_begins(kind).await?;
        }
        Ok(snapshot)
    }
}

impl Snapshot {
    /// The snapshot must be from [`Store::snapshot_for_report`].
    pub async fn report(&mut self, query: &ReportQuery) -> Result<Answer, Error> {
        let kinds = &query.kinds;
        kinds.first().map(|kind| self.within_namespaces(kind)).transpose()?;
        if let Some(settings) = self.tx.dialect().plan_for_reports() {
            self.tx.script(settings).await?;
        }
        let mut answer = (query.report.run)(self, query).await?;
        answer.notes.extend(self.note_on_rights(kinds));
        for cluster in self.clusters.values() {
            let unknown = kinds.iter().filter(|kind| {
                let is_unknown = |name: &&str| self.reach(kind).covers(name) && !self.knows(cluster, kind, name);
                self.namespaces_of(kind).iter().any(is_unknown)
            });
            let unknown: Vec<&str> = unknown.map(|kind| &*kind.name).collect();
            if !unknown.is_empty() {
                answer.notes.push(format!("cluster {cluster}: not synced in full: {}", unknown.join(", ")));
            }
        }
        Ok(answer)
    }

    /// Runs the report's SELECT, with the query's conditions, order and page.
    pub(super) async fn select(&mut self, query: &ReportQuery) -> Result<Answer, Error> {
        check_size(&query.filter)?;
        let (from, args) = matching_rows(Sql::for_request(self, query), query);
        let Some(limit) = query.window.limit else {
            let rows = self.tx.rows(&format!("SELECT t.* {from} {}", order_by(&query.sort)), &args).await?;
            return Ok(Answer { total: rows.len() as i64, rows: whole_where_possible(rows), notes: Vec::new() });
        };
        let mut paged = args.clone();
        let window = format!("LIMIT {} OFFSET {}", paged.bind(limit), paged.bind(query.window.offset));
        let sql = format!("SELECT t.*, count(*) OVER () {from} {} {window}", order_by(&query.sort));
        let mut rows = self.tx.rows(&sql, &paged).await?;
        let total = match rows.iter_mut().filter_map(Vec::pop).fold(None, |_, total| total.int()) {
            None if limit == 0 || query.window.offset > 0 => {
                let counts: Vec<(i64,)> = self.tx.fetch(&format!("SELECT count(*) {from}"), &args).await?;
                counts.first().map(|count| count.0)
            }
            total => total,
        };
        Ok(Answer { rows: whole_where_possible(rows), total: total.unwrap_or(0), notes: Vec::new() })
    }
}

/// `FROM` and `WHERE`, with the report as a table called `t`.
fn matching_rows(mut sql: Sql, query: &ReportQuery) -> (String, Args) {
    let view = (query.report.select)(&mut sql);
    let columns = view
        .columns
        .iter()
        .map(|(column, stored)| format!("{} AS {}", sql.dialect.cast(stored, column.ty), column.name));
    let columns = columns.collect::<Vec<_>>().join(", ");
    let condition = sql.compiler.filter(&query.filter);
    (format!("FROM (SELECT {columns} FROM {}) t WHERE {condition}", view.from), sql.compiler.args)
}

fn order_by(sort: &[SortKey]) -> String {
    let key =
        |key: &SortKey| format!("t.{} {} NULLS LAST", key.field.column(), if key.descending { "DESC" } else { "ASC" });
    if sort.is_empty() {
        return String::new();
    }
    format!("ORDER BY {}", sort.iter().map(key).collect::<Vec<_>>().join(", "))
}

/// So that a count in a column of numbers reads `3`, not `3.0`.
fn whole_where_possible(mut rows: Vec<Vec<Value>>) -> Vec<Vec<Value>> {
    for value in rows.iter_mut().flatten() {
        if let Some(number) = value.real().filter(|number| number.fract() == 0.0 && number.abs() < i64::MAX as f64) {
            *value = Value::Int(number as i64);
        }
    }
    rows
}
