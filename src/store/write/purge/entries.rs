//! Rewriting a cluster's log entries with their bodies redacted again.
//!
//! It goes from the newest entry to the oldest, since a body is packed against earlier ones: those are then still as
//! they were. Before the horizon, retention leaves the entries that an object's baseline is packed against. They hold
//! older values, so here the baseline is packed whole and they are deleted.

use std::sync::Arc;

use foldhash::HashMap;

use super::Redact;
use crate::db::{Tx, args};
use crate::kinds::Catalog;
use crate::model::{Json, Value, diff};
use crate::store::log::{entry_id, runs_by_size, seq_of};
use crate::store::{Error, chain, codec, projection};

/// How many entries are sized up at a time.
const STEP: usize = 1000;

struct Entry {
    id: i64,
    resource: String,
    depth: i64,
    /// The object's entry before this one, unless this one adds the object or is its baseline.
    previous: Option<i64>,
    is_baseline: bool,
}

/// A body, redacted again.
struct Body {
    text: Arc<str>,
    has_changed: bool,
}

/// Returns the number of entries in which more was masked.
pub(super) async fn rewrite(
    tx: &mut Tx,
    cluster_id: i64,
    catalog: &Catalog,
    redact: Redact<'_>,
    mut report: impl FnMut(u64, u64),
) -> Result<u64, Error> {
    let sql = "SELECT horizon_seq, head FROM kt_clusters WHERE id = $1";
    let (horizon, head): (i64, i64) = tx.fetch(sql, &args![cluster_id]).await?.pop().unwrap_or_default();
    let (mut next, mut masked) = (entry_id(cluster_id, head), 0);
    loop {
        let sql = format!(
            "SELECT id, body_bytes FROM kt_log WHERE id > $1 AND id <= $2 AND cluster_id = $3 \
             AND object_id IS NOT NULL ORDER BY id DESC LIMIT {STEP}"
        );
        let sized: Vec<(i64, i64)> = tx.fetch(&sql, &args![entry_id(cluster_id, 0), next, cluster_id]).await?;
        let Some((oldest, _)) = sized.last() else { return Ok(masked) };
        for ids in runs_by_size(&sized) {
            let (entries, superseded) = classify(tx, cluster_id, &ids, entry_id(cluster_id, horizon)).await?;
            let bodies = redacted_bodies(tx, &entries, catalog, redact).await?;
            for entry in &entries {
                masked += u64::from(store_again(tx, cluster_id, entry, &bodies).await?);
            }
            projection::delete(tx, "kt_log", cluster_id, &superseded, "TRUE").await?;
        }
        next = oldest - 1;
        report((head - seq_of(next)) as u64, head as u64);
    }
}

/// Of a run of ids, newest first: the entries that stay, and the ids of those that a baseline supersedes.
async fn classify(
    tx: &mut Tx,
    cluster_id: i64,
    ids: &[Value],
    horizon: i64,
) -> Result<(Vec<Entry>, Vec<Value>), Error> {
    // The index on `object_id` leaves out the `added` entry, whose id is the object's own.
    let others = "SELECT o.id FROM kt_log o WHERE o.object_id = e.object_id AND o.op <> 'added' AND o.cluster_id = $4";
    let sql = format!(
        "SELECT e.id, e.resource, e.depth, \
         CASE WHEN e.op <> 'added' THEN coalesce(({others} AND o.id < e.id ORDER BY o.id DESC LIMIT 1), e.object_id) END, \
         ({others} AND o.id > e.id AND o.id <= $3 LIMIT 1) \
         FROM kt_log e WHERE e.id BETWEEN $1 AND $2 AND e.cluster_id = $4 AND e.object_id IS NOT NULL"
    );
    let args = args![ids.last().cloned(), ids.first().cloned(), horizon, cluster_id];
    type Id = Option<i64>;
    let rows: Vec<(i64, String, i64, Id, Id)> = tx.fetch(&sql, &args).await?;
    let (mut entries, mut superseded) = (Vec::new(), Vec::new());
    for (id, resource, depth, previous, successor) in rows {
        let is_baseline = id <= horizon && previous.is_some();
        match successor {
            Some(_) => superseded.push(id.into()),
            None => {
                entries.push(Entry { id, resource, depth, previous: previous.filter(|_| !is_baseline), is_baseline })
            }
        }
    }
    Ok((entries, superseded))
}

/// The bodies of these entries and of those before them, by id.
async fn redacted_bodies(
    tx: &mut Tx,
    entries: &[Entry],
    catalog: &Catalog,
    redact: Redact<'_>,
) -> Result<HashMap<i64, Body>, Error> {
    let ids = |entry: &Entry| entry.previous.into_iter().chain([entry.id]);
    let resources: HashMap<i64, &str> =
        entries.iter().flat_map(|entry| ids(entry).map(|id| (id, &*entry.resource))).collect();
    let stored = chain::bodies(tx, &resources.keys().copied().map(Value::Int).collect::<Vec<_>>()).await?;
    let redacted = |id: i64, resource: &str| {
        let (kind, old) = (catalog.get(resource)?, stored.get(&id)?);
        let (mut object, mut text) = (Json::parse(old).ok()?, String::new());
        redact(&kind.resource, &mut object);
        object.write_to(&mut text);
        Some(Body { has_changed: *text != **old, text: text.into() })
    };
    resources.iter().map(|(&id, name)| Ok((id, redacted(id, name).ok_or(Error::DamagedLog(seq_of(id)))?))).collect()
}

/// Writes an entry again if that changes it. Returns whether more of its body is masked now.
async fn store_again(tx: &mut Tx, cluster_id: i64, entry: &Entry, bodies: &HashMap<i64, Body>) -> Result<bool, Error> {
    let damaged = || Error::DamagedLog(seq_of(entry.id));
    let (body, previous) = (bodies.get(&entry.id).ok_or_else(damaged)?, entry.previous.and_then(|id| bodies.get(&id)));
    if !(entry.is_baseline || body.has_changed || previous.is_some_and(|previous| previous.has_changed)) {
        return Ok(false);
    }
    let parse = |text| Json::parse(text).map_err(|_| damaged());
    let diff = match previous {
        Some(previous) => Some(diff::between(&parse(&previous.text)?, &parse(&body.text)?)),
        None => entry.is_baseline.then(|| "[]".into()),
    };
    let depth = if entry.is_baseline { 0 } else { entry.depth };
    let base = previous.filter(|_| depth > 0).map(|previous| &*previous.text);
    let packed = Value::Blob(codec::pack(&body.text, base).map_err(Error::Compress)?);
    let sql = "UPDATE kt_log SET depth = $3, body_bytes = $4, diff = $5, body = $6 WHERE id = $1 AND cluster_id = $2";
    tx.execute(sql, &args![entry.id, cluster_id, depth, body.text.len(), diff, packed]).await?;
    Ok(body.has_changed)
}
