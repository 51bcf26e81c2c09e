//! Opening a database, and starting transactions on it.

use std::fs::TryLockError;
use std::sync::Arc;
use std::time::Duration;

use sqlx::pool::PoolOptions;
use sqlx::{AssertSqlSafe, Connection, Database, PgPool, SqlitePool};

use super::postgres::Server;
use super::sqlite::{self, Custody, interrupt_after, private_file};
use super::tx::Driver;
use super::{Dialect, Error, Location, Tx, is_damage, process, reason};

/// How long a statement of a reading transaction may run.
pub const READ_DEADLINE: Duration = Duration::from_secs(30);
/// A connection that has been idle for longer is tested before it is used, since its server may have restarted.
const TRUSTED_IDLENESS: Duration = Duration::from_millis(500);
const POSTGRES_READERS: u32 = 8;
const POSTGRES_WRITERS: u32 = 8;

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
    pub(super) server: Server,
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
    /// A database that is refused is left as it was.
    pub async fn open(location: &Location, mode: Mode) -> Result<Db, Error> {
        Db::try_open(location, mode).await.map_err(|error| match error {
            Error::Driver(error) if is_damage(&error) => Error::Damaged(location.to_string()),
            Error::Driver(error) => Error::open(location, reason(&error)),
            other => other,
        })
    }

    async fn try_open(location: &Location, mode: Mode) -> Result<Db, Error> {
        let (pools, server) = match location {
            Location::Sqlite(path) => {
                match (path.exists(), mode) {
                    (true, _) => {}
                    (false, Mode::Create) => drop(private_file(path).map_err(sqlx::Error::Io)?),
                    (false, _) => return Err(Error::NoStore(location.to_string())),
                }
                (Pools::Sqlite { read: sqlite::read_pool(path), write: sqlite::write_pool(path) }, Server::default())
            }
            Location::Postgres(options) => {
                let server = Server::probe(options).await?;
                if !server.is_in_utf8 {
                    return Err(Error::Encoding(location.to_string()));
                }
                let [read, write] = [POSTGRES_READERS, POSTGRES_WRITERS]
                    .map(|size| pool(size).connect_lazy_with(server.options(options)));
                (Pools::Postgres { read, write }, server)
            }
        };
        if server.is_standby && mode != Mode::Read {
            return Err(Error::Standby(location.to_string()));
        }
        let mut db = Db { location: Arc::new(location.clone()), pools, server, custody: None };
        let is_current = db.check_format(mode).await?;
        if let (Location::Sqlite(path), Pools::Sqlite { write, .. }) = (location, &db.pools)
            && mode != Mode::Read
        {
            db.custody = Some(Arc::new(Custody::take(path).map_err(|error| match error {
                TryLockError::WouldBlock => Error::Locked(location.to_string()),
                TryLockError::Error(error) => sqlx::Error::Io(error).into(),
            })?));
            sqlite::use_wal(path, write).await?;
        }
        if !is_current {
            db.migrate().await?;
        }
        Ok(db)
    }

    pub fn is_standby(&self) -> bool {
        self.server.is_standby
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
                Driver::Postgres(read.begin_with(AssertSqlSafe(self.server.begin_read(READ_DEADLINE))).await?)
            }
        };
        Ok(Tx::new(driver, self.server))
    }

    pub async fn write(&self) -> Result<Tx, Error> {
        let driver = match &self.pools {
            Pools::Sqlite { write, .. } => Driver::Sqlite(write.begin_with("BEGIN IMMEDIATE").await?),
            Pools::Postgres { write, .. } => {
                Driver::Postgres(write.begin_with(AssertSqlSafe(process::marked(&self.server.begin_write()))).await?)
            }
        };
        Ok(Tx::new(driver, self.server))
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

pub(super) fn pool<D: Database>(size: u32) -> PoolOptions<D> {
    let options = PoolOptions::<D>::new().max_connections(size).acquire_timeout(READ_DEADLINE);
    options.test_before_acquire(false).before_acquire(|connection, usage| {
        Box::pin(async move { Ok(usage.idle_for < TRUSTED_IDLENESS || connection.ping().await.is_ok()) })
    })
}
