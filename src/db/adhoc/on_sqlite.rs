//! A user's query on SQLite. It runs in this process, so its time and its values are bounded here.

use std::path::Path;
use std::time::Instant;

use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use serde_json::Value as JsonValue;
use tokio_util::sync::CancellationToken;

use super::{Collector, ResultSet, SqlLimits};
use crate::db::Error;
use crate::db::sqlite::BUSY_TIMEOUT;

/// SQLite's own limit is a gigabyte.
const MAX_VALUE_BYTES: i32 = 64 << 20;
/// How many of SQLite's instructions run between looks at the clock. One alone can build a value of many MiB.
const INSTRUCTIONS_PER_LOOK: i32 = 100;

/// Dropping the future stops the query.
pub async fn run(path: &Path, sql: &str, limits: SqlLimits) -> Result<ResultSet, Error> {
    let (path, sql, abandoned, started) = (path.to_owned(), sql.to_owned(), CancellationToken::new(), Instant::now());
    let _abandon = abandoned.clone().drop_guard();
    let must_stop = move || abandoned.is_cancelled() || started.elapsed() >= limits.duration;
    let query = tokio::task::spawn_blocking(move || {
        let unopened = |error: rusqlite::Error| Error::open(path.display(), error);
        collect(&connect(&path, must_stop).map_err(unopened)?, &sql, limits)
    });
    query.await.map_err(|_| sqlx::Error::WorkerCrashed)?
}

fn connect(path: &Path, must_stop: impl FnMut() -> bool + Send + 'static) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.execute_batch("PRAGMA query_only = on")?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)?;
    connection.progress_handler(INSTRUCTIONS_PER_LOOK, Some(must_stop))?;
    Ok(connection)
}

fn collect(connection: &Connection, sql: &str, limits: SqlLimits) -> Result<ResultSet, Error> {
    let refused = |error: rusqlite::Error| match error {
        _ if error.sqlite_error_code() == Some(ErrorCode::OperationInterrupted) => Error::Deadline(limits.duration),
        // This kind would repeat the whole query.
        rusqlite::Error::SqlInputError { msg, .. } => Error::Statement(msg),
        _ => Error::Statement(error.to_string()),
    };
    let mut statement = connection.prepare(sql).map_err(refused)?;
    let mut collector = Collector::new(statement.column_names().collect(), limits);
    let mut rows = statement.raw_query();
    while let Some(row) = rows.next().map_err(refused)? {
        collector.push(|index| row.get_ref(index).map(cell).map_err(refused))?;
    }
    Ok(collector.result)
}

fn cell(value: ValueRef<'_>) -> JsonValue {
    match value {
        ValueRef::Null => JsonValue::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(text) => String::from_utf8_lossy(text).into(),
        ValueRef::Blob(bytes) => (String::from("\\x") + &hex::encode(bytes)).into(),
    }
}
