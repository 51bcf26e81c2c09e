//! Sealing each namespace's usage, a day at a time, into totals that no longer depend on the log.

use std::collections::BTreeMap;

use tokio_util::sync::CancellationToken;

use super::{Progress, Pruner};
use crate::db::{OnConflict, args};
use crate::kinds::Row;
use crate::model::Value;
use crate::model::time::{DAY, Millis};
use crate::store::Error;
use crate::store::schema::ledger;

impl Pruner {
    /// `until` must not be after the log's last entry: what came before that can no longer change.
    pub(super) async fn seal(
        &self,
        progress: &mut Progress,
        until: Millis,
        stop: &CancellationToken,
    ) -> Result<(), Error> {
        while progress.sealed_at < until && !stop.is_cancelled() {
            let (from, day) = (progress.sealed_at, progress.sealed_at / DAY * DAY);
            progress.sealed_at = until.min(day + DAY);
            let rows = self.usage(day, from, progress.sealed_at).await?;
            let mut tx = self.begin(progress).await?;
            tx.insert(&ledger::sealed_usage(), rows, OnConflict::Replace).await?;
            tx.commit().await?;
        }
        Ok(())
    }

    /// The rows for a part of a day. They extend those of the part before, so that a day sealed in many parts, as
    /// under a tight limit on bytes, takes no more rows than one sealed whole.
    async fn usage(&self, day: Millis, from: Millis, to: Millis) -> Result<Vec<Row>, Error> {
        let mut tx = self.store.db.read().await?;
        let sql = "SELECT * FROM kt_sealed_usage WHERE cluster_id = $1 AND from_at >= $2 AND to_at = $3";
        let earlier = tx.rows(sql, &args![self.cluster_id, day, from]).await?;
        let earlier: BTreeMap<_, _> = earlier.iter().map(|row| (seam(row, TO), row)).collect();
        if let Some(settings) = tx.dialect().plan_for_reports() {
            tx.script(settings).await?;
        }
        let usage = ledger::usage_in("(SELECT $1 AS cluster_id, $2 AS from_at, $3 AS to_at)", "TRUE", tx.dialect());
        let sql = format!("SELECT * FROM {usage} u WHERE u.namespace = '' OR u.pod_total > 0");
        let mut rows = tx.rows(&sql, &args![self.cluster_id, from, to]).await?;
        for row in &mut rows {
            if let Some(before) = earlier.get(&seam(row, FROM)) {
                row[FROM] = before[FROM].clone();
                row.iter_mut().zip(*before).skip(AMOUNTS).for_each(|(own, before)| add(own, before));
            }
        }
        Ok(rows)
    }
}

// Places in a row of `ledger::sealed_usage`. The namespace and its team lie between `TO` and `AMOUNTS`.
const FROM: usize = 1;
const TO: usize = 2;
const AMOUNTS: usize = 6;

/// What two rows must share for one to continue the other: a time, a namespace, and its labels and annotations.
fn seam(row: &Row, time: usize) -> (Option<Millis>, Vec<Option<String>>) {
    (row[time].int(), row[TO + 1..AMOUNTS].iter().map(|cell| cell.text().map(String::from)).collect())
}

fn add(sum: &mut Value, amount: &Value) {
    match (sum, amount) {
        (Value::Int(sum), Value::Int(amount)) => *sum += amount,
        (Value::Real(sum), Value::Real(amount)) => *sum += amount,
        _ => {}
    }
}
