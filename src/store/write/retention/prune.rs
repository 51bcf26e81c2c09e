//! Moving the horizon past some entries, and deleting all that no time after it needs.

use std::collections::{BTreeMap, BTreeSet};

use super::{ENTRIES_TO_DROP, ENTRY_BYTES, Progress, Pruner};
use crate::db::{Args, Tx, args};
use crate::model::Value;
use crate::model::time::Millis;
use crate::store::log::{Op, seq_of};
use crate::store::schema::{self, ledger};
use crate::store::{Error, projection};

pub(super) struct Entry {
    id: i64,
    pub at: Millis,
    pub bytes: i64,
    /// None for a gap.
    object_id: Option<i64>,
    /// The object's entries before this one are not needed once the horizon has passed.
    keeps_from: Option<i64>,
    /// Its namespace, if it is about a pod.
    pod_in: Option<String>,
}

impl Pruner {
    /// The first entries after the horizon, none of them later than `until`.
    pub(super) async fn oldest(&self, progress: &Progress, until: Millis) -> Result<Vec<Entry>, Error> {
        let sql = format!(
            "SELECT id, observed_at, {ENTRY_BYTES}, object_id, op, depth, CASE WHEN resource = 'pods' THEN namespace END \
             FROM kt_log WHERE id > $1 AND id <= $2 AND observed_at <= $3 ORDER BY id"
        );
        let args = args![progress.horizon, progress.measured.min(progress.horizon + ENTRIES_TO_DROP), until];
        let rows: Vec<(i64, _, _, _, String, Option<i64>, _)> = self.store.db.read().await?.fetch(&sql, &args).await?;
        let entries = rows.into_iter().map(|(id, at, bytes, object_id, op, depth, pod_in)| {
            let keeps_from = match (Op::from_name(&op), depth) {
                (Some(Op::Deleted), _) => Some(id + 1),
                (Some(Op::Modified), Some(0)) => Some(id),
                _ => None,
            };
            Entry { id, at, bytes, object_id, keeps_from, pod_in }
        });
        Ok(entries.collect())
    }

    pub(super) async fn drop_entries(&self, progress: &mut Progress, entries: &[Entry]) -> Result<(), Error> {
        let Some(last) = entries.last() else { return Ok(()) };
        progress.horizon = last.id;
        progress.bytes -= entries.iter().map(|entry| entry.bytes).sum::<i64>();
        let (mut tx, cluster_id) = (self.begin(progress).await?, self.cluster_id);
        tx.execute("UPDATE kt_clusters SET horizon_at = $2 WHERE id = $1", &args![cluster_id, last.at]).await?;

        let gaps = entries.iter().filter(|entry| entry.object_id.is_none());
        let mut ids: Vec<Value> = gaps.map(|gap| gap.id.into()).collect();
        projection::delete(&mut tx, "kt_gaps", cluster_id, &ids, "TRUE").await?;
        ids.extend(superseded(&mut tx, entries, last.id).await?);
        projection::delete(&mut tx, "kt_log", cluster_id, &ids, "TRUE").await?;
        drop_past_rows(&mut tx, cluster_id).await?;

        let in_force = ledger::in_force("r.since_at", "$1", "$2", "$3");
        let sql = format!("DELETE FROM kt_requests WHERE namespace = $2 AND cluster_id = $1 AND since_at < {in_force}");
        for namespace in entries.iter().filter_map(|entry| entry.pod_in.as_deref()).chain([""]).collect::<BTreeSet<_>>()
        {
            tx.execute(&sql, &args![cluster_id, namespace, last.at]).await?;
        }
        forget_empty_namespaces(&mut tx, cluster_id, seq_of(last.id)).await?;
        Ok(tx.commit().await?)
    }
}

/// The ids of all entries of objects that these ones delete, and of those before a whole body among these.
async fn superseded(tx: &mut Tx, entries: &[Entry], last: i64) -> Result<Vec<Value>, Error> {
    let kept: BTreeMap<i64, i64> = entries.iter().filter_map(|entry| entry.object_id.zip(entry.keeps_from)).collect();
    // An object's id is that of its `added` entry, which the index on `object_id` leaves out.
    let mut ids: Vec<Value> = kept.keys().copied().map(Value::Int).collect();
    let mut args = Args::default();
    let (objects, last) = (args.one_of(tx.dialect(), "object_id", &ids), args.bind(last));
    let sql = format!("SELECT id, object_id FROM kt_log WHERE {objects} AND op <> 'added' AND id <= {last}");
    let later: Vec<(i64, i64)> = tx.fetch(&sql, &args).await?;
    ids.extend(later.into_iter().filter(|(id, object)| Some(id) < kept.get(object)).map(|(id, _)| Value::Int(id)));
    Ok(ids)
}

/// Deletes the versions of rows that ended before the horizon. Replaying the objects' baselines makes some again.
pub async fn drop_past_rows(tx: &mut Tx, cluster_id: i64) -> Result<(), Error> {
    let horizon = "SELECT horizon_at FROM kt_clusters WHERE id = $1";
    for shape in schema::projected().iter().filter(|shape| shape.columns.iter().any(|(name, _)| *name == "until_at")) {
        let sql = format!("DELETE FROM {} WHERE until_at <= ({horizon}) AND cluster_id = $1", shape.name);
        tx.execute(&sql, &args![cluster_id]).await?;
    }
    Ok(())
}

/// Short-lived namespaces would otherwise leave rows behind for ever.
async fn forget_empty_namespaces(tx: &mut Tx, cluster_id: i64, horizon_seq: i64) -> Result<(), Error> {
    let sql = "DELETE FROM kt_versions WHERE resource = 'pods' AND namespace <> '' AND cluster_id = $1 AND seq <= $2 \
               AND (SELECT 1 FROM kt_objects o WHERE o.resource = 'pods' AND o.namespace = kt_versions.namespace \
               AND o.cluster_id = $1 LIMIT 1) IS NULL RETURNING namespace";
    let empty: Vec<(String,)> = tx.fetch(sql, &args![cluster_id, horizon_seq]).await?;
    for (namespace,) in &empty {
        let sql = "DELETE FROM kt_requests WHERE namespace = $2 AND cluster_id = $1";
        tx.execute(sql, &args![cluster_id, namespace]).await?;
    }
    if !empty.is_empty() {
        // ETags are made of these versions, and must not return to an earlier value.
        tx.execute("UPDATE kt_clusters SET revision = revision + 1 WHERE id = $1", &args![cluster_id]).await?;
    }
    Ok(())
}
