//! How a SQLite file is opened and kept: its pools, its one writer, and its WAL.

use std::fs::{File, TryLockError};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use sqlx::sqlite::{SqliteConnectOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, SqliteConnection, SqlitePool};
use tokio_util::task::AbortOnDropHandle;

use super::Error;
use super::connect::pool;

pub const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
const READERS: u32 = 4;
const PAGE_BYTES: u32 = 16 << 10;
/// From this size on, checkpoints try to make the WAL start over.
const LONG_WAL_BYTES: u32 = 64 << 20;
/// Past this size the writer itself finishes a checkpoint, and waits for the disk.
const MAX_WAL_BYTES: u32 = 512 << 20;
const CHECKPOINT_PAUSE: Duration = Duration::from_millis(400);
const MAX_PASSES: usize = 8;

pub fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .disable_statement_logging()
        .foreign_keys(false)
        .busy_timeout(BUSY_TIMEOUT)
        .row_buffer_size(1024)
}

pub fn read_pool(path: &Path) -> SqlitePool {
    pool(READERS).connect_lazy_with(options(path).read_only(true).pragma("cache_size", "-4096"))
}

pub fn write_pool(path: &Path) -> SqlitePool {
    let options = options(path)
        .page_size(PAGE_BYTES)
        .synchronous(SqliteSynchronous::Normal)
        .statement_cache_capacity(64)
        .pragma("cache_size", "-16384")
        .pragma("temp_store", "memory")
        .pragma("wal_autocheckpoint", (MAX_WAL_BYTES / PAGE_BYTES).to_string())
        .pragma("journal_size_limit", (3 * LONG_WAL_BYTES).to_string());
    pool(1).connect_lazy_with(options)
}

/// A new file has no WAL yet, and nor has a restored backup.
pub async fn use_wal(path: &Path, write: &SqlitePool) -> Result<(), Error> {
    // A journal that a crash left beside a new file would keep every read-only connection out.
    let is_new = path.metadata().is_ok_and(|file| file.len() == 0);
    let script =
        if is_new { "PRAGMA journal_mode = OFF; PRAGMA journal_mode = WAL" } else { "PRAGMA journal_mode = WAL" };
    sqlx::raw_sql(script).execute(write).await?;
    Ok(())
}

pub async fn interrupt_after(connection: &mut SqliteConnection, limit: Duration) -> Result<(), Error> {
    let deadline = Instant::now() + limit;
    connection.lock_handle().await?.set_progress_handler(100_000, move || Instant::now() < deadline);
    Ok(())
}

/// SQLite gives its WAL the permissions of the main file.
pub fn private_file(path: &Path) -> std::io::Result<File> {
    File::options().create(true).append(true).mode(0o600).open(path)
}

/// What the one process that writes clusters to a file holds.
pub struct Custody {
    _lock: File,
    pub checkpoints: SqlitePool,
    _task: AbortOnDropHandle<()>,
}

impl Custody {
    pub fn take(path: &Path) -> Result<Custody, TryLockError> {
        // The lock is on a file of its own, since closing any handle to the database would drop SQLite's own locks.
        let lock = path.canonicalize().and_then(|path| private_file(&path.with_added_extension("lock")));
        let lock = lock.map_err(TryLockError::Error)?;
        lock.try_lock()?;
        let checkpoints = pool(1).connect_lazy_with(options(path).synchronous(SqliteSynchronous::Normal));
        let task = AbortOnDropHandle::new(tokio::spawn(checkpoint(checkpoints.clone())));
        Ok(Custody { _lock: lock, checkpoints, _task: task })
    }
}

/// Folds the WAL into the file beside the writer, which would otherwise wait for the disk each time.
///
/// The WAL starts over only if it is folded in whole between two transactions. So once it is long, passes follow each
/// other at once, each shorter than the last, until one fits.
async fn checkpoint(pool: SqlitePool) {
    loop {
        tokio::time::sleep(CHECKPOINT_PAUSE).await;
        let mut length = 0;
        for _ in 0..MAX_PASSES {
            let pass = sqlx::query_as::<_, (i64, i64, i64)>("PRAGMA wal_checkpoint(PASSIVE)").fetch_one(&pool).await;
            match pass {
                Ok((_, pages, _)) if pages > length.max((LONG_WAL_BYTES / PAGE_BYTES).into()) => length = pages,
                Ok(_) => break,
                Err(error) => tracing::debug!("checkpoint: {error}"),
            }
        }
    }
}
