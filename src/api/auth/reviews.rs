//! What clusters have said of their callers' tokens. It is kept briefly, and renewed while it is still in use.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::future::BoxFuture;
use tokio::sync::OwnedMutexGuard;
use tokio::time::{Instant, timeout};

use crate::store::Rights;

/// Rights that are older than this are still used, while the cluster is asked again.
const RENEW_AFTER: Duration = Duration::from_secs(8);
/// Rights that are older than this are not used. Both count from when the cluster was asked.
const MAX_AGE: Duration = Duration::from_secs(20);
const DEADLINE: Duration = Duration::from_secs(15);
/// How long a refusal stands.
const PAUSE: Duration = Duration::from_secs(1);
const MAX_TOKENS: usize = 1024;

/// Asks clusters about their own tokens.
pub trait Reviewer: Send + Sync + 'static {
    /// The names of those that it can ask.
    fn clusters(&self) -> Vec<String>;

    /// The token must go to no cluster but this one.
    fn review<'a>(&'a self, cluster: &'a str, token: &'a str) -> BoxFuture<'a, Result<Rights, Refusal>>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// There is no such cluster, or it does not know the token.
    Unknown,
    /// It cannot be asked, or trusted. The cause is for the log, since the caller may be a stranger.
    Unavailable,
}

type Verdict = Result<Arc<Rights>, Refusal>;

pub struct Reviews {
    reviewer: Arc<dyn Reviewer>,
    /// By cluster and the token's digest.
    slots: Mutex<HashMap<(String, String), Arc<Slot>>>,
}

#[derive(Default)]
struct Slot {
    known: Mutex<Option<Known>>,
    /// Held while the cluster is being asked.
    turn: Arc<tokio::sync::Mutex<()>>,
}

#[derive(Clone)]
struct Known {
    verdict: Verdict,
    renew_at: Instant,
    ends_at: Instant,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Slot {
    fn valid(&self) -> Option<Known> {
        lock(&self.known).clone().filter(|known| Instant::now() < known.ends_at)
    }

    /// A cluster that does not answer takes nothing away before its time.
    fn settle(&self, asked_at: Instant, verdict: Verdict) -> Verdict {
        let soon = Instant::now() + PAUSE;
        let known = match (&verdict, self.valid()) {
            (Ok(_), _) => Known { verdict, renew_at: asked_at + RENEW_AFTER, ends_at: asked_at + MAX_AGE },
            (Err(Refusal::Unavailable), Some(earlier)) => Known { renew_at: soon, ..earlier },
            (Err(_), _) => Known { verdict, renew_at: soon, ends_at: soon },
        };
        lock(&self.known).insert(known).verdict.clone()
    }
}

impl Reviews {
    pub fn new(reviewer: impl Reviewer) -> Reviews {
        Reviews { reviewer: Arc::new(reviewer), slots: Mutex::default() }
    }

    pub fn only_cluster(&self) -> Option<String> {
        <[String; 1]>::try_from(self.reviewer.clusters()).ok().map(|[only]| only)
    }

    pub async fn rights(&self, cluster: &str, token: &str, digest: String) -> Verdict {
        let slot = self.slot((cluster.into(), digest));
        // It runs on if its caller leaves.
        let ask = |turn: OwnedMutexGuard<()>| {
            let (reviewer, slot, cluster, token) =
                (self.reviewer.clone(), slot.clone(), cluster.to_owned(), token.to_owned());
            tokio::spawn(async move {
                let (_turn, asked_at) = (turn, Instant::now());
                let verdict = timeout(DEADLINE, reviewer.review(&cluster, &token)).await.unwrap_or_else(|_| {
                    tracing::warn!("cluster {cluster}: the review of a token took more than {DEADLINE:?}");
                    Err(Refusal::Unavailable)
                });
                slot.settle(asked_at, verdict.map(Arc::new))
            })
        };
        if let Some(known) = slot.valid() {
            if Instant::now() >= known.renew_at {
                slot.turn.clone().try_lock_owned().map(ask).ok();
            }
            return known.verdict;
        }
        let turn = slot.turn.clone().lock_owned().await;
        match slot.valid() {
            Some(known) => known.verdict,
            None => ask(turn).await.unwrap_or(Err(Refusal::Unavailable)),
        }
    }

    /// When there is no room, refusals go first, so that a flood of bad tokens pushes out no good one.
    fn slot(&self, key: (String, String)) -> Arc<Slot> {
        let mut slots = lock(&self.slots);
        if slots.len() >= MAX_TOKENS && !slots.contains_key(&key) {
            let worth = |slot: &Slot| slot.valid().filter(|known| known.verdict.is_ok()).map(|known| known.ends_at);
            let least = slots.iter().min_by_key(|(_, slot)| worth(slot)).map(|(key, _)| key.clone());
            least.and_then(|key| slots.remove(&key));
        }
        slots.entry(key).or_default().clone()
    }
}
