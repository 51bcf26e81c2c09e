//! Which times the history can answer for, and where it has holes.

use std::collections::BTreeMap;

use crate::db::{Args, args};
use crate::kinds::Kind;
use crate::model::Value;
use crate::model::time::{self, Millis};
use crate::query::{Invalid, Period, check_past, digest};
use crate::store::Error;
use crate::store::log::{SEQ_BITS, seq_of};
use crate::store::read::freshness::{Gap, Past};
use crate::store::read::{Snapshot, StreamStatus};

/// An answer names at most this many of the gaps that the log records, the latest.
const MAX_GAPS: usize = 1000;

/// Where a cluster's history begins.
pub(super) struct Beginning {
    pub horizon_seq: i64,
    horizon_at: Millis,
    /// The horizon, or the end of the first complete sync if that is later. None with neither.
    pub at: Option<Millis>,
    revision: i64,
}

impl Snapshot {
    /// Moves the snapshot to a past time.
    pub(in crate::store::read) async fn go_back(&mut self, at: Millis, kind: Option<&Kind>) -> Result<(), Error> {
        check_past("at", at, time::now())?;
        self.require_history("at", Period { from: at, to: at }, kind).await
    }

    /// Like [`Snapshot::cover`], but clusters whose history begins later are left out, since a part of their objects
    /// would pass for all. If that leaves none, the period is refused.
    pub(super) async fn require_history(
        &mut self,
        parameter: &str,
        period: Period,
        kind: Option<&Kind>,
    ) -> Result<(), Error> {
        let beginnings = self.cover(period, kind).await?;
        let late: BTreeMap<i64, Millis> = beginnings
            .iter()
            .filter_map(|(id, begins)| Some((*id, begins.at.filter(|at| *at > period.from)?)))
            .collect();
        let Some(earliest) = late.values().min() else { return Ok(()) };
        if beginnings.values().filter_map(|begins| begins.at).all(|at| at > period.from) {
            let [asked, earliest] = [period.from, *earliest].map(time::format_millis);
            let cause = format!("{asked} is before the history begins; the earliest time is {earliest}");
            return Err(Invalid::new(parameter, cause).into());
        }
        self.clusters.retain(|id, _| !late.contains_key(id));
        self.selection.clusters = self.clusters.values().cloned().collect();
        Ok(())
    }

    /// Makes the snapshot's freshness, position and version those of an answer about a period.
    pub(super) async fn cover(
        &mut self,
        period: Period,
        kind: Option<&Kind>,
    ) -> Result<BTreeMap<i64, Beginning>, Error> {
        let beginnings = self.beginnings(kind).await?;
        let mut gaps = self.recorded_gaps(period).await?;
        for (id, begins) in &beginnings {
            let own = self.streams.iter().filter(|stream| Some(&stream.cluster) == self.clusters.get(id));
            gaps.extend(own.flat_map(|stream| open_ends(stream, begins.horizon_at, period)));
        }
        let heads = self.last_entries_at(period.to).await?;
        self.position.heads = heads.iter().map(|(cluster_id, id)| (*cluster_id, seq_of(*id))).collect();
        self.position.observed_at = period.to;
        // The past does not change, so neither does this as the log grows or the horizon nears.
        let state = beginnings.values().map(|begins| (begins.revision, begins.at.filter(|at| *at > period.from)));
        self.version = digest((&self.position, &self.clusters, state.collect::<Vec<_>>(), &gaps));
        self.past = Some(Past { at: period.to, gaps });
        Ok(beginnings)
    }

    /// For each selected cluster, by id: of one kind, or of whichever began first.
    pub(super) async fn beginnings(&mut self, kind: Option<&Kind>) -> Result<BTreeMap<i64, Beginning>, Error> {
        let sql = "SELECT id, horizon_seq, horizon_at, revision FROM kt_clusters";
        let rows: Vec<(i64, i64, Millis, i64)> = self.tx.fetch(sql, &args![]).await?;
        let beginning = |(id, horizon_seq, horizon_at, revision)| {
            let cluster = self.clusters.get(&id)?;
            let is_own = |stream: &&StreamStatus| {
                stream.cluster == *cluster && kind.is_none_or(|kind| *kind.name == stream.resource)
            };
            let synced = self.streams.iter().filter(is_own).filter_map(|stream| stream.first_synced_at).min();
            let at = synced.max((horizon_seq > 0).then_some(horizon_at));
            Some((id, Beginning { horizon_seq, horizon_at, at, revision }))
        };
        Ok(rows.into_iter().filter_map(beginning).collect())
    }

    async fn recorded_gaps(&mut self, period: Period) -> Result<Vec<Gap>, Error> {
        let mut args = Args::default();
        let mut resources: Vec<Value> = self.streams.iter().map(|stream| (&stream.resource).into()).collect();
        resources.dedup();
        let clusters: Vec<Value> = self.clusters.keys().copied().map(Value::Int).collect();
        let sql = format!(
            "SELECT cluster_id, resource, NULLIF(namespace, ''), from_at, to_at, reason FROM kt_gaps \
             WHERE {} AND to_at > {} AND from_at < {} AND {} ORDER BY to_at DESC, id DESC LIMIT {MAX_GAPS}",
            args.one_of(self.tx.dialect(), "resource", &resources),
            args.bind(period.from),
            args.bind(period.to),
            args.one_of(self.tx.dialect(), "cluster_id", &clusters),
        );
        let rows: Vec<(i64, String, Option<String>, _, _, String)> = self.tx.fetch(&sql, &args).await?;
        let gaps = rows.into_iter().filter_map(|(id, resource, namespace, from, to, reason)| {
            let key = (self.clusters.get(&id)?, &resource, &namespace);
            let stream = self.streams.iter().find(|own| (&own.cluster, &own.resource, &own.namespace) == key)?;
            Some(Gap::of(stream, &reason, from, to))
        });
        Ok(gaps.collect())
    }

    /// For each selected cluster, the id of its last entry at a time, or its horizon if that is later.
    /// Times have no index, but never go back along the log, so this is a binary search.
    pub(super) async fn last_entries_at(&mut self, at: Millis) -> Result<BTreeMap<i64, i64>, Error> {
        let clusters: Vec<Value> = self.clusters.keys().copied().map(Value::Int).collect();
        // Citus recurses only within one cluster.
        let at_once = if self.tx.is_on_citus() { 1 } else { usize::MAX };
        let mut entries = BTreeMap::new();
        for clusters in clusters.chunks(at_once) {
            entries.extend(self.search_logs(clusters, at).await?);
        }
        Ok(entries)
    }

    async fn search_logs(&mut self, clusters: &[Value], at: Millis) -> Result<Vec<(i64, i64)>, Error> {
        let mut args = args![at];
        let own = if let [only] = clusters { args.bind(only.clone()) } else { "s.cluster_id".into() };
        let clusters = args.one_of(self.tx.dialect(), "id", clusters);
        let middle = "(low + high + 1) / 2";
        let is_early =
            format!("(SELECT e.observed_at FROM kt_log e WHERE e.id = {middle} AND e.cluster_id = {own}) <= $1");
        let sql = format!(
            "WITH RECURSIVE s(cluster_id, low, high) AS (\
             SELECT id, (id << {SEQ_BITS}) + horizon_seq, (id << {SEQ_BITS}) + head FROM kt_clusters WHERE {clusters} \
             UNION ALL SELECT cluster_id, CASE WHEN {is_early} THEN {middle} ELSE low END, \
             CASE WHEN {is_early} THEN high ELSE {middle} - 1 END FROM s WHERE low < high) \
             SELECT cluster_id, low FROM s WHERE low >= high"
        );
        Ok(self.tx.fetch(&sql, &args).await?)
    }
}

/// The parts of a period that lie before a stream's history, or after it.
fn open_ends(stream: &StreamStatus, horizon_at: Millis, period: Period) -> Vec<Gap> {
    let Some(first) = stream.first_synced_at else {
        return Vec::from_iter((!stream.is_current()).then(|| Gap::of(stream, "never_synced", None, None)));
    };
    let begins = first.max(horizon_at);
    let before = (period.from < begins).then(|| Gap::of(stream, "before_history", None, Some(begins)));
    let is_behind = !stream.is_current() && stream.synced_at < Some(period.to);
    before.into_iter().chain(is_behind.then(|| Gap::of(stream, "after_last_sync", stream.synced_at, None))).collect()
}
