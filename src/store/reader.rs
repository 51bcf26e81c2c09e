//! The store as one caller may read it. It is all that a route gets, so no route can go around the caller's rights.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use futures::future::BoxFuture;

use super::read::report::ReportQuery;
use super::read::usage::Reading;
use super::read::{Batch, Followed, Follower, LogEntry, Since, Snapshot, Status};
use super::{Action, Error, Rights, Store};
use crate::kinds::{Catalog, Kind};
use crate::model::time::Millis;
use crate::query::{ChangeQuery, Invalid, ListQuery, Selection};

const CONFIRM_EVERY: Duration = Duration::from_secs(1);

/// Tells whether a caller still has the rights that it was admitted with, or else why not.
pub type Confirm = Box<dyn Fn() -> BoxFuture<'static, Result<(), String>> + Send + Sync>;

/// Whom a store is read for. By default that is its owner.
#[derive(Clone, Default)]
pub(super) struct Pass {
    /// None for the admin.
    pub rights: Option<Arc<Rights>>,
    /// With the time at which it last agreed.
    confirm: Option<Arc<(Confirm, Mutex<Instant>)>>,
}

impl Pass {
    /// Each snapshot begins with this, so a watch or an export does not outlive the rights that it began with.
    pub async fn confirm(&self) -> Result<(), Error> {
        let Some((confirm, confirmed_at)) = self.confirm.as_deref() else { return Ok(()) };
        let confirmed_at = || confirmed_at.lock().unwrap_or_else(PoisonError::into_inner);
        if confirmed_at().elapsed() > CONFIRM_EVERY {
            confirm().await.map_err(|cause| Error::Forbidden(Invalid::new("token", cause)))?;
            *confirmed_at() = Instant::now();
        }
        Ok(())
    }
}

#[derive(Clone)]
pub struct Reader(Store);

impl Store {
    /// For a caller with these rights or, given none, for the admin.
    pub fn reader(&self, rights: Option<Arc<Rights>>, confirm: Option<Confirm>) -> Reader {
        let confirm = confirm.map(|confirm| Arc::new((confirm, Mutex::new(Instant::now()))));
        Reader(Store { pass: Pass { rights, confirm }, ..self.clone() })
    }
}

impl Reader {
    /// None for the admin.
    pub fn rights(&self) -> Option<&Rights> {
        self.0.pass.rights.as_deref()
    }

    /// The whole store, which only the admin has.
    pub fn whole(&self) -> Result<&Store, Error> {
        match self.rights() {
            None => Ok(&self.0),
            Some(_) => Err(Error::Forbidden(Invalid::new("token", "this route is for the admin token alone"))),
        }
    }

    /// The built-in kinds, and the others that the caller may list somewhere.
    pub async fn catalog(&self) -> Result<Arc<Catalog>, Error> {
        self.0.catalog().await
    }

    pub async fn snapshot(&self, selection: &Selection, kinds: &[&Kind]) -> Result<Snapshot, Error> {
        self.0.snapshot(selection, kinds).await
    }

    pub async fn snapshot_for(&self, query: &ListQuery, others: &[&Kind]) -> Result<Snapshot, Error> {
        self.0.snapshot_for(query, others).await
    }

    pub async fn snapshot_for_report(&self, query: &mut ReportQuery) -> Result<Snapshot, Error> {
        self.0.snapshot_for_report(query).await
    }

    pub async fn read_usage(&self, selection: &Selection, now: Millis) -> Result<Reading, Error> {
        self.0.read_usage(selection, now).await
    }

    pub async fn changes(&self, query: &ChangeQuery, since: &Since) -> Result<Batch<LogEntry>, Error> {
        self.0.changes(query, since).await
    }

    pub fn follow<Q: Followed>(&self, query: Q, since: Since) -> Follower<Q> {
        self.0.follow(query, since)
    }

    pub async fn status(&self) -> Result<Status, Error> {
        if self.rights().is_some() { self.0.permitted_status().await } else { self.0.status().await }
    }

    pub async fn record_action(&self, action: Action<'_>) -> Result<(), Error> {
        self.0.record_action(action).await
    }
}
