//! A user's query on Postgres, in a read-only transaction that is never committed.

use std::time::Duration;

use futures::TryStreamExt;
use serde_json::Value as JsonValue;
use sqlx::postgres::{PgConnectOptions, PgRow};
use sqlx::{AssertSqlSafe, Column, ConnectOptions, Connection, Executor, Row, SqlSafeStr, Statement, TypeInfo};

use super::{Collector, Login, ResultSet, SqlLimits, confine};
use crate::db::postgres::{Server, one_off};
use crate::db::{Error, is_interrupted, is_passing, reason, statement};

/// What Postgres is made to quote in its error when a row is too large to send.
const TOO_LARGE: &str = "kubetables: too large";

pub async fn run(
    options: &PgConnectOptions,
    server: Server,
    login: Login<'_>,
    sql: &str,
    limits: SqlLimits,
) -> Result<ResultSet, Error> {
    let refused = |error: sqlx::Error| match error {
        _ if is_interrupted(&error) => Error::Deadline(limits.duration),
        _ if reason(&error).contains(TOO_LARGE) => limits.too_large(),
        _ if is_passing(&error) => error.into(),
        sqlx::Error::Database(_) | sqlx::Error::ColumnDecode { .. } => Error::Statement(reason(&error)),
        _ => error.into(),
    };
    let options = one_off(options);
    let mut connection = match login {
        Login::Own => options.connect().await?,
        Login::Reader(_) => confine::connect_reader(&options).await?,
    };
    // Postgres takes a timeout of zero for none.
    let begin = server.begin_user_read(limits.duration.max(Duration::from_millis(1)));
    let mut tx = connection.begin_with(AssertSqlSafe(begin + "; SET LOCAL timezone = 'UTC'")).await?;
    if let Login::Own = login {
        confine::own_login(&mut tx, sql, server).await?;
    }
    let text = |prefix: &str| AssertSqlSafe(format!("{prefix}{sql}")).into_sql_str();
    // Only one statement can be prepared, and only a query can have a cursor.
    (&mut *tx).prepare(text("DECLARE query CURSOR FOR ")).await.map_err(refused)?;
    let prepared = (&mut *tx).prepare(text("")).await.map_err(refused)?;
    let mut collector = Collector::new(prepared.columns().iter().map(Column::name).collect(), limits);
    // The plain protocol gives every type as text.
    let mut rows = sqlx::raw_sql(AssertSqlSafe(with_rows_up_to(limits.bytes(), sql))).fetch(&mut *tx);
    while let Some(row) = rows.try_next().await.map_err(refused)? {
        collector.push(|index| cell(&row, index).map_err(refused))?;
    }
    Ok(collector.result)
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

fn cell(row: &PgRow, index: usize) -> Result<JsonValue, sqlx::Error> {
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
