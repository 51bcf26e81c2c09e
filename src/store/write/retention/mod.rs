//! Retention: moving a cluster's horizon forward in short transactions, each of which leaves the store whole.

mod policy;
mod prune;
mod seal;

use tokio_util::sync::CancellationToken;

use super::ClusterWriter;
use crate::db::{Tx, args};
use crate::model::time::{DAY, Millis};
use crate::store::log::{entry_id, seq_of};
use crate::store::schema::ledger;
use crate::store::{Error, Store};
pub use policy::{Age, Policy, Size};
pub(super) use prune::drop_past_rows;

/// The limit on bytes never takes the last minute, so that readers of the change feed can keep up.
const ALWAYS_KEPT: Millis = 60_000;
/// Usage waits this long to be sealed, so that a quiet stream of pods has had time to say that it was live.
const SETTLING: Millis = 15 * 60_000;
const ENTRIES_TO_MEASURE: i64 = 20_000;
const ENTRIES_TO_DROP: i64 = 1000;

/// Roughly what dropping a log entry frees: itself, the past rows that it ended and, for a delete, the object.
/// An `added` entry holds current state, so it does not count, and no number of objects can crowd out history.
const ENTRY_BYTES: &str = "CAST(CASE WHEN op = 'added' THEN 0 ELSE 800 + coalesce(octet_length(body), 0) \
    + coalesce(octet_length(diff), 0) + CASE WHEN op = 'deleted' THEN body_bytes ELSE 0 END END AS BIGINT)";

/// It works beside the writer that it came from, and is fenced off with it.
pub struct Pruner {
    store: Store,
    name: String,
    cluster_id: i64,
    epoch: i64,
}

/// How far retention has come in a cluster. Places in the log are entries' ids.
struct Progress {
    head: i64,
    observed_at: Millis,
    horizon: i64,
    /// The entries between the horizon and this one come to `bytes`.
    measured: i64,
    bytes: i64,
    sealed_at: Millis,
}

impl ClusterWriter {
    pub fn pruner(&self) -> Pruner {
        Pruner::new(&self.store, self.name.clone(), self.cluster_id, self.epoch)
    }
}

impl Pruner {
    pub(super) fn new(store: &Store, name: String, cluster_id: i64, epoch: i64) -> Pruner {
        Pruner { store: store.clone(), name, cluster_id, epoch }
    }

    /// Seals the days that have ended, and drops what the policy does not keep. It looks at `stop` between
    /// transactions, and the next run goes on from there.
    pub async fn run(&self, policy: Policy, now: Millis, stop: &CancellationToken) -> Result<(), Error> {
        let (too_old, droppable) = (now.saturating_sub(policy.age.0), now - ALWAYS_KEPT);
        self.store.drop_actions(&self.name, too_old).await?;
        let Some(mut progress) = self.progress(too_old.max(droppable)).await? else { return Ok(()) };
        let settled = progress.observed_at - SETTLING;
        while progress.measured < progress.head && !stop.is_cancelled() {
            self.measure(&mut progress).await?;
        }
        self.seal(&mut progress, settled / DAY * DAY, stop).await?;
        while !stop.is_cancelled() {
            let mut excess = progress.bytes - policy.bytes.0;
            let mut entries = self.oldest(&progress, if excess > 0 { too_old.max(droppable) } else { too_old }).await?;
            let due = entries.iter().take_while(|entry| {
                let is_due = entry.at <= too_old || excess > 0;
                excess = excess.saturating_sub(entry.bytes);
                is_due
            });
            entries.truncate(due.count());
            let Some(last) = entries.last() else { break };
            if last.at > progress.sealed_at {
                self.seal(&mut progress, last.at.max(settled), stop).await?;
            } else {
                self.drop_entries(&mut progress, &entries).await?;
            }
        }
        Ok(())
    }

    /// None if no entry after the horizon is as old as `due`, which on a young store is all the work there is.
    async fn progress(&self, due: Millis) -> Result<Option<Progress>, Error> {
        let sql = format!(
            "SELECT c.head, c.observed_at, c.horizon_seq, coalesce(c.measured_seq, 0), coalesce(c.history_bytes, 0), {} \
             FROM kt_clusters c WHERE c.id = $1 \
             AND (SELECT e.observed_at FROM kt_log e WHERE e.id = $2 + c.horizon_seq + 1 AND e.cluster_id = c.id) <= $3",
            ledger::unsealed_from()
        );
        let id = |seq| entry_id(self.cluster_id, seq);
        let mut rows = self.store.db.read().await?.fetch(&sql, &args![self.cluster_id, id(0), due]).await?;
        Ok(rows.pop().map(|(head, observed_at, horizon, measured, bytes, sealed_at)| Progress {
            head: id(head),
            observed_at,
            horizon: id(horizon),
            measured: id(measured),
            bytes,
            sealed_at,
        }))
    }

    async fn measure(&self, progress: &mut Progress) -> Result<(), Error> {
        let last = progress.head.min(progress.measured + ENTRIES_TO_MEASURE);
        let sql = format!("SELECT CAST(sum({ENTRY_BYTES}) AS BIGINT) FROM kt_log WHERE id > $1 AND id <= $2");
        let sums: Vec<(Option<i64>,)> =
            self.store.db.read().await?.fetch(&sql, &args![progress.measured, last]).await?;
        progress.measured = last;
        progress.bytes += sums.iter().filter_map(|sum| sum.0).sum::<i64>();
        Ok(self.begin(progress).await?.commit().await?)
    }

    /// Begins a transaction that records `progress`, and holds the cluster's row.
    async fn begin(&self, progress: &Progress) -> Result<Tx, Error> {
        let mut tx = self.store.db.write().await?;
        let sql = "UPDATE kt_clusters SET horizon_seq = $3, measured_seq = $4, history_bytes = $5, sealed_at = $6 \
                   WHERE id = $1 AND epoch = $2";
        let Progress { horizon, measured, bytes, sealed_at, .. } = *progress;
        let args = args![self.cluster_id, self.epoch, seq_of(horizon), seq_of(measured), bytes, sealed_at];
        if tx.execute(sql, &args).await? == 0 { Err(Error::Fenced(self.name.clone())) } else { Ok(tx) }
    }
}
