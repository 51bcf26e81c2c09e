//! SQLite and Postgres behind one small interface. No other module names a driver.
//!
//! Statements are portable text with `$n` placeholders; what cannot be portable comes from [`Dialect`].

mod adhoc;
mod args;
mod bulk;
mod compact;
mod confine;
mod connect;
mod dialect;
mod location;
mod migrate;
mod shape;
mod size;
mod sqlite;
mod statement;
mod tx;
mod views;

pub use adhoc::{Login, ResultSet, SqlLimits};
pub use args::Args;
pub(crate) use args::args;
pub use bulk::OnConflict;
pub use connect::{Db, Mode};
pub use dialect::Dialect;
pub use location::Location;
pub use shape::{Shape, Storage};
pub use size::Size;
pub use tx::Tx;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}; --db takes a SQLite file's path or postgres://USER:PASSWORD@HOST/DATABASE")]
    BadLocation(String),
    #[error("there is no store at {0}; make one with `kubetables sync --once`, or name another with --db")]
    NoStore(String),
    #[error("cannot open {location}: {reason}; check --db (KUBETABLES_DB)")]
    Open { location: String, reason: String },
    #[error("{0} is another program's database; give --db a new file")]
    Foreign(String),
    #[error("{0} was written by a newer or different release of kubetables; use that release, or a new store")]
    UnknownFormat(String),
    #[error("another process is writing to {0}; stop it first, or use Postgres for several workers")]
    Locked(String),
    #[error("a reader keeps old pages in {0} and its WAL; end its transaction, and run this again")]
    StillRead(String),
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

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Error {
        Error::Driver(error)
    }
}

fn reason(error: &sqlx::Error) -> String {
    match error {
        sqlx::Error::Database(refusal) => refusal.message().to_owned(),
        sqlx::Error::Io(failure) => failure.to_string(),
        sqlx::Error::PoolTimedOut => "no connection came free in time; is the server up?".to_owned(),
        other => other.to_string(),
    }
}

/// Whether the database stopped a statement at its deadline: `SQLITE_INTERRUPT`, or Postgres's `query_canceled`.
fn is_interrupted(error: &sqlx::Error) -> bool {
    matches!(error.as_database_error().and_then(|refusal| refusal.code()).as_deref(), Some("9" | "57014"))
}
