//! Purging: the one change to the log other than appending and retention. Entries keep their ids and times.

mod entries;
mod usage;

use tokio_util::sync::CancellationToken;

use super::retention::{Policy, Pruner};
use super::{clusters, rebuild};
use crate::db::args;
use crate::kinds::Catalog;
use crate::model::time::Millis;
use crate::model::{Json, Resource};
use crate::store::{Error, Store, catalog, schema};

/// Masks values in an object of a resource. Doing so twice must change nothing more.
pub type Redact<'a> = &'a (dyn Fn(&Resource, &mut Json) + Sync);

impl Store {
    /// Drops the history `before` a time, redacts all that is left, and then has the database write its files anew.
    /// Returns the number of log entries in which more was masked. If it is interrupted, run it again.
    ///
    /// `report` is told what is being done, how many entries are done, and of how many.
    pub async fn purge(
        &self,
        before: Option<Millis>,
        redact: Redact<'_>,
        mut report: impl FnMut(&str, u64, u64),
    ) -> Result<u64, Error> {
        if let Some(before) = before {
            self.drop_history(before).await?;
        }
        let (mut tx, mut masked) = (self.db.write().await?, 0);
        let mut seized = Vec::new();
        for name in clusters::names(&mut tx).await? {
            seized.push(clusters::seize_idle(&mut tx, &name).await?.id);
        }
        for cluster_id in seized {
            let catalog = Catalog::of_cluster(&catalog::definitions(&mut tx, cluster_id).await?);
            let report = |done, total| report("redacting", done, total);
            masked += entries::rewrite(&mut tx, cluster_id, &catalog, redact, report).await?;
            usage::rewrite(&mut tx, cluster_id, &catalog, redact).await?;
        }
        // The entries have other sizes now, so retention measures them again.
        let sql = "UPDATE kt_clusters SET measured_seq = horizon_seq, history_bytes = 0 WHERE measured_seq IS NOT NULL";
        tx.execute(sql, &args![]).await?;
        rebuild::project_again(&mut tx, |done, total| report("rebuilding", done, total)).await?;
        tx.commit().await?;
        report("compacting", 0, 0);
        self.db.compact(&schema::tables()).await?;
        Ok(masked)
    }

    async fn drop_history(&self, before: Millis) -> Result<(), Error> {
        let (mut tx, mut pruners) = (self.db.write().await?, Vec::new());
        for name in clusters::names(&mut tx).await? {
            let cluster = clusters::seize_idle(&mut tx, &name).await?;
            pruners.push(Pruner::new(self, name, cluster.id, cluster.epoch));
        }
        tx.commit().await?;
        for pruner in pruners {
            pruner.run(Policy::KEEP_NOTHING, before - 1, &CancellationToken::new()).await?;
        }
        Ok(())
    }
}
