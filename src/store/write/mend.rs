//! Noticing that a resource's tables were edited by hand, and making them again from the log.
//!
//! New entries build on the stored objects, so this comes first: a second `added` could never be replayed.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::record::{Key, Sighting, Stored, key};
use super::{Observation, Stream, Transaction, rebuild};
use crate::db::{Args, args};
use crate::model::Value;
use crate::model::stream::Arrival;
use crate::store::Error;

/// The grounds for doubting one stream's tables.
struct Doubt<'a> {
    stream: &'a Stream,
    edited_bodies: i64,
    may_lack_objects: bool,
    /// Objects that an audit found unchanged, by id.
    unchanged: BTreeMap<i64, &'a Observation>,
}

impl Transaction<'_> {
    /// Looks into whatever is odd about these sightings, given what is `stored`. Returns whether it mended anything.
    pub(super) async fn mend_for(
        &mut self,
        sightings: &[Sighting],
        stored: &HashMap<Key, Stored>,
    ) -> Result<bool, Error> {
        let (mut doubts, mut new) = (BTreeMap::new(), HashSet::default());
        for Sighting { stream, arrival, object, .. } in sightings {
            // A list has counted its stream's objects at its start, and a first one has nothing to look up.
            if *arrival == Arrival::Listed && stored.is_empty() {
                continue;
            }
            let doubt = || Doubt { stream, edited_bodies: 0, may_lack_objects: false, unchanged: BTreeMap::new() };
            match stored.get(&key(object)) {
                Some(found) if !found.is_intact => doubts.entry(stream.key()).or_insert_with(doubt).edited_bodies += 1,
                Some(found) if *arrival == Arrival::Audited && found.body == object.body => {
                    doubts.entry(stream.key()).or_insert_with(doubt).unchanged.insert(found.id, object);
                }
                Some(_) => {}
                None if *arrival == Arrival::Listed => {}
                None => {
                    let should_be_stored =
                        new.insert(key(object)) && matches!(arrival, Arrival::Modified | Arrival::Deleted);
                    if should_be_stored || !self.progress(stream).is_counted {
                        doubts.entry(stream.key()).or_insert_with(doubt).may_lack_objects = true;
                    }
                }
            }
        }
        let mut has_mended = false;
        for Doubt { stream, edited_bodies, may_lack_objects, unchanged } in doubts.into_values() {
            let missing = if may_lack_objects { self.miscount(stream).await? } else { 0 };
            let damaged = edited_bodies + missing + self.wrong_rows(stream, &unchanged).await?;
            has_mended |= self.mend(stream, damaged).await?;
        }
        Ok(has_mended)
    }

    pub(super) async fn mend_if_miscounted(&mut self, stream: &Stream) -> Result<bool, Error> {
        let damaged = self.miscount(stream).await?;
        self.mend(stream, damaged).await
    }

    /// Projects the resource again if any of its objects are `damaged`, and returns whether it did.
    pub(super) async fn mend(&mut self, stream: &Stream, damaged: i64) -> Result<bool, Error> {
        if damaged == 0 {
            return Ok(false);
        }
        tracing::warn!(cluster = self.writer.name, %stream, "its tables were edited; making them again from the log");
        Box::pin(rebuild::backfill(&mut self.tx, self.writer.cluster_id, &[stream.kind.name.to_string()])).await?;
        let progress = self.progress(stream);
        progress.drift += damaged;
        if let Some(audit) = progress.audit() {
            audit.is_mended = true;
        }
        Ok(true)
    }

    /// By how many the stored objects differ from the totals, which are kept apart from them.
    async fn miscount(&mut self, stream: &Stream) -> Result<i64, Error> {
        self.progress(stream).is_counted = true;
        let namespace = if stream.kind.resource.namespaced { stream.namespace.clone() } else { Arc::default() };
        let mut args = Args::default();
        let own = Stream { kind: stream.kind.clone(), namespace }.holds(self.writer.cluster_id, &mut args);
        let sql = format!(
            "SELECT (SELECT count(*) FROM kt_objects o WHERE {own}), \
             (SELECT CAST(coalesce(sum(o.n), 0) AS BIGINT) FROM kt_totals o WHERE {own})"
        );
        let counts: Vec<(i64, i64)> = self.tx.fetch(&sql, &args).await?;
        Ok(counts.first().map_or(0, |(objects, total)| (objects - total).abs()))
    }

    async fn wrong_rows(&mut self, stream: &Stream, objects: &BTreeMap<i64, &Observation>) -> Result<i64, Error> {
        if objects.is_empty() || self.progress(stream).audit().is_none_or(|audit| audit.is_mended) {
            return Ok(0);
        }
        let (dialect, table) = (self.tx.dialect(), format!("kt_{}", stream.kind.layout.table.name));
        let rows = dialect.look_up(&table, "t", "t.id = CAST(k.value AS BIGINT) AND t.cluster_id = $2");
        let sql = format!("SELECT t.* FROM {} {rows}", dialect.json_elements("$1", "k"));
        let ids = Value::json(&objects.keys().collect::<Vec<_>>());
        let rows = self.tx.rows(&sql, &args![ids, self.writer.cluster_id]).await?;
        let is_right = |row: &&Vec<Value>| {
            row.first().and_then(|id| objects.get(&id.int()?)).is_some_and(|object| object.has_row(row))
        };
        Ok(objects.len().abs_diff(rows.iter().filter(is_right).count()) as i64)
    }
}
