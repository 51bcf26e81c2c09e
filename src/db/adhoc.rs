//! Running a statement that a user wrote, on a connection of its own that cannot write.

use std::time::Duration;

use futures::TryStreamExt;
use serde_json::Value as JsonValue;
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, Column, ConnectOptions, Connection, Executor, Row, SqlSafeStr, Statement, TypeInfo};

use super::connect::begin_postgres_read;
use super::sqlite::{self, interrupt_after};
use super::tx::Cells;
use super::{Db, Error, Location, is_interrupted, reason};
use crate::model::Value;

#[derive(Clone, Copy, Debug)]
pub struct SqlLimits {
    pub rows: usize,
    pub duration: Duration,
}

#[derive(Debug, Default)]
pub struct ResultSet {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<JsonValue>>,
}

impl Db {
    pub async fn run_user_sql(&self, sql: &str, limits: SqlLimits) -> Result<ResultSet, Error> {
        let refused = |error: sqlx::Error| match error {
            _ if is_interrupted(&error) => Error::Deadline(limits.duration),
            sqlx::Error::Database(_) => Error::Statement(reason(&error)),
            _ => error.into(),
        };
        let text = || AssertSqlSafe(sql.to_owned()).into_sql_str();
        let mut result = ResultSet::default();
        macro_rules! collect {
            ($connection:expr, $cell:expr) => {{
                let statement = $connection.prepare(text()).await.map_err(refused)?;
                result.columns = statement.columns().iter().map(|column| column.name().to_owned()).collect();
                let mut rows = sqlx::raw_sql(text()).fetch($connection);
                while let Some(row) = rows.try_next().await.map_err(refused)? {
                    if result.rows.len() == limits.rows {
                        return Err(Error::TooLarge(format!("{} rows", limits.rows)));
                    }
                    result.rows.push((0..row.len()).map(|index| $cell(&row, index)).collect::<Result<_, _>>()?);
                }
            }};
        }
        match &*self.location {
            Location::Sqlite(path) => {
                let mut connection = sqlite::options(path).read_only(true).pragma("query_only", "on").connect().await?;
                interrupt_after(&mut connection, limits.duration).await?;
                collect!(&mut connection, sqlite_cell);
            }
            Location::Postgres(options) => {
                let mut connection = options.clone().disable_statement_logging().connect().await?;
                let begin = begin_postgres_read(limits.duration) + "; SET LOCAL timezone = 'UTC'";
                let mut tx = connection.begin_with(AssertSqlSafe(begin)).await?;
                // Preparing refuses a second statement; the plain protocol then gives every type as text.
                collect!(&mut *tx, postgres_cell);
            }
        }
        Ok(result)
    }
}

fn sqlite_cell(row: &SqliteRow, index: usize) -> Result<JsonValue, sqlx::Error> {
    Ok(match row.value(index)? {
        Value::Blob(bytes) => bytes.iter().fold(String::from("\\x"), |hex, byte| hex + &format!("{byte:02x}")).into(),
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
