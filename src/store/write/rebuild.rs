//! Recreating every projected table from the log, in one transaction, through the same projection as live sync.

use std::sync::Arc;

use foldhash::HashMap;
use serde::Deserialize;

use super::Observation;
use crate::db::{Args, Tx, args};
use crate::kinds::{Catalog, Kind};
use crate::model::Value;
use crate::store::log::{Change, Gap, Op, ids_of, runs_by_size, seq_of};
use crate::store::{Error, Store, codec, projection, schema};

/// How many entries are sized up at a time.
const STEP: usize = 1000;

/// An entry's id, time, op, object, depth, resource, namespace, differences and packed body.
type Entry = (i64, i64, String, Option<i64>, Option<i64>, String, String, Option<String>, Option<Vec<u8>>);
type Bodies = HashMap<i64, Arc<str>>;

impl Store {
    /// Returns the number of entries replayed. `report` is told how many are done, and of how many.
    pub async fn rebuild(&self, mut report: impl FnMut(u64, u64)) -> Result<u64, Error> {
        let catalog = self.catalog().await?;
        let mut tx = self.db.write().await?;
        // Holding the clusters' rows makes their workers wait.
        let lock = "UPDATE kt_clusters SET revision = revision + 1 RETURNING id, head";
        let clusters: Vec<(i64, i64)> = tx.fetch(lock, &args![]).await?;
        let total = clusters.iter().map(|(_, head)| *head as u64).sum();
        let deletes: Vec<String> =
            schema::projected().iter().map(|shape| format!("DELETE FROM {};", shape.name)).collect();
        tx.script(&deletes.concat()).await?;
        let mut done = 0;
        for (cluster_id, _) in clusters {
            let (mut after, last) = ids_of(cluster_id).into_inner();
            let sizes =
                format!("SELECT id, body_bytes FROM kt_log WHERE id > $1 AND id <= $2 ORDER BY id LIMIT {STEP}");
            while let sized @ [.., (newest, _)] = &tx.fetch::<(i64, i64)>(&sizes, &args![after, last]).await?[..] {
                for ids in runs_by_size(sized) {
                    replay(&mut tx, &catalog, cluster_id, &ids).await?;
                }
                (after, done) = (*newest, done + sized.len() as u64);
                report(done, total);
            }
        }
        tx.commit().await?;
        Ok(done)
    }
}

async fn replay(tx: &mut Tx, catalog: &Catalog, cluster_id: i64, ids: &[Value]) -> Result<(), Error> {
    let sql = "SELECT id, observed_at, op, object_id, depth, resource, namespace, CASE WHEN body IS NULL THEN diff END, body \
               FROM kt_log WHERE id BETWEEN $1 AND $2 ORDER BY id";
    let entries: Vec<Entry> = tx.fetch(sql, &args![ids.first().cloned(), ids.last().cloned()]).await?;
    let mut bodies = stored_bodies(tx, &entries).await?;
    let (mut changes, mut gaps) = (Vec::with_capacity(entries.len()), Vec::new());
    for entry in entries {
        let damaged = Error::DamagedLog(seq_of(entry.0));
        if entry.2 == Gap::OP {
            gaps.push(read_gap(entry).ok_or(damaged)?);
        } else {
            let change = catalog.find(&entry.5).and_then(|kind| read_change(entry, kind, &mut bodies));
            changes.push(change.ok_or(damaged)?);
        }
    }
    drop(bodies);
    projection::project_gaps(tx, cluster_id, &gaps).await?;
    projection::project(tx, cluster_id, changes).await
}

/// The bodies that earlier entries left for the objects of these ones.
async fn stored_bodies(tx: &mut Tx, entries: &[Entry]) -> Result<Bodies, Error> {
    let ids: Vec<Value> =
        entries.iter().filter_map(|entry| entry.3.filter(|object_id| *object_id != entry.0)).map(Value::Int).collect();
    let mut args = Args::default();
    let sql = format!("SELECT id, body FROM kt_objects WHERE {}", args.one_of(tx.dialect(), "id", &ids));
    Ok(tx.fetch(&sql, &args).await?.into_iter().collect())
}

fn read_change(
    (id, at, op, object_id, depth, .., packed): Entry,
    kind: &Arc<Kind>,
    bodies: &mut Bodies,
) -> Option<Change> {
    let (op, object_id, depth) = (Op::from_name(&op)?, object_id?, depth?);
    let previous = bodies.remove(&object_id);
    let base = if depth == 0 { None } else { Some(previous.as_deref()?) };
    let body: Arc<str> = codec::unpack(&packed?, base).ok()?.into();
    bodies.insert(object_id, body.clone());
    Some(Change {
        id,
        at,
        op,
        object_id,
        is_first: previous.is_none(),
        depth,
        object: Observation::from_stored(kind, body)?,
    })
}

fn read_gap((id, to, .., resource, namespace, details, _): Entry) -> Option<Gap> {
    #[derive(Deserialize)]
    struct Details {
        from: i64,
        reason: String,
    }
    let Details { from, reason } = serde_json::from_str(&details?).ok()?;
    Some(Gap { id, resource: resource.into(), namespace: namespace.into(), from, to, reason })
}
