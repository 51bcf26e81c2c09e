//! Runs tasks side by side: one at a time in each lane of a namespace, each after the pause that its failures earn.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, Semaphore};
use tokio::task::{JoinError, JoinSet};

use super::board::Lane;
use super::converge::{Success, converge};
use super::site::Site;
use crate::store::write::Task;

/// How many first attempts a lane runs at once. Retries have as many turns again, and so cannot crowd those out.
const TURNS: usize = 16;
/// Gathers a burst of changes into one pass, and slows a fight with another controller.
const SETTLE: Duration = Duration::from_millis(200);
const FIRST_BACKOFF: Duration = Duration::from_secs(1);
const MAX_BACKOFF: Duration = Duration::from_secs(300);

type Key = (Lane, String);

pub struct Attempts {
    site: Arc<Site>,
    running: JoinSet<(Key, Result<Success, String>)>,
    slots: BTreeMap<Key, Slot>,
    /// By lane, and whether they are for retries.
    turns: BTreeMap<(Lane, bool), Arc<Semaphore>>,
}

#[derive(Default)]
struct Slot {
    hurry: Arc<Notify>,
    is_stale: bool,
}

pub struct Ended {
    pub lane: Lane,
    pub name: String,
    pub outcome: Result<Success, String>,
    /// Whether it was asked for again in the meantime.
    pub is_stale: bool,
}

pub fn backoff(failures: i64) -> Duration {
    let ceiling = FIRST_BACKOFF * (1 << (failures - 1).clamp(0, 16));
    ceiling.min(MAX_BACKOFF).mul_f64(0.5 + fastrand::f64() / 2.0)
}

impl Attempts {
    pub fn new(site: Arc<Site>) -> Attempts {
        Attempts { site, running: JoinSet::new(), slots: BTreeMap::new(), turns: BTreeMap::new() }
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    /// Where the lane is busy, news may have mended the objects' failure, so that attempt is hurried instead.
    pub fn start(&mut self, lane: Lane, name: String, task: &Task, pause: Duration) {
        let key = (lane, name);
        if let Some(slot) = self.slots.get_mut(&key) {
            if lane == Lane::Objects {
                slot.is_stale = true;
                slot.hurry.notify_one();
            }
            return;
        }
        let hurry = self.slots.entry(key.clone()).or_default().hurry.clone();
        let turns = self.turns.entry((lane, task.attempts > 0)).or_insert_with(|| Semaphore::new(TURNS).into()).clone();
        let (site, task) = (self.site.clone(), task.clone());
        self.running.spawn(async move {
            let _ = tokio::time::timeout(pause, hurry.notified()).await;
            tokio::time::sleep(SETTLE).await;
            let _turn = turns.acquire().await;
            let outcome = match lane {
                Lane::Objects => converge(&site, &key.1).await,
                Lane::Events => announce(&site, &key.1, &task).await,
            };
            (key, outcome)
        });
    }

    /// Waits for an attempt to end, and returns all that have. It can be cancelled.
    pub async fn ended(&mut self) -> Result<Vec<Ended>, JoinError> {
        let (mut next, mut ended) = (self.running.join_next().await, Vec::new());
        while let Some((key, outcome)) = next.transpose()? {
            let is_stale = self.slots.remove(&key).is_some_and(|slot| slot.is_stale);
            ended.push(Ended { lane: key.0, name: key.1, outcome, is_stale });
            next = self.running.try_join_next();
        }
        Ok(ended)
    }
}

async fn announce(site: &Site, name: &str, event: &Task) -> Result<Success, String> {
    let sent = match &site.setup.webhook {
        Some(webhook) if !site.setup.settings.dry_run => webhook.send(site.cluster.name(), event).await,
        _ => Ok(()),
    };
    site.record(name, "send", format!("{}/{name}", event.name), sent).await.map(|()| Success::Done)
}
