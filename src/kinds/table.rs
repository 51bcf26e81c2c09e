//! A table: columns, the pure functions that fill them from an object, and the totals kept over it.
//!
//! Extractors read the object alone, never a clock or another object, so that replay gives the same rows.

use super::column::{Column, Malformed, convert};
use crate::model::{Json, Value};

pub type Row = Vec<Value>;

type Extractor = Box<dyn Fn(&Json, &mut Row) -> Result<(), Malformed> + Send + Sync>;
type Splitter = Box<dyn Fn(&Json) -> Vec<Row> + Send + Sync>;

/// The shape of a table.
#[derive(Debug)]
pub struct Table {
    /// The name of its SQL view.
    pub name: &'static str,
    pub help: &'static str,
    pub columns: Vec<Column>,
    pub indexes: Vec<&'static [&'static str]>,
    pub tallies: Vec<Tally>,
    /// Whether an object has any number of rows in it, rather than one.
    pub is_part: bool,
    /// The help of `ordinal`, if its views show the place of each row among those of its object.
    pub ordinal: Option<&'static str>,
}

/// Totals that the writing transaction maintains: a row for each cluster and combination of `by`, with the number of
/// objects `n` and the sum of each of `sums`. Columns keep their names, so one condition serves table and tally.
#[derive(Debug)]
pub struct Tally {
    pub name: &'static str,
    pub by: &'static [&'static str],
    pub sums: &'static [&'static str],
}

impl Table {
    fn new(name: &'static str, help: &'static str, columns: Vec<Column>) -> Table {
        Table { name, help, columns, indexes: Vec::new(), tallies: Vec::new(), is_part: false, ordinal: None }
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|own| own.name == column)
    }

    pub fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|own| own.name == name)
    }
}

/// How objects of one kind become rows: one in the main table, and any number in each part.
pub struct Layout {
    pub table: Table,
    /// Each extractor, with the number of columns that it fills.
    extractors: Vec<(usize, Extractor)>,
    pub parts: Vec<Part>,
}

/// A table with a row for each element of something in an object, such as a pod's containers.
pub struct Part {
    pub table: Table,
    split: Splitter,
}

/// The rows of one object.
#[derive(Debug, Default)]
pub struct Rows {
    pub main: Row,
    /// For each part of the layout, its rows in order.
    pub parts: Vec<Vec<Row>>,
    /// The first column that is null because its field is malformed, and why.
    pub problem: Option<String>,
}

impl Layout {
    pub(super) fn new(name: &'static str, help: &'static str) -> Layout {
        Layout { table: Table::new(name, help, Vec::new()), extractors: Vec::new(), parts: Vec::new() }
    }

    /// Adds a column that holds the field at a path such as `spec/replicas`.
    pub fn field(self, column: Column, path: &'static str) -> Layout {
        self.field_or(column, path, Value::Null)
    }

    /// Like [`Layout::field`], with the value that a missing field stands for.
    pub fn field_or(self, column: Column, path: &'static str, default: impl Into<Value>) -> Layout {
        let (ty, default, keys) = (column.ty, default.into(), path.split('/').collect::<Vec<_>>());
        self.group([column], move |object| {
            let field = object.at(keys.iter().copied());
            Ok([if field.is_null() { default.clone() } else { convert(field, ty)? }])
        })
    }

    pub fn computed(self, column: Column, extract: impl Fn(&Json) -> Value + Send + Sync + 'static) -> Layout {
        self.group([column], move |object| Ok([extract(object)]))
    }

    /// Adds columns that one computation fills. If it fails they are all null.
    pub fn group<const N: usize>(
        mut self,
        columns: [Column; N],
        extract: impl Fn(&Json) -> Result<[Value; N], Malformed> + Send + Sync + 'static,
    ) -> Layout {
        self.table.columns.extend(columns);
        self.extractors.push((N, Box::new(move |object, row| extract(object).map(|values| row.extend(values)))));
        self
    }

    pub fn index(mut self, columns: &'static [&'static str]) -> Layout {
        self.table.indexes.push(columns);
        self
    }

    pub fn tally(mut self, tally: Tally) -> Layout {
        self.table.tallies.push(tally);
        self
    }

    pub fn part(mut self, part: Part) -> Layout {
        self.parts.push(part);
        self
    }

    /// The main table, then each part's.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        std::iter::once(&self.table).chain(self.parts.iter().map(|part| &part.table))
    }

    pub fn rows(&self, object: &Json) -> Rows {
        let mut rows = Rows { main: Vec::with_capacity(self.table.columns.len()), ..Rows::default() };
        for (width, extract) in &self.extractors {
            let first = rows.main.len();
            if let Err(malformed) = extract(object, &mut rows.main) {
                rows.problem.get_or_insert_with(|| format!("{}: {malformed}", self.table.columns[first].name));
                rows.main.resize(first + width, Value::Null);
            }
        }
        rows.parts = self.parts.iter().map(|part| (part.split)(object)).collect();
        rows
    }
}

impl Part {
    /// A part whose rows begin with the object's `namespace` and, in the column `parent`, its name.
    pub fn new<const N: usize>(
        name: &'static str,
        help: &'static str,
        parent: Column,
        columns: [Column; N],
        split: impl Fn(&Json) -> Vec<[Value; N]> + Send + Sync + 'static,
    ) -> Part {
        let columns = [super::common::namespace_column(), parent].into_iter().chain(columns).collect();
        let table = Table { is_part: true, ..Table::new(name, help, columns) };
        let split = move |object: &Json| {
            let identity = super::common::identity(object);
            split(object).into_iter().map(|own| identity.iter().cloned().chain(own).collect()).collect()
        };
        Part { table, split: Box::new(split) }
    }

    pub fn index(mut self, columns: &'static [&'static str]) -> Part {
        self.table.indexes.push(columns);
        self
    }

    /// Shows the place of each row among those of its object, from 0, as the column `ordinal`.
    pub fn numbered(mut self, help: &'static str) -> Part {
        self.table.ordinal = Some(help);
        self
    }

    pub fn tally(mut self, tally: Tally) -> Part {
        self.table.tallies.push(tally);
        self
    }
}
