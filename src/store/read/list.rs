//! A page of a list, with its exact total.
//!
//! The total is found first, and decides how the page is: where many rows match, by walking the index that has the
//! order until the page is full; where few do, by gathering and sorting them. A page in the second half
//! is counted off from the end.

use std::sync::Arc;

use super::Snapshot;
use super::compile::{Compiler, all, any};
use super::large::BODY_OR_STUB;
use super::matches::Matches;
use crate::model::Value;
use crate::query::{Cursor, Field, ListQuery, Output, Start};
use crate::store::{Error, schema};

/// With fewer matches than this a walk passes over too many index entries.
const MIN_MATCHES_TO_WALK: i64 = 400;
/// The same, where the walk must read each row to test it, and the matches can be looked up.
const MIN_MATCHES_TO_WALK_ROWS: i64 = 1800;

#[derive(Debug, Default)]
pub struct Page {
    pub items: Vec<Item>,
    pub total: i64,
    pub next: Option<Cursor>,
    /// For each of the query's facets, its values and their counts.
    pub facets: Vec<Vec<(Value, i64)>>,
}

#[derive(Debug)]
pub struct Item {
    pub cluster: Arc<str>,
    pub namespace: Arc<str>,
    pub name: Arc<str>,
    /// The query's fields or, for [`Output::Objects`], the object's JSON alone.
    pub values: Vec<Value>,
}

struct Key {
    expression: String,
    descending: bool,
    nullable: bool,
}

/// Some consecutive rows of the matches.
#[derive(Clone, Copy)]
struct Slice {
    limit: usize,
    offset: usize,
    /// Whether the offset counts from the last match, and the rows come in reverse.
    is_from_the_end: bool,
}

impl Slice {
    fn new(query: &ListQuery, total: usize) -> Slice {
        let before = if let Start::Offset(offset) = query.start { offset.min(total) } else { 0 };
        // One row more than the page tells whether another follows.
        let limit = (query.limit + 1).min(total - before);
        let after = total - before - limit;
        Slice { limit, offset: before.min(after), is_from_the_end: after < before }
    }
}

impl Snapshot {
    /// Answers a query about the selection that the snapshot was opened for.
    pub async fn list(&mut self, query: &ListQuery) -> Result<Page, Error> {
        self.check_extent(query.extent).await?;
        if self.needs_the_log(query) {
            return self.list_from_log(query).await;
        }
        let query = &*self.resolve(query).await?;
        query.sort.iter().try_for_each(|key| self.check_kept(&query.kind, &key.field, "sort"))?;
        let matches = self.matches(query).await?;
        let mut page = Page { total: matches.total, ..Page::default() };
        let slice = Slice::new(query, matches.total as usize);
        if slice.limit > 0 && query.limit > 0 {
            let (sql, compiler) = self.page_statement(query, &matches, slice)?;
            let mut rows = self.tx.rows(&sql, &compiler.args).await?;
            if slice.is_from_the_end {
                rows.reverse();
            }
            let limit = self.fetch_large_bodies(query, &mut rows).await?;
            (page.items, page.next) = self.items(query, rows, limit);
        }
        for field in &query.facets {
            page.facets.push(self.facet(&query.kind, &query.filter, field).await?);
        }
        Ok(page)
    }

    /// A statement whose rows are the sort keys, the cluster's id, and then the output.
    fn page_statement(&self, query: &ListQuery, matches: &Matches, slice: Slice) -> Result<(String, Compiler), Error> {
        let (kind, table) = (&query.kind, &query.kind.layout.table);
        let mut compiler = Compiler::new(self.tx.dialect());
        let is_in_index = |field: &Field| match field {
            Field::Label(_) | &Field::NAME => compiler.dialect.tests_expressions_in_indexes(),
            _ => schema::is_in_order_index(table, field.column()),
        };
        let is_walk_costly = matches.keys.is_some() && !query.filter.fields().all(is_in_index);
        let enough = match matches.scope {
            _ if is_walk_costly => MIN_MATCHES_TO_WALK_ROWS,
            // Gathering would read every row of the namespaces.
            Some(MIN_MATCHES_TO_WALK_ROWS..) if query.filter.fields().all(is_in_index) => 0,
            _ => MIN_MATCHES_TO_WALK,
        };
        let source = self.source(&mut compiler, kind, &query.filter, None)?;
        let namespaces = self.namespace_count(kind)?;
        let is_in_order = query.sort.first().is_some_and(|key| key.field == Field::CREATED_AT);
        // The index of namespaces has the order within one, but not across several, such as a tenant's. And where
        // ties go by another field, a planner would rather sort all rows than each tie.
        let needs_leading = namespaces > 1 || (namespaces == 0 && query.sort.len() > 1);
        let along = match needs_leading && is_in_order && !matches.has_undated && matches.total >= enough {
            true => compiler.dialect.along(&schema::order_index(table)),
            false => String::new(),
        };
        let mut keys = self.sort_keys(&mut compiler, query, matches.has_undated);
        let mut conditions = vec![source.condition];
        if matches.total < enough && (namespaces > 1 || query.filter.fields().next().is_some()) {
            conditions.extend(matches.keys.as_ref().map(|(column, values)| compiler.one_of(column, values)));
            // No index has the order of an expression, so the planner chooses by the conditions alone.
            keys[0].expression = format!("coalesce({0}, {0})", keys[0].expression);
        }
        if let Start::After(values) = &query.start {
            conditions.push(after(&mut compiler, &keys, values));
        }

        let (cluster, id) = (keys.len() - 1, keys.len());
        let is_this_row = |alias: &str| format!("{alias}.id = p.c{id} AND {alias}.cluster_id = p.c{cluster}");
        // A subquery is always a look-up by key, but Citus can only join a page that it has gathered.
        let is_on_citus = self.tx.is_on_citus();
        let output: Vec<String> = match &query.output {
            Output::Objects if is_on_citus => vec![BODY_OR_STUB.into()],
            Output::Objects => vec![format!("(SELECT {BODY_OR_STUB} FROM kt_objects o WHERE {})", is_this_row("o"))],
            Output::Fields(fields) => {
                let output = |field| if self.is_kept(kind, field) { compiler.output(field) } else { "NULL".into() };
                fields.iter().map(output).collect()
            }
        };
        let order = order_by(&keys, slice.is_from_the_end);
        let limits = compiler.dialect.window(slice.limit, slice.offset, &mut compiler.args);
        let page = |further: &[String]| {
            let columns = keys.iter().map(|key| &key.expression).chain(further).enumerate();
            let named: Vec<String> = columns.map(|(index, column)| format!("{column} AS c{index}")).collect();
            format!(
                "SELECT {} FROM {}{along} WHERE {} {order} {limits}",
                named.join(", "),
                source.from,
                all(conditions)
            )
        };
        // Where rows are sorted or passed over, only their keys are carried along, and the page's are read again.
        let is_first_in_index = slice.offset == 0 && is_in_order;
        let join = match query.output {
            Output::Objects if is_on_citus => format!("LEFT JOIN kt_objects o ON {}", is_this_row("o")),
            Output::Objects => String::new(),
            _ if is_first_in_index || is_on_citus || self.selection.at.is_some() => {
                return Ok((page(&output), compiler));
            }
            _ => compiler.dialect.look_up(&format!("kt_{}", table.name), "t", &is_this_row("t")),
        };
        let columns: Vec<String> = (0..id).map(|index| format!("p.c{index}")).chain(output).collect();
        Ok((format!("SELECT {} FROM ({}) p {join} {order}", columns.join(", "), page(&["t.id".into()])), compiler))
    }

    fn items(&self, query: &ListQuery, mut rows: Vec<Vec<Value>>, limit: usize) -> (Vec<Item>, Option<Cursor>) {
        let order = query.order();
        let has_more = rows.len() > limit;
        rows.truncate(limit);
        let next = rows
            .last()
            .filter(|_| has_more)
            .map(|last| query.cursor_after(last[..=order.len()].to_vec(), self.extent()));
        let text =
            |value: Option<&Value>| if let Some(Value::Text(text)) = value { text.clone() } else { Arc::default() };
        let item = |mut row: Vec<Value>| {
            let mut values = row.split_off(order.len() + 1);
            if let Output::Fields(fields) = &query.output {
                self.name_clusters(fields, &mut values);
            }
            let key =
                |field: Field| text(order.iter().position(|key| key.field == field).map(|position| &row[position]));
            let cluster = text(Some(&self.cluster_name(&row[order.len()])));
            Item { cluster, namespace: key(Field::NAMESPACE), name: key(Field::NAME), values }
        };
        (rows.into_iter().map(item).collect(), next)
    }

    fn sort_keys(&self, compiler: &mut Compiler, query: &ListQuery, has_undated: bool) -> Vec<Key> {
        let order = query.order();
        let mut keys: Vec<Key> = order
            .iter()
            .map(|key| {
                let nullable = match &key.field {
                    field if *field == Field::CREATED_AT => has_undated,
                    field => ![Field::Cluster, Field::NAMESPACE, Field::NAME].contains(field),
                };
                let expression =
                    if key.field == Field::Cluster { self.cluster_names(compiler) } else { compiler.field(&key.field) };
                Key { expression, descending: key.descending, nullable }
            })
            .collect();
        if let Some(first) = keys.first_mut().filter(|_| query.missing_first) {
            let edge = if first.descending { i64::MAX } else { -i64::MAX };
            (first.expression, first.nullable) = (format!("coalesce({}, {edge})", first.expression), false);
        }
        keys.push(Key {
            expression: "t.cluster_id".into(),
            descending: order.last().is_some_and(|key| key.descending),
            nullable: false,
        });
        keys
    }

    /// Each row's cluster name, without a look-up for each row.
    fn cluster_names(&self, compiler: &mut Compiler) -> String {
        let cases: String =
            self.clusters.iter().map(|(id, name)| format!(" WHEN {id} THEN {}", compiler.args.bind(name))).collect();
        compiler.dialect.bytewise(&format!("CASE t.cluster_id{cases} END"))
    }
}

/// Orders by the first columns of a result.
fn order_by(keys: &[Key], is_reversed: bool) -> String {
    let nulls = if is_reversed { " NULLS FIRST" } else { " NULLS LAST" };
    let term = |(index, key): (usize, &Key)| {
        format!(
            "{}{}{}",
            index + 1,
            if key.descending != is_reversed { " DESC" } else { "" },
            if key.nullable { nulls } else { "" }
        )
    };
    format!("ORDER BY {}", keys.iter().enumerate().map(term).collect::<Vec<_>>().join(", "))
}

/// The condition that a row sorts after the one with these values.
fn after(compiler: &mut Compiler, keys: &[Key], values: &[Value]) -> String {
    keys.iter().zip(values).rev().fold("FALSE".into(), |on_a_tie: String, (key, value)| {
        let column = &key.expression;
        let missing = format!("{column} IS NULL");
        if value.is_null() {
            return all([missing, on_a_tie]);
        }
        let (beyond, value) = (if key.descending { '<' } else { '>' }, compiler.args.bind(value.clone()));
        // The bound that stands alone is the one that an index can start from.
        let later = all([format!("{column} {beyond}= {value}"), any([format!("{column} {beyond} {value}"), on_a_tie])]);
        if key.nullable { any([later, missing]) } else { later }
    })
}
