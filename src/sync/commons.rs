//! What the clusters of one process share, and how each gets its turn at it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, SemaphorePermit};

use super::{Monitor, Settings, queue};
use crate::cluster::Turns;
use crate::store::write::Seat;
use crate::store::{Dialect, Store};

/// Fewer than the pool has connections, so that claims, retention and reactors find one too.
const POSTGRES_TURNS: usize = 6;
/// While lists flow, a transaction takes further batches for this long, since each commit rewrites index pages.
const LIST_TRANSACTION: Duration = Duration::from_millis(700);

pub struct Commons {
    pub store: Store,
    pub seat: Seat,
    pub settings: Arc<Settings>,
    pub monitor: Monitor,
    pub budget: queue::Budget,
    pub turns_to_list: Turns,
    turns_to_write: Semaphore,
    /// Clusters with a backlog wait here first, so that however many there are, a quiet one waits for few of them.
    backlogs: Semaphore,
    /// How many clusters wait for a turn to write.
    waiting: AtomicU32,
}

struct Waiting<'a>(&'a AtomicU32);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Commons {
    pub fn new(store: &Store, settings: Settings) -> Commons {
        let turns = if store.dialect() == Dialect::Sqlite { 1 } else { POSTGRES_TURNS };
        Commons {
            store: store.clone(),
            seat: store.seat(),
            settings: settings.into(),
            monitor: Monitor::default(),
            budget: queue::Budget::default(),
            turns_to_list: Turns::default(),
            turns_to_write: Semaphore::new(turns),
            backlogs: Semaphore::new((turns - 1).max(1)),
            waiting: AtomicU32::new(0),
        }
    }

    /// Turns go in the order of asking, so a cluster waits for at most one transaction of each other one.
    pub async fn turn_to_write(&self) -> Option<SemaphorePermit<'_>> {
        self.counted(&self.turns_to_write).await
    }

    pub async fn turn_for_a_backlog(&self) -> [Option<SemaphorePermit<'_>>; 2] {
        let place = self.counted(&self.backlogs).await;
        [self.turn_to_write().await, place]
    }

    async fn counted<'a>(&self, line: &'a Semaphore) -> Option<SemaphorePermit<'a>> {
        self.waiting.fetch_add(1, Relaxed);
        let _waiting = Waiting(&self.waiting);
        line.acquire().await.ok()
    }

    /// Whether a turn may take another batch. While others wait it waits for none, and is the shorter the more they are.
    pub fn may_go_on(&self, started: Instant, has_a_full_batch: bool) -> bool {
        let waiting = self.waiting.load(Relaxed);
        (waiting == 0 || has_a_full_batch) && started.elapsed() < LIST_TRANSACTION / (1 + waiting)
    }
}

#[cfg(test)]
mod tests {
    use futures::poll;

    use super::*;
    use crate::store::Mode;

    #[tokio::test]
    async fn a_quiet_cluster_writes_before_the_backlogs_that_wait() {
        let folder = tempfile::tempdir().unwrap();
        let location = folder.path().join("store.db").display().to_string().parse().unwrap();
        let commons = Commons::new(&Store::open(&location, Mode::Create).await.unwrap(), Settings::default());
        let writing = commons.turn_for_a_backlog().await;
        let (mut backlog, mut quiet) = (Box::pin(commons.turn_for_a_backlog()), Box::pin(commons.turn_to_write()));
        assert!(poll!(&mut backlog).is_pending() && poll!(&mut quiet).is_pending());
        drop(writing);
        assert!(poll!(&mut backlog).is_pending());
        drop(quiet.await);
        assert!(backlog.await.iter().all(Option::is_some));
    }
}
