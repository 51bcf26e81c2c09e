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
        Commons {
            store: store.clone(),
            seat: store.seat(),
            settings: settings.into(),
            monitor: Monitor::default(),
            budget: queue::Budget::default(),
            turns_to_list: Turns::default(),
            turns_to_write: Semaphore::new(if store.dialect() == Dialect::Sqlite { 1 } else { POSTGRES_TURNS }),
            waiting: AtomicU32::new(0),
        }
    }

    /// Turns go in the order of asking, so a cluster waits for at most one transaction of each other one.
    pub async fn turn_to_write(&self) -> Option<SemaphorePermit<'_>> {
        self.waiting.fetch_add(1, Relaxed);
        let _waiting = Waiting(&self.waiting);
        self.turns_to_write.acquire().await.ok()
    }

    /// Whether a turn may take another batch. While others wait it waits for none, and is the shorter the more they are.
    pub fn may_go_on(&self, started: Instant, has_a_full_batch: bool) -> bool {
        let waiting = self.waiting.load(Relaxed);
        (waiting == 0 || has_a_full_batch) && started.elapsed() < LIST_TRANSACTION / (1 + waiting)
    }
}
