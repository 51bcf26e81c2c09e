//! A transaction on either database.

use futures::TryStreamExt;
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, FromRow, Postgres, Row, Sqlite, Transaction, TypeInfo, ValueRef};

use super::connect::READ_DEADLINE;
use super::postgres::Server;
use super::{Args, Dialect, Error, is_interrupted};
use crate::model::Value;

/// The most that one statement may bring into memory through [`Tx::rows`].
pub const MAX_RESULT_MIB: usize = 128;

pub struct Tx {
    pub(super) driver: Driver,
    is_on_citus: bool,
}

pub(super) enum Driver {
    Sqlite(Transaction<'static, Sqlite>),
    Postgres(Transaction<'static, Postgres>),
}

/// Runs the same code with the `$connection`, `$text` and `$arguments` of whichever driver the transaction has.
macro_rules! on_driver {
    ($tx:expr, $sql:expr, $args:expr, |$connection:ident, $text:ident, $arguments:ident| $body:expr) => {
        match &mut $tx.driver {
            Driver::Sqlite(tx) => {
                let ($connection, $text, $arguments) = (&mut **tx, AssertSqlSafe($sql), $args.for_sqlite()?);
                $body
            }
            Driver::Postgres(tx) => {
                let ($connection, $text) = (&mut **tx, AssertSqlSafe($args.typed($sql)));
                let $arguments = $args.for_postgres()?;
                $body
            }
        }
    };
}

impl Tx {
    pub(super) fn new(driver: Driver, server: Server) -> Tx {
        Tx { driver, is_on_citus: server.has_citus }
    }

    pub fn is_on_citus(&self) -> bool {
        self.is_on_citus
    }

    pub fn dialect(&self) -> Dialect {
        match self.driver {
            Driver::Sqlite(_) => Dialect::Sqlite,
            Driver::Postgres(_) => Dialect::Postgres,
        }
    }

    /// Returns the number of rows changed.
    pub async fn execute(&mut self, sql: &str, args: &Args) -> Result<u64, Error> {
        on_driver!(self, sql, args, |connection, text, arguments| {
            Ok(sqlx::query_with(text, arguments).execute(connection).await?.rows_affected())
        })
    }

    /// Fetches rows as tuples. Integers must be `BIGINT`, so cast the result of `sum`.
    pub async fn fetch<T>(&mut self, sql: &str, args: &Args) -> Result<Vec<T>, Error>
    where
        T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin,
    {
        on_driver!(self, sql, args, |connection, text, arguments| {
            sqlx::query_as_with(text, arguments).fetch_all(connection).await.map_err(read_error)
        })
    }

    /// Fetches rows whose columns are known only at run time.
    pub async fn rows(&mut self, sql: &str, args: &Args) -> Result<Vec<Vec<Value>>, Error> {
        let (mut rows, mut bytes) = (Vec::new(), 0);
        on_driver!(self, sql, args, |connection, text, arguments| {
            let mut stream = sqlx::query_with(text, arguments).fetch(connection);
            while let Some(row) = stream.try_next().await.map_err(read_error)? {
                let row = (0..row.len()).map(|index| row.value(index)).collect::<Result<Vec<_>, _>>()?;
                bytes += row.iter().map(Value::heap_size).sum::<usize>();
                if bytes > MAX_RESULT_MIB << 20 {
                    return Err(Error::TooLarge(format!("{MAX_RESULT_MIB} MiB")));
                }
                rows.push(row);
            }
        });
        Ok(rows)
    }

    /// Runs any number of statements that have no arguments.
    pub async fn script(&mut self, sql: &str) -> Result<(), Error> {
        let script = sqlx::raw_sql(AssertSqlSafe(sql));
        match &mut self.driver {
            Driver::Sqlite(tx) => script.execute(&mut **tx).await.map(drop)?,
            Driver::Postgres(tx) => script.execute(&mut **tx).await.map(drop)?,
        }
        Ok(())
    }

    /// Keeps out, until this writing transaction ends, any other that asks for the same lock.
    /// It is for changes to the schema, and comes first.
    pub async fn lock_store(&mut self) -> Result<(), Error> {
        if self.is_on_citus {
            // Citus changes no view in a transaction that has used several connections to one node.
            self.script("SET LOCAL citus.multi_shard_modify_mode = sequential").await?;
        }
        match self.dialect() {
            Dialect::Sqlite => Ok(()),
            Dialect::Postgres => self.script("SELECT pg_advisory_xact_lock(hashtext('kubetables'))").await,
        }
    }

    pub async fn commit(self) -> Result<(), Error> {
        match self.driver {
            Driver::Sqlite(tx) => Ok(tx.commit().await?),
            Driver::Postgres(tx) => Ok(tx.commit().await?),
        }
    }
}

fn read_error(error: sqlx::Error) -> Error {
    if is_interrupted(&error) { Error::Deadline(READ_DEADLINE) } else { error.into() }
}

trait Cells: Row {
    fn value(&self, index: usize) -> Result<Value, sqlx::Error>;
}

macro_rules! impl_cells {
    ($row:ty, int: $int:literal, real: $real:literal, blob: $blob:literal) => {
        impl Cells for $row {
            fn value(&self, index: usize) -> Result<Value, sqlx::Error> {
                let raw = self.try_get_raw(index)?;
                Ok(match raw.type_info().name() {
                    _ if raw.is_null() => Value::Null,
                    $int => Value::Int(self.try_get_unchecked(index)?),
                    $real => Value::Real(self.try_get_unchecked(index)?),
                    $blob => Value::Blob(self.try_get_unchecked(index)?),
                    _ => Value::Text(self.try_get::<&str, _>(index)?.into()),
                })
            }
        }
    };
}

impl_cells!(SqliteRow, int: "INTEGER", real: "REAL", blob: "BLOB");
impl_cells!(PgRow, int: "INT8", real: "FLOAT8", blob: "BYTEA");
