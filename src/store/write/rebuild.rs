//! Recreating projected tables from the log, in one transaction, through the same projection as live sync.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use serde::Deserialize;

use super::Observation;
use crate::db::{Args, Tx, args};
use crate::kinds::{Catalog, Kind};
use crate::model::Value;
use crate::store::log::{Change, Gap, Op, ids_of, runs_by_size, seq_of};
use crate::store::{Error, Store, catalog, codec, projection, schema};

/// How many entries are sized up at a time.
const STEP: usize = 1000;

const ENTRY_COLUMNS: &str =
    "id, observed_at, op, object_id, depth, resource, namespace, CASE WHEN body IS NULL THEN diff END, body";
/// A row of [`ENTRY_COLUMNS`].
type Entry = (i64, i64, String, Option<i64>, Option<i64>, String, String, Option<String>, Option<Vec<u8>>);
type Bodies = HashMap<i64, Arc<str>>;

impl Store {
    /// Returns the number of entries replayed. `report` is told how many are done, and of how many.
    pub async fn rebuild(&self, report: impl FnMut(u64, u64)) -> Result<u64, Error> {
        let mut tx = self.db.write().await?;
        let done = project_again(&mut tx, report).await?;
        tx.commit().await?;
        Ok(done)
    }
}

/// Like [`Store::rebuild`], in the caller's transaction.
pub(super) async fn project_again(tx: &mut Tx, mut report: impl FnMut(u64, u64)) -> Result<u64, Error> {
    // A cluster that was added meanwhile would lose its rows and not be replayed. Adding one takes this row.
    tx.execute("UPDATE kt_store SET last_cluster_id = last_cluster_id", &args![]).await?;
    // Holding the clusters' rows makes their workers wait.
    let lock = "UPDATE kt_clusters SET revision = revision + 1 RETURNING id, head";
    let clusters: Vec<(i64, i64)> = tx.fetch(lock, &args![]).await?;
    let total = clusters.iter().map(|(_, head)| *head as u64).sum();
    let deletes: Vec<String> = schema::projected().iter().map(|shape| format!("DELETE FROM {};", shape.name)).collect();
    tx.script(&deletes.concat()).await?;
    let mut done = 0;
    for (cluster_id, _) in clusters {
        let catalog = Catalog::of_cluster(&catalog::definitions(tx, cluster_id).await?);
        let count = |entries| {
            done += entries;
            report(done, total);
        };
        replay_log(tx, &catalog, cluster_id, None, count).await?;
    }
    Ok(done)
}

/// Recreates the rows of some of a cluster's resources, whose definitions have changed.
pub(super) async fn backfill(tx: &mut Tx, cluster_id: i64, resources: &[String]) -> Result<(), Error> {
    let mut args = args![cluster_id];
    let names: Vec<Value> = resources.iter().map(Value::from).collect();
    let sql = format!(
        "SELECT resource FROM kt_versions WHERE {} AND namespace = '' AND cluster_id = $1",
        args.one_of(tx.dialect(), "resource", &names)
    );
    let logged: Vec<(String,)> = tx.fetch(&sql, &args).await?;
    let mut names: BTreeSet<&str> = logged.iter().map(|(name,)| name.as_str()).collect();
    if names.is_empty() {
        return Ok(());
    }
    // The rows of pods depend on these owners too, so neither can be replayed without the other.
    let entwined = || projection::INTERMEDIATE_OWNERS.into_iter().chain(["pods"]);
    if entwined().any(|name| names.contains(name)) {
        names.extend(entwined());
    }
    let catalog = Catalog::of_cluster(&catalog::definitions(tx, cluster_id).await?);
    for kind in names.iter().filter_map(|name| catalog.get(name)) {
        for shape in schema::projected_from(kind) {
            let mut args = args![cluster_id];
            let mut sql = format!("DELETE FROM {} WHERE cluster_id = $1", shape.name);
            if schema::is_shared(&shape, kind) {
                sql += &format!(" AND resource = {}", args.bind(&kind.name));
            }
            tx.execute(&sql, &args).await?;
        }
    }
    tx.execute("UPDATE kt_clusters SET revision = revision + 1 WHERE id = $1", &args![cluster_id]).await?;
    let names: Vec<Value> = names.into_iter().map(Value::from).collect();
    replay_log(tx, &catalog, cluster_id, Some(&names), |_| {}).await
}

/// Projects a cluster's whole log, or `only` the changes to some resources. `count` is told of each step's entries.
async fn replay_log(
    tx: &mut Tx,
    catalog: &Catalog,
    cluster_id: i64,
    only: Option<&[Value]>,
    mut count: impl FnMut(u64),
) -> Result<(), Error> {
    let dialect = tx.dialect();
    let between = |first: Option<&Value>, last: Option<&Value>| {
        let mut args = args![first.cloned(), last.cloned()];
        let narrowed =
            only.map(|names| format!(" AND {} AND op <> '{}'", args.one_of(dialect, "resource", names), Gap::OP));
        (format!("FROM kt_log WHERE id BETWEEN $1 AND $2{} ORDER BY id", narrowed.unwrap_or_default()), args)
    };
    let (mut next, last) = ids_of(cluster_id).into_inner();
    let mut run = Run::default();
    loop {
        let (source, args) = between(Some(&next.into()), Some(&last.into()));
        let sized: Vec<(i64, i64)> = tx.fetch(&format!("SELECT id, body_bytes {source} LIMIT {STEP}"), &args).await?;
        let Some((newest, _)) = sized.last() else { break };
        for ids in runs_by_size(&sized) {
            let (source, args) = between(ids.first(), ids.last());
            let entries: Vec<Entry> = tx.fetch(&format!("SELECT {ENTRY_COLUMNS} {source}"), &args).await?;
            // Each run is unpacked on another thread while the one before it is projected.
            let bodies = earlier_bodies(tx, &entries, &run).await?;
            let kinds = entries.iter().map(|entry| catalog.get(&entry.5).cloned()).collect();
            let unpacking = tokio::task::spawn_blocking(move || Run::unpack(entries, kinds, bodies));
            run.project(tx, cluster_id).await?;
            run = unpacking.await.map_err(|_| Error::DamagedLog(seq_of(next)))??;
        }
        next = newest + 1;
        count(sized.len() as u64);
    }
    run.project(tx, cluster_id).await?;
    super::retention::drop_past_rows(tx, cluster_id).await
}

/// Consecutive entries, ready to be projected.
#[derive(Default)]
struct Run {
    changes: Vec<Change>,
    gaps: Vec<Gap>,
    /// The latest body of each of their objects.
    bodies: Bodies,
}

impl Run {
    /// `kinds` has each entry's kind, and `bodies` what earlier entries left for their objects.
    fn unpack(entries: Vec<Entry>, kinds: Vec<Option<Arc<Kind>>>, bodies: Bodies) -> Result<Run, Error> {
        let mut run = Run { bodies, ..Run::default() };
        for (entry, kind) in entries.into_iter().zip(kinds) {
            let damaged = Error::DamagedLog(seq_of(entry.0));
            if entry.2 == Gap::OP {
                run.gaps.push(read_gap(entry).ok_or(damaged)?);
            } else {
                run.changes.push(kind.and_then(|kind| read_change(entry, &kind, &mut run.bodies)).ok_or(damaged)?);
            }
        }
        Ok(run)
    }

    async fn project(self, tx: &mut Tx, cluster_id: i64) -> Result<(), Error> {
        projection::project_gaps(tx, cluster_id, &self.gaps).await?;
        projection::project(tx, cluster_id, self.changes).await
    }
}

/// The bodies that earlier entries left for the objects of these ones, whether stored or still `pending`.
async fn earlier_bodies(tx: &mut Tx, entries: &[Entry], pending: &Run) -> Result<Bodies, Error> {
    let ids = || entries.iter().filter_map(|entry| entry.3.filter(|object_id| *object_id != entry.0));
    let mut args = Args::default();
    let stored = args.one_of(tx.dialect(), "id", &ids().map(Value::Int).collect::<Vec<_>>());
    let stored = tx.fetch(&format!("SELECT id, body FROM kt_objects WHERE {stored}"), &args).await?;
    Ok(stored.into_iter().chain(ids().filter_map(|id| Some((id, pending.bodies.get(&id)?.clone())))).collect())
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
