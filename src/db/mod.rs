//! SQLite and Postgres behind one small interface. No other module names a driver.
//!
//! Statements are portable text with `$n` placeholders; what cannot be portable comes from [`Dialect`].

mod adhoc;
mod args;
mod backup;
mod bulk;
mod citus;
mod compact;
mod connect;
mod dialect;
mod location;
mod migrate;
mod postgres;
mod process;
mod room;
mod shape;
mod size;
mod sqlite;
pub mod statement;
mod tx;
mod views;

pub use adhoc::{Login, ResultSet, SqlLimits};
pub use args::Args;
pub(crate) use args::args;
pub use bulk::OnConflict;
pub use citus::Spread;
pub use connect::{Db, Mode};
pub use dialect::Dialect;
pub use location::Location;
pub use process::PROCESS;
pub use shape::{Shape, Storage};
pub use size::Size;
pub use tx::{MAX_RESULT_MIB, Tx};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}; --db takes a SQLite file's path or postgres://USER:PASSWORD@HOST/DATABASE")]
    BadLocation(String),
    #[error("there is no store at {0}; make one with `kubetables sync --once`, or name another with --db")]
    NoStore(String),
    #[error("cannot open {location}: {reason}; check --db (KUBETABLES_DB)")]
    Open { location: String, reason: String },
    #[error("{0} is another program's database, and was left as it is; give --db a new file, database or schema")]
    Foreign(String),
    #[error("{0} is damaged, or is not a store, and was left as it is; restore a backup, or give --db a new store")]
    Damaged(String),
    #[error("{0} is not in UTF8; give --db one made by CREATE DATABASE ... ENCODING 'UTF8' TEMPLATE template0")]
    Encoding(String),
    #[error("{0} is a read-only replica; this command writes, so give --db the primary")]
    Standby(String),
    #[error("this replica has not yet received all that the request follows from; try again shortly")]
    Behind,
    #[error("{0} lacks the extension citus; create it there, add the nodes, and run this again")]
    NoCitus(String),
    #[error("cannot back up to {file}: {reason}")]
    Backup { file: String, reason: String },
    #[error("`backup` copies a SQLite store; for Postgres, use pg_dump --format=custom --file=FILE URL")]
    BackupOfPostgres,
    #[error("{0} was written by a newer or different release of kubetables; use that release, or a new store")]
    UnknownFormat(String),
    #[error("another process is writing to {0}; stop it first, or use Postgres for several workers")]
    Locked(String),
    #[error("a reader keeps old pages in {0} and its WAL; end its transaction, and run this again")]
    StillRead(String),
    #[error("the disk of {0} is nearly full, so no more is logged; free some space, or lower --retention-bytes")]
    NoRoom(String),
    #[error("the query ran past its limit of {} s; narrow it", .0.as_secs_f64())]
    Deadline(std::time::Duration),
    #[error("the result is past its limit of {0}; ask for less")]
    TooLarge(String),
    #[error("a row does not fit {0}, which may have been edited; `kubetables rebuild` restores it from the log")]
    Conflict(String),
    /// The database refused a statement that a user wrote.
    #[error("{0}")]
    Statement(String),
    #[error("the query {0}; such a query runs only under --sql-db, with a login from deploy/reader-role.sql")]
    Unconfined(String),
    #[error("--sql-db (KUBETABLES_SQL_DB) {0}; deploy/reader-role.sql makes a login that can only read")]
    SqlLogin(String),
    #[error("database: {}", reason(.0))]
    Driver(sqlx::Error),
}

impl Error {
    fn open(location: impl ToString, reason: impl ToString) -> Error {
        Error::Open { location: location.to_string(), reason: reason.to_string() }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Error {
        Error::Driver(error)
    }
}

fn reason(error: &sqlx::Error) -> String {
    match error {
        sqlx::Error::Database(refusal) if is_damage(error) => format!("{}; restore a backup", refusal.message()),
        sqlx::Error::Database(refusal) if is_passing(error) => format!("{}; try again", refusal.message()),
        sqlx::Error::Database(refusal) => refusal.message().to_owned(),
        sqlx::Error::Io(failure) => failure.to_string(),
        sqlx::Error::PoolTimedOut => "no connection came free in time; is the server up?".to_owned(),
        other => other.to_string(),
    }
}

/// Whether the database stopped a statement at its deadline: `SQLITE_INTERRUPT`, or Postgres's `query_canceled`.
fn is_interrupted(error: &sqlx::Error) -> bool {
    has_code(error, &["9", "57014"])
}

/// `SQLITE_CORRUPT`, `SQLITE_CORRUPT_INDEX` or `SQLITE_NOTADB`.
fn is_damage(error: &sqlx::Error) -> bool {
    has_code(error, &["11", "779", "26"])
}

/// Whether Postgres gave up a statement through no fault of its own: for a replica's recovery, or to shut down.
fn is_passing(error: &sqlx::Error) -> bool {
    has_code(error, &["40001", "40P01", "57P01"])
}

fn has_code(error: &sqlx::Error, codes: &[&str]) -> bool {
    error.as_database_error().and_then(|refusal| refusal.code()).is_some_and(|code| codes.contains(&&*code))
}
