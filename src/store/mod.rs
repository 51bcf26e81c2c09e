//! The log, the tables projected from it, and reading them. Writers and readers meet only here.

mod actions;
mod catalog;
mod chain;
mod codec;
mod log;
mod projection;
pub mod read;
mod reader;
mod rights;
pub mod schema;
mod sql;
mod tokens;
mod upkeep;
mod views;
pub mod write;

use std::sync::Arc;

use crate::db::{self, Db, args};
pub use crate::db::{Dialect, Location, Mode, ResultSet, SqlLimits};
use crate::query::Invalid;
pub use actions::{Action, Outcome};
pub use reader::{Confirm, Reader};
pub use rights::{Reach, Rights};
pub use tokens::{TOKEN_PREFIX, Token, digest_token};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Db(db::Error),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// What was asked for lies before the horizon, or is otherwise no longer in the store.
    #[error(transparent)]
    Gone(Invalid),
    /// The caller lacks the right, or no longer has it.
    #[error(transparent)]
    Forbidden(Invalid),
    /// A limit of size or time was passed, or a user's SQL was refused.
    #[error(transparent)]
    Refused(db::Error),
    #[error("another writer has taken over cluster {0}")]
    Fenced(String),
    #[error("a worker follows cluster {0}; stop syncing it first, and if the worker was killed, wait 15 s")]
    Followed(String),
    #[error("the log of cluster {0} has gone back, as after a restore")]
    Restored(String),
    #[error("{0}")]
    WrongCluster(String),
    #[error("log entry {0} is damaged; restore the store from a backup, or sync into a new one")]
    DamagedLog(i64),
    #[error("the stored copy of {0} is damaged; `kubetables rebuild` restores it from the log")]
    DamagedObject(String),
    #[error("the stored definition of {0} is damaged; restore the store from a backup, or sync into a new one")]
    DamagedDefinition(String),
    #[error("cannot compress an object: {0}")]
    Compress(std::io::Error),
}

impl From<db::Error> for Error {
    fn from(error: db::Error) -> Error {
        match error {
            db::Error::Deadline(_) | db::Error::TooLarge(_) | db::Error::Statement(_) => Error::Refused(error),
            _ => Error::Db(error),
        }
    }
}

/// An open store. Clones share its connections.
#[derive(Clone)]
pub struct Store {
    db: Db,
    /// Tells this store's positions from another's.
    generation: i64,
    sql_login: Option<Arc<Location>>,
    pass: reader::Pass,
    pulse: Arc<read::Pulse>,
    catalog: Arc<catalog::Cache>,
    views: Arc<tokio::sync::Mutex<views::State>>,
}

impl Store {
    pub async fn open(location: &Location, mode: Mode) -> Result<Store, Error> {
        let db = Db::open(location, mode).await?;
        let rows: Vec<(i64,)> = db.read().await?.fetch("SELECT generation FROM kt_store", &args![]).await?;
        Ok(Store {
            db,
            sql_login: None,
            pass: reader::Pass::default(),
            pulse: Arc::default(),
            generation: rows.first().ok_or_else(|| db::Error::Damaged(location.to_string()))?.0,
            catalog: Arc::default(),
            views: Arc::default(),
        })
    }

    pub async fn size(&self) -> Result<db::Size, Error> {
        Ok(self.db.size().await?)
    }

    pub async fn close(&self) {
        self.db.close().await;
    }
}
