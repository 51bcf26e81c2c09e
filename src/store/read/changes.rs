//! Pages of the log.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::compile::{Compiler, all, any};
use super::freshness::as_text;
use super::position::{Footing, Mark, Position, Since};
use super::{Freshness, Snapshot};
use crate::db::Args;
use crate::kinds::Kind;
use crate::model::Value;
use crate::model::time::Millis;
use crate::query::ChangeQuery;
use crate::store::log::{Gap, entry_id, seq_of};
use crate::store::{Error, Store, chain};

/// One read passes over at most this many entries, however few of them are wanted.
pub(super) const MAX_SCAN: i64 = 200_000;
/// A batch ends with the item that takes it past this size.
const BATCH_BYTES: i64 = 1 << 20;

/// Items in the order of their clusters' logs.
pub struct Batch<T> {
    /// Where it begins. Passing each item's mark gives the position after that item.
    pub start: Position,
    pub items: Vec<(Mark, T)>,
    /// Where the next one begins.
    pub position: Position,
    /// Whether the log went on past `position`. A batch can be empty and still have more after it.
    pub has_more: bool,
    pub freshness: Freshness,
}

#[derive(Debug, Serialize)]
pub struct LogEntry {
    pub cluster: String,
    pub seq: i64,
    #[serde(serialize_with = "as_text")]
    pub observed_at: Option<Millis>,
    /// `added`, `modified`, `deleted` or `gap`.
    pub op: String,
    pub resource: String,
    pub namespace: Option<String>,
    pub name: Option<String>,
    pub uid: Option<String>,
    pub resource_version: Option<String>,
    /// The field manager that wrote this version.
    pub manager: Option<String>,
    /// As [`crate::model::diff::between`] gives it.
    pub diff: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gap: Option<GapDetails>,
    /// The object after the change or, if it was deleted, as it last was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<Box<RawValue>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GapDetails {
    #[serde(serialize_with = "as_text")]
    pub from: Option<Millis>,
    pub reason: String,
}

/// An entry that is wanted, before it is known whether the page has room for it.
struct Candidate {
    cluster_id: i64,
    id: i64,
    at: Millis,
    bytes: i64,
}

impl Store {
    /// The entries after `since` or, for a query of the newest first, up to it.
    pub async fn changes(&self, query: &ChangeQuery, since: &Since) -> Result<Batch<LogEntry>, Error> {
        let catalog = self.catalog().await?;
        let kinds = if query.kinds.is_empty() { catalog.kinds() } else { &query.kinds };
        let kinds: Vec<&Kind> = kinds.iter().map(|kind| &**kind).collect();
        let mut snapshot = self.snapshot(&query.selection, &kinds).await?;
        if query.kinds.is_empty() {
            snapshot.keep_to_followed_streams();
        } else {
            kinds.iter().skip(1).for_each(|kind| snapshot.note_what_is_not_synced(kind));
        }
        snapshot.changes(query, since).await
    }
}

impl Snapshot {
    async fn changes(&mut self, query: &ChangeQuery, since: &Since) -> Result<Batch<LogEntry>, Error> {
        let Footing { position: start, bounds, .. } = self.footing(since).await?;
        let end = |&(horizon, head): &(i64, i64)| if query.newest_first { horizon } else { head };
        let unread: Vec<(i64, i64)> =
            bounds.iter().map(|(id, bounds)| (*id, end(bounds))).filter(|(id, end)| start.seq(*id) != *end).collect();
        let (mut position, mut candidates) = (start.clone(), Vec::new());
        for &(cluster_id, end) in &unread {
            let (from, window) = (start.seq(cluster_id), (MAX_SCAN / unread.len() as i64).max(1));
            let to = end.clamp(from - window, from + window);
            candidates.extend(self.candidates(query, cluster_id, from.min(to), from.max(to)).await?);
            position.move_to(cluster_id, to);
        }
        // Time never goes back within a cluster, so a stable sort keeps each in order.
        candidates.sort_by_key(|candidate| if query.newest_first { -candidate.at } else { candidate.at });
        let room = room_for(candidates.iter().take(query.limit).map(|candidate| candidate.bytes));
        // A position lies between two entries, and has the number of the earlier one.
        let (before, after) = if query.newest_first { (0, -1) } else { (-1, 0) };
        for left in candidates.drain(room..).rev() {
            position.move_to(left.cluster_id, seq_of(left.id) + before);
        }
        let mark =
            |taken: &Candidate| Mark { cluster_id: taken.cluster_id, seq: seq_of(taken.id) + after, partly: None };
        let entries = self.entries(&candidates, query.with_objects).await?;
        Ok(Batch {
            start,
            items: candidates.iter().map(mark).zip(entries).collect(),
            has_more: unread.iter().any(|(id, end)| position.seq(*id) != *end),
            position,
            freshness: self.freshness(),
        })
    }

    /// The condition that a row `t` of `kt_log` is selected and permitted, of one of these resources, after one
    /// sequence number and up to another. Every read of the log by position passes through here. Entries that are
    /// read only for what they do to the `rows` of a kind take the right to list that kind, and not their own.
    pub(super) fn in_log(
        &self,
        compiler: &mut Compiler,
        resources: &[Arc<str>],
        rows: Option<&Kind>,
        cluster_id: i64,
        (after, up_to): (i64, i64),
    ) -> String {
        let [after, up_to] = [after, up_to].map(|seq| compiler.args.bind(entry_id(cluster_id, seq)));
        let permitted = match rows {
            Some(kind) => self.permits_cause(compiler, kind),
            None => self.permits_entry(compiler),
        };
        let mut conditions = vec![format!("t.id > {after} AND t.id <= {up_to}"), permitted];
        if !resources.is_empty() {
            conditions.push(compiler.one_of("t.resource", &resources.iter().map(Value::from).collect::<Vec<_>>()));
        }
        let namespaces: Vec<Value> = self.selection.namespaces.iter().map(Value::from).collect();
        if !namespaces.is_empty() {
            conditions.push(any([
                compiler.one_of("t.namespace", &namespaces),
                format!("t.resource = 'namespaces' AND {}", compiler.one_of("t.name", &namespaces)),
                format!("t.op = '{}' AND t.namespace = ''", Gap::OP),
            ]));
        }
        all(conditions)
    }

    /// One more than a page can hold, which tells where the next page begins.
    async fn candidates(
        &mut self,
        query: &ChangeQuery,
        cluster_id: i64,
        after: i64,
        up_to: i64,
    ) -> Result<Vec<Candidate>, Error> {
        let mut compiler = Compiler::new(self.tx.dialect());
        let resources: Vec<Arc<str>> = query.kinds.iter().map(|kind| kind.name.clone()).collect();
        let mut conditions = vec![self.in_log(&mut compiler, &resources, None, cluster_id, (after, up_to))];
        for (column, wanted) in [("t.name", &query.names), ("t.op", &query.ops)] {
            if !wanted.is_empty() {
                conditions.push(compiler.one_of(column, &wanted.iter().map(Value::from).collect::<Vec<_>>()));
            }
        }
        let sql = format!(
            "SELECT t.id, t.observed_at, CAST(coalesce(octet_length(t.diff), 0) + {} AS BIGINT) FROM kt_log t \
             WHERE {} ORDER BY t.id {} LIMIT {}",
            if query.with_objects { "t.body_bytes" } else { "0" },
            all(conditions),
            if query.newest_first { "DESC" } else { "" },
            query.limit + 1,
        );
        let rows: Vec<(i64, Millis, i64)> = self.tx.fetch(&sql, &compiler.args).await?;
        Ok(rows.into_iter().map(|(id, at, bytes)| Candidate { cluster_id, id, at, bytes }).collect())
    }

    async fn entries(&mut self, wanted: &[Candidate], with_objects: bool) -> Result<Vec<LogEntry>, Error> {
        type Text = Option<String>;
        type Row = (i64, String, String, Text, Text, Text, Text, Text, Text);
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let (ids, mut args) = (wanted.iter().map(|entry| Value::Int(entry.id)).collect::<Vec<_>>(), Args::default());
        let sql = format!(
            "SELECT id, op, resource, NULLIF(namespace, ''), name, uid, resource_version, manager, diff \
             FROM kt_log WHERE {}",
            args.one_of(self.tx.dialect(), "id", &ids)
        );
        let rows: Vec<Row> = self.tx.fetch(&sql, &args).await?;
        let mut rows: foldhash::HashMap<i64, Row> = rows.into_iter().map(|row| (row.0, row)).collect();
        let bodies = if with_objects { chain::bodies(&mut self.tx, &ids).await? } else { Default::default() };
        let mut read = |&Candidate { cluster_id, id, at, .. }: &Candidate| {
            let (_, op, resource, namespace, name, uid, resource_version, manager, mut diff) = rows.remove(&id)?;
            let gap = diff.take_if(|_| op == Gap::OP);
            Some(LogEntry {
                cluster: self.clusters.get(&cluster_id)?.clone(),
                seq: seq_of(id),
                observed_at: Some(at),
                op,
                resource,
                namespace,
                name,
                uid,
                resource_version,
                manager,
                diff: diff.map(RawValue::from_string).transpose().ok()?,
                gap: gap.map(|details| serde_json::from_str(&details)).transpose().ok()?,
                object: bodies.get(&id).map(|body| RawValue::from_string(body.to_string())).transpose().ok()?,
            })
        };
        wanted.iter().map(|entry| read(entry).ok_or(Error::DamagedLog(seq_of(entry.id)))).collect()
    }
}

/// How many items of these sizes go into a batch. The first always does.
pub(super) fn room_for(sizes: impl Iterator<Item = i64>) -> usize {
    let mut bytes = 0;
    let fits = |size: &i64| {
        bytes += size;
        bytes - size < BATCH_BYTES
    };
    sizes.take_while(fits).count()
}
