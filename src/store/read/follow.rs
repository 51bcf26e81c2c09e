//! Following the log from a position, for as long as one likes.
//!
//! ```no_run
//! # use kubetables::{query::ChangeQuery, store::{Error, Store, read::Since}};
//! # async fn react(store: Store, saved: &str) -> Result<(), Error> {
//! let mut follower = store.follow(ChangeQuery::default(), Since::Position(saved.parse()?));
//! loop {
//!     let batch = follower.next().await?;
//!     for (_, entry) in &batch.items {
//!         println!("{} {}", entry.op, entry.resource);
//!     }
//!     println!("resume from {}", batch.position);
//! }
//! # }
//! ```

use std::sync::Arc;
use std::time::Duration;

use super::changes::{Batch, LogEntry};
use super::position::Since;
use super::pulse::Listener;
use super::steps::causes;
use super::watch::ListEvent;
use crate::query::{ChangeQuery, ListQuery, Selection};
use crate::store::{Error, Store};

/// With no entries to wake it, a follower still reads this often, since freshness changes without any.
const QUIET: Duration = Duration::from_secs(2);

/// A question whose answer goes on as the log does.
pub trait Followed: Send + Sync {
    type Item: Send;

    fn selection(&self) -> &Selection;

    /// The resources whose entries matter to it; none for all.
    fn resources(&self) -> Vec<Arc<str>>;

    fn read(&self, store: &Store, since: &Since) -> impl Future<Output = Result<Batch<Self::Item>, Error>> + Send;
}

/// It holds no transaction and no items between calls, so it may be as slow as it likes.
pub struct Follower<Q> {
    store: Store,
    query: Q,
    since: Since,
    listener: Arc<Listener>,
    is_caught_up: bool,
}

impl Store {
    /// Follows the log's entries, for a [`ChangeQuery`], or the answer to a [`ListQuery`].
    pub fn follow<Q: Followed>(&self, query: Q, since: Since) -> Follower<Q> {
        let listener = self.pulse.listen(&self.db, query.resources(), query.selection().namespaces.clone());
        Follower { store: self.clone(), query, since, listener, is_caught_up: false }
    }
}

impl<Q: Followed> Follower<Q> {
    /// The next batch. The first comes at once; after that it waits for news, but for two seconds at most, so a batch
    /// may be empty. If it fails or is cancelled, the next call starts from the same place.
    pub async fn next(&mut self) -> Result<Batch<Q::Item>, Error> {
        if self.is_caught_up {
            let _ = tokio::time::timeout(QUIET, self.listener.woken.notified()).await;
            self.is_caught_up = false;
        }
        // This can take a while, in which no other follower should have to wait.
        self.store.pass.confirm().await?;
        let _turn = self.store.pulse.turns.acquire().await;
        let batch = self.query.read(&self.store, &self.since).await?;
        (self.since, self.is_caught_up) = (Since::Position(batch.position.clone()), !batch.has_more);
        Ok(batch)
    }
}

impl Followed for ChangeQuery {
    type Item = LogEntry;

    fn selection(&self) -> &Selection {
        &self.selection
    }

    fn resources(&self) -> Vec<Arc<str>> {
        self.kinds.iter().map(|kind| kind.name.clone()).collect()
    }

    async fn read(&self, store: &Store, since: &Since) -> Result<Batch<LogEntry>, Error> {
        store.changes(self, since).await
    }
}

impl Followed for ListQuery {
    type Item = ListEvent;

    fn selection(&self) -> &Selection {
        &self.selection
    }

    fn resources(&self) -> Vec<Arc<str>> {
        causes(&self.kind)
    }

    async fn read(&self, store: &Store, since: &Since) -> Result<Batch<ListEvent>, Error> {
        store.snapshot(&self.selection, &[&self.kind]).await?.list_events(self, since).await
    }
}
