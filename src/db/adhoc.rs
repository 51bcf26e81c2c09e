//! Running a query that a user wrote, on a connection of its own that cannot write.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use futures::TryStreamExt;
use serde_json::Value as JsonValue;
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, Column, ConnectOptions, Connection, Executor, Row, SqlSafeStr, Statement, TypeInfo};

use super::tx::Cells;
use super::{Db, Error, Location, confine, is_interrupted, is_passing, postgres, reason, sqlite, statement};
use crate::model::Value;

/// How many of SQLite's instructions run between looks at the clock. One alone can build a value of many MiB.
const INSTRUCTIONS_PER_LOOK: i32 = 100;
/// What Postgres is made to quote in its error when a row is too large to send.
const TOO_LARGE: &str = "kubetables: too large";

#[derive(Clone, Copy, Debug)]
pub struct SqlLimits {
    pub rows: usize,
    /// Roughly the memory that the result may take.
    pub mebibytes: usize,
    pub duration: Duration,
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
        let max_bytes = limits.mebibytes.saturating_mul(1 << 20);
        let too_large = || Error::TooLarge(format!("{} MiB", limits.mebibytes));
        let refused = |error: sqlx::Error| match error {
            _ if is_interrupted(&error) => Error::Deadline(limits.duration),
            _ if reason(&error).contains(TOO_LARGE) => too_large(),
            _ if is_passing(&error) => error.into(),
            sqlx::Error::Database(_) | sqlx::Error::ColumnDecode { .. } => Error::Statement(reason(&error)),
            _ => error.into(),
        };
        let text = |prefix: &str| AssertSqlSafe(format!("{prefix}{sql}")).into_sql_str();
        let (mut result, mut bytes) = (ResultSet::default(), 0);
        macro_rules! collect {
            ($connection:expr, $query:expr, $cell:expr) => {{
                let statement = $connection.prepare(text("")).await.map_err(refused)?;
                result.columns = distinct(statement.columns().iter().map(Column::name).collect());
                let mut rows = sqlx::raw_sql(AssertSqlSafe($query)).fetch($connection);
                while let Some(row) = rows.try_next().await.map_err(refused)? {
                    if result.rows.len() == limits.rows {
                        return Err(Error::TooLarge(format!("{} rows", limits.rows)));
                    }
                    let mut cells = Vec::with_capacity(row.len());
                    for index in 0..row.len() {
                        let cell = $cell(&row, index).map_err(refused)?;
                        bytes += size(&cell);
                        if bytes > max_bytes {
                            return Err(too_large());
                        }
                        cells.push(cell);
                    }
                    result.rows.push(cells);
                }
            }};
        }
        match if let Login::Reader(location) = login { location } else { &*self.location } {
            Location::Sqlite(path) => {
                let options = sqlite::options(path).read_only(true).pragma("query_only", "on").row_buffer_size(1);
                let mut connection = options.connect().await?;
                let started = Instant::now();
                let is_in_time = move || started.elapsed() < limits.duration;
                connection.lock_handle().await?.set_progress_handler(INSTRUCTIONS_PER_LOOK, is_in_time);
                collect!(&mut connection, sql, sqlite_cell);
            }
            Location::Postgres(options) => {
                let options = postgres::one_off(options);
                let mut connection = match login {
                    Login::Own => options.connect().await?,
                    Login::Reader(_) => confine::connect_reader(&options).await?,
                };
                // Postgres takes a timeout of zero for none.
                let begin = self.server.begin_user_read(limits.duration.max(Duration::from_millis(1)));
                let mut tx = connection.begin_with(AssertSqlSafe(begin + "; SET LOCAL timezone = 'UTC'")).await?;
                if let Login::Own = login {
                    confine::own_login(&mut tx, sql, self.server).await?;
                }
                // Only one statement can be prepared, and only a query can have a cursor.
                (&mut *tx).prepare(text("DECLARE query CURSOR FOR ")).await.map_err(refused)?;
                // The plain protocol gives every type as text.
                collect!(&mut *tx, with_rows_up_to(max_bytes, sql), postgres_cell);
            }
        }
        Ok(result)
    }
}

/// The query, made to fail in Postgres at a row that is far too large, since a row is received whole.
fn with_rows_up_to(max_bytes: usize, sql: &str) -> String {
    // A row's text doubles each quote.
    let (length, most) = ("octet_length(CAST(ROW(q.*) AS text))", max_bytes.saturating_mul(2));
    format!(
        "SELECT * FROM (SELECT * FROM ({}\n) q OFFSET 0) q \
         WHERE CAST(CASE WHEN {length} <= {most} THEN 'true' ELSE '{TOO_LARGE}' END AS boolean)",
        statement::without_terminator(sql)
    )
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

fn sqlite_cell(row: &SqliteRow, index: usize) -> Result<JsonValue, sqlx::Error> {
    Ok(match row.value(index)? {
        Value::Blob(bytes) => (String::from("\\x") + &hex::encode(bytes)).into(),
        value => serde_json::json!(value),
    })
}

fn postgres_cell(row: &PgRow, index: usize) -> Result<JsonValue, sqlx::Error> {
    let Some(text) = row.try_get_unchecked::<Option<&str>, _>(index)? else { return Ok(JsonValue::Null) };
    Ok(match row.column(index).type_info().name() {
        "BOOL" => (text == "t").into(),
        "INT2" | "INT4" | "INT8" | "FLOAT4" | "FLOAT8" | "NUMERIC" | "JSON" | "JSONB" => {
            text.parse().unwrap_or_else(|_| text.into())
        }
        "TIMESTAMPTZ" => text.replacen(' ', "T", 1).replace("+00", "Z").into(),
        _ => text.into(),
    })
}
