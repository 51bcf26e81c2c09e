//! The tables behind a kind's declaration: its current rows, its past rows and its tallies.

use crate::db::Storage::{Count, Int, Sum, Text};
use crate::db::{Shape, Storage};
use crate::kinds::{Column, Table, Tally};

/// The columns of the index that gives a list's default order. Those after the order itself let a walk along the
/// index pass over rows without reading them.
const ORDER_INDEX: [&str; 7] = ["created_at", "namespace", "name", "cluster_id", "label_bits", "status", "phase"];

/// Every row begins with these: its object, its place among the object's rows, and the entry that made this version.
pub const BOOKKEEPING: [&str; 5] = ["id", "cluster_id", "since_id", "since_at", "ordinal"];

fn columns<'a>(bookkeeping: &[&'static str], own: impl Iterator<Item = &'a Column>) -> Vec<(&'static str, Storage)> {
    bookkeeping.iter().map(|name| (*name, Int)).chain(own.map(|column| (column.name, column.ty.into()))).collect()
}

pub fn current(table: &Table, namespaced: bool) -> Shape {
    let key: &[&str] = if table.is_part { &["id", "cluster_id", "ordinal"] } else { &["id", "cluster_id"] };
    let required: Vec<&str> = table.columns.iter().filter(|column| column.required).map(|column| column.name).collect();
    let shape = Shape::new(format!("kt_{}", table.name), key, &columns(&BOOKKEEPING, table.columns.iter()));
    indexed(shape.require(&required), table, namespaced)
}

pub fn is_in_order_index(table: &Table, column: &str) -> bool {
    ORDER_INDEX.contains(&column) && (column == "cluster_id" || table.column(column).is_some())
}

/// The name of the index that gives a main table's default order.
pub fn order_index(table: &Table) -> String {
    Shape::index_name(&format!("kt_{}", table.name), &order_columns(table))
}

fn order_columns(table: &Table) -> Vec<&'static str> {
    ORDER_INDEX.into_iter().filter(|column| is_in_order_index(table, column)).collect()
}

fn indexed(mut shape: Shape, table: &Table, namespaced: bool) -> Shape {
    if !table.is_part {
        shape = shape.index(&order_columns(table));
        if namespaced {
            shape = shape.index(&["namespace", "created_at", "label_bits"]);
        }
    }
    table.indexes.iter().fold(shape, |shape, columns| shape.index(columns))
}

/// Versions that have ended. With the current rows they make up the history.
pub fn past(table: &Table) -> Shape {
    let bookkeeping = [&BOOKKEEPING[..], &["until_at"]].concat();
    let columns = columns(&bookkeeping, table.columns.iter().filter(|column| column.versioned));
    Shape::new(format!("kt_{}_past", table.name), &[], &columns).require(&["cluster_id"]).index(&["until_at"])
}

/// A row's id is a digest of its cluster and its `by` columns. Those are text unless `table` says otherwise.
pub fn tally(table: Option<&Table>, tally: &Tally) -> Shape {
    let storage = |name: &str| table.and_then(|table| table.column(name)).map_or(Text, |column| column.ty.into());
    let mut columns = vec![("id", Int), ("cluster_id", Int), ("n", Count)];
    columns.extend(tally.sums.iter().map(|name| (*name, Sum)));
    columns.extend(tally.by.iter().map(|name| (*name, storage(name))));
    let shape = Shape::new(format!("kt_{}", tally.name), &["id", "cluster_id"], &columns);
    let scope: Vec<&str> = ["resource", "namespace"].into_iter().filter(|name| tally.by.contains(name)).collect();
    if scope.is_empty() { shape } else { shape.index(&scope) }
}

/// A subquery of versions, current and past, with `until_at` null for current ones. Both halves end in `condition`,
/// and the past one then in `past_condition`.
pub fn versions_of(table: &Table, condition: &str, past_condition: &str) -> String {
    let own = table.columns.iter().filter(|column| column.versioned).map(|column| column.name);
    let names = BOOKKEEPING.into_iter().chain(own).collect::<Vec<_>>().join(", ");
    let table = table.name;
    format!(
        "(SELECT {names}, CAST(NULL AS BIGINT) AS until_at FROM kt_{table}{condition}\n    \
         UNION ALL SELECT {names}, until_at FROM kt_{table}_past{condition}{past_condition})"
    )
}
