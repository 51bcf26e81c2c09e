//! Opening a database, and starting transactions on it.

use std::fs::TryLockError;
use std::sync::Arc;
use std::time::Duration;

use sqlx::pool::PoolOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Database, PgPool, SqlitePool};

use super::sqlite::{self, Custody, interrupt_after, private_file};
use super::tx::Driver;
use super::{Dialect, Error, Location, Tx, reason};

/// How long a statement of a reading transaction may run.
pub const READ_DEADLINE: Duration = Duration::from_secs(30);
const POSTGRES_READERS: u32 = 8;
const POSTGRES_WRITERS: u32 = 8;

/// The writer reaches every row by a key, and tables that grow fast have no statistics to tell the planner so.
const BEGIN_POSTGRES_WRITE: &str = "BEGIN; SET LOCAL jit = off; SET LOCAL enable_seqscan = off; \
    SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL enable_bitmapscan = off; \
    SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL idle_in_transaction_session_timeout = '10s'";

/// The store chooses between an index's order and a sort itself, from exact totals, and plans are made once.
const POSTGRES_READ_PLANS: &str = "; SET LOCAL enable_sort = off; SET LOCAL plan_cache_mode = force_generic_plan";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The store must exist.
    Read,
    /// The store must exist, and this process becomes a writer of it.
    Write,
    /// Like `Write`, but a missing store is made.
    Create,
}

#[derive(Clone)]
pub struct Db {
    pub(super) location: Arc<Location>,
    pub(super) pools: Pools,
    /// Held for as long as this process may write clusters to a SQLite file.
    custody: Option<Arc<Custody>>,
}

/// Readers and writers have pools of their own, so that neither can starve the other.
#[derive(Clone)]
pub(super) enum Pools {
    Sqlite { read: SqlitePool, write: SqlitePool },
    Postgres { read: PgPool, write: PgPool },
}

impl Db {
    pub async fn open(location: &Location, mode: Mode) -> Result<Db, Error> {
        let cannot_open = |reason: String| Error::Open { location: location.to_string(), reason };
        let (pools, custody) = match location {
            Location::Sqlite(path) => {
                match (path.exists(), mode) {
                    (true, _) => {}
                    (false, Mode::Create) => drop(private_file(path).map_err(|error| cannot_open(error.to_string()))?),
                    (false, _) => return Err(Error::NoStore(location.to_string())),
                }
                let custody = (mode != Mode::Read).then(|| Custody::take(path)).transpose();
                let custody = custody.map_err(|error| match error {
                    TryLockError::WouldBlock => Error::Locked(location.to_string()),
                    TryLockError::Error(error) => cannot_open(error.to_string()),
                })?;
                (
                    Pools::Sqlite { read: sqlite::read_pool(path), write: sqlite::write_pool(path) },
                    custody.map(Arc::new),
                )
            }
            Location::Postgres(options) => {
                let options = options.clone().disable_statement_logging().extra_float_digits(None);
                // A pool retries a refused connection until it times out, and then hides the cause.
                let probe = tokio::time::timeout(Duration::from_secs(10), options.connect()).await;
                let probe = probe.map_err(|_| cannot_open("the server did not answer".into()))?;
                probe.map_err(|error| cannot_open(reason(&error)))?.close().await?;
                let read = pool(POSTGRES_READERS).connect_lazy_with(options.clone());
                (Pools::Postgres { read, write: pool(POSTGRES_WRITERS).connect_lazy_with(options) }, None)
            }
        };
        let db = Db { location: Arc::new(location.clone()), pools, custody };
        db.migrate(mode).await.map_err(|error| match error {
            Error::Driver(error) => cannot_open(reason(&error)),
            other => other,
        })?;
        Ok(db)
    }

    pub fn dialect(&self) -> Dialect {
        match self.pools {
            Pools::Sqlite { .. } => Dialect::Sqlite,
            Pools::Postgres { .. } => Dialect::Postgres,
        }
    }

    /// A read-only transaction whose statements all see one snapshot. Dropping it ends it.
    pub async fn read(&self) -> Result<Tx, Error> {
        let driver = match &self.pools {
            Pools::Sqlite { read, .. } => {
                let mut tx = read.begin().await?;
                interrupt_after(&mut tx, READ_DEADLINE).await?;
                Driver::Sqlite(tx)
            }
            Pools::Postgres { read, .. } => {
                let begin = begin_postgres_read(READ_DEADLINE) + POSTGRES_READ_PLANS;
                Driver::Postgres(read.begin_with(AssertSqlSafe(begin)).await?)
            }
        };
        Ok(Tx::new(driver))
    }

    pub async fn write(&self) -> Result<Tx, Error> {
        Ok(Tx::new(match &self.pools {
            Pools::Sqlite { write, .. } => Driver::Sqlite(write.begin_with("BEGIN IMMEDIATE").await?),
            Pools::Postgres { write, .. } => Driver::Postgres(write.begin_with(BEGIN_POSTGRES_WRITE).await?),
        }))
    }

    /// Closes every connection. The writer goes last, so that SQLite folds its WAL into the file.
    pub async fn close(&self) {
        if let Some(custody) = &self.custody {
            custody.checkpoints.close().await;
        }
        match &self.pools {
            Pools::Sqlite { read, write } => {
                read.close().await;
                write.close().await;
            }
            Pools::Postgres { read, write } => {
                read.close().await;
                write.close().await;
            }
        }
    }
}

pub(super) fn begin_postgres_read(deadline: Duration) -> String {
    let millis = deadline.as_millis();
    format!(
        "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL jit = off; SET LOCAL statement_timeout = {millis}"
    )
}

pub(super) fn pool<D: Database>(size: u32) -> PoolOptions<D> {
    PoolOptions::new().max_connections(size).test_before_acquire(false).acquire_timeout(READ_DEADLINE)
}
