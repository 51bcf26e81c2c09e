//! Running a query that a user wrote, on a connection of its own that cannot write.

mod confine;
mod on_postgres;
mod on_sqlite;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use serde_json::Value as JsonValue;

use super::{Db, Error, Location, statement};

#[derive(Clone, Copy, Debug)]
pub struct SqlLimits {
    pub rows: usize,
    /// Roughly the memory that the result may take.
    pub mebibytes: usize,
    pub duration: Duration,
}

impl SqlLimits {
    fn bytes(self) -> usize {
        self.mebibytes.saturating_mul(1 << 20)
    }

    fn too_large(self) -> Error {
        Error::TooLarge(format!("{} MiB", self.mebibytes))
    }
}

/// Who a query runs as.
#[derive(Clone, Copy)]
pub enum Login<'a> {
    Own,
    /// A Postgres login that is refused if it can do more than read.
    Reader(&'a Location),
}

#[derive(Debug, Default)]
pub struct ResultSet {
    /// No two are alike: a second `name` becomes `name_2`.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<JsonValue>>,
}

impl Db {
    pub async fn run_user_sql(&self, sql: &str, login: Login<'_>, limits: SqlLimits) -> Result<ResultSet, Error> {
        statement::check(sql, self.dialect())?;
        match if let Login::Reader(location) = login { location } else { &*self.location } {
            Location::Sqlite(path) => on_sqlite::run(path, sql, limits).await,
            Location::Postgres(options) => on_postgres::run(options, self.server, login, sql, limits).await,
        }
    }
}

/// A result in the making, which fails as soon as it passes a limit.
struct Collector {
    result: ResultSet,
    bytes: usize,
    limits: SqlLimits,
}

impl Collector {
    fn new(columns: Vec<&str>, limits: SqlLimits) -> Collector {
        Collector { result: ResultSet { columns: distinct(columns), rows: Vec::new() }, bytes: 0, limits }
    }

    /// Adds a row, whose cells `read` gives by their index.
    fn push(&mut self, read: impl Fn(usize) -> Result<JsonValue, Error>) -> Result<(), Error> {
        if self.result.rows.len() == self.limits.rows {
            return Err(Error::TooLarge(format!("{} rows", self.limits.rows)));
        }
        let mut cells = Vec::with_capacity(self.result.columns.len());
        for index in 0..self.result.columns.len() {
            let cell = read(index)?;
            self.bytes += size(&cell);
            if self.bytes > self.limits.bytes() {
                return Err(self.limits.too_large());
            }
            cells.push(cell);
        }
        self.result.rows.push(cells);
        Ok(())
    }
}

fn distinct(names: Vec<&str>) -> Vec<String> {
    let (given, mut counts): (HashSet<&str>, HashMap<&str, usize>) = (names.iter().copied().collect(), HashMap::new());
    let unique = |name| loop {
        let count = *counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
        let candidate = if count == 1 { String::from(name) } else { format!("{name}_{count}") };
        if count == 1 || !given.contains(&*candidate) {
            break candidate;
        }
    };
    names.into_iter().map(unique).collect()
}

fn size(value: &JsonValue) -> usize {
    size_of::<JsonValue>()
        + match value {
            JsonValue::String(text) => text.len(),
            JsonValue::Array(items) => items.iter().map(size).sum(),
            JsonValue::Object(fields) => fields.iter().map(|(key, value)| key.len() + size(value)).sum(),
            _ => 0,
        }
}
