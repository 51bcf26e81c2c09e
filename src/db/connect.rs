//! Opening a database, and starting transactions on it.

use std::fs::{File, TryLockError};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sqlx::pool::PoolOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Database, PgPool, SqliteConnection, SqlitePool};

use super::tx::Driver;
use super::{Dialect, Error, Location, Tx, reason};

/// How long a statement of a reading transaction may run.
pub const READ_DEADLINE: Duration = Duration::from_secs(30);
const SQLITE_READERS: u32 = 4;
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
    _writer_lock: Option<Arc<File>>,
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
        let (pools, lock) = match location {
            Location::Sqlite(path) => {
                if mode == Mode::Create {
                    private_file(path).map_err(|error| cannot_open(error.to_string()))?;
                } else if !path.exists() {
                    return Err(Error::NoStore(location.to_string()));
                }
                let lock = (mode != Mode::Read).then(|| lock_for_writing(path)).transpose();
                let lock = lock.map_err(|error| match error {
                    TryLockError::WouldBlock => Error::Locked(location.to_string()),
                    TryLockError::Error(error) => cannot_open(error.to_string()),
                })?;
                (sqlite_pools(path), lock.map(Arc::new))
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
        let db = Db { location: Arc::new(location.clone()), pools, _writer_lock: lock };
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

pub(super) async fn interrupt_after(connection: &mut SqliteConnection, limit: Duration) -> Result<(), Error> {
    let deadline = Instant::now() + limit;
    connection.lock_handle().await?.set_progress_handler(100_000, move || Instant::now() < deadline);
    Ok(())
}

fn pool<D: Database>(size: u32) -> PoolOptions<D> {
    PoolOptions::new().max_connections(size).test_before_acquire(false).acquire_timeout(READ_DEADLINE)
}

pub(super) fn sqlite_options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .disable_statement_logging()
        .foreign_keys(false)
        .busy_timeout(Duration::from_secs(10))
        .row_buffer_size(1024)
}

fn sqlite_pools(path: &Path) -> Pools {
    let read = sqlite_options(path).read_only(true).pragma("cache_size", "-8192");
    let write = sqlite_options(path)
        .page_size(16384)
        .synchronous(SqliteSynchronous::Normal)
        .pragma("cache_size", "-24576")
        .pragma("temp_store", "memory")
        .pragma("wal_autocheckpoint", "4096")
        .pragma("journal_size_limit", "134217728");
    Pools::Sqlite { read: pool(SQLITE_READERS).connect_lazy_with(read), write: pool(1).connect_lazy_with(write) }
}

/// SQLite gives its WAL the permissions of the main file.
fn private_file(path: &Path) -> std::io::Result<File> {
    File::options().create(true).append(true).mode(0o600).open(path)
}

/// The lock is on a file of its own, since closing any handle to the database would drop SQLite's own locks.
fn lock_for_writing(path: &Path) -> Result<File, TryLockError> {
    let lock = path.canonicalize().and_then(|path| private_file(&path.with_added_extension("lock")));
    let lock = lock.map_err(TryLockError::Error)?;
    lock.try_lock().map(|()| lock)
}
