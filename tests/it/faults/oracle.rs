//! What must hold of a store after any fault.

use std::collections::{BTreeMap, BTreeSet};

use super::churn::Write;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::tables::Tables;

struct Entry {
    seq: u64,
    observed_at: u64,
    op: String,
    resource: String,
    uid: String,
    version: u64,
    /// Whether it is a gap in which changes may have been lost.
    is_loss: bool,
}

pub struct Log(Vec<Entry>);

impl Log {
    /// Reads the log of the only cluster, and checks its order.
    pub async fn read(tables: &Tables<'_>) -> Log {
        let query = "SELECT l.id - (l.cluster_id << 40), l.observed_at, l.op, l.resource, l.uid, l.resource_version, \
                     g.reason FROM kt_log l LEFT JOIN kt_gaps g ON g.id = l.id AND g.cluster_id = l.cluster_id \
                     ORDER BY l.id";
        let entry = |line: String| {
            let [seq, observed_at, op, resource, uid, version, reason] = line.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            Entry {
                seq: seq.parse().unwrap(),
                observed_at: observed_at.parse().unwrap(),
                op: op.into(),
                resource: resource.into(),
                uid: uid.into(),
                version: version.parse().unwrap_or(0),
                is_loss: op == "gap" && reason != "delayed",
            }
        };
        let log = Log(tables.lines(query).await.into_iter().map(entry).collect());
        for (before, entry) in log.0.iter().zip(&log.0[1..]) {
            assert_eq!(entry.seq, before.seq + 1, "the sequence has a hole");
            assert!(entry.observed_at >= before.observed_at, "time goes back at entry {}", entry.seq);
        }
        log.assert_each_life_is_in_order();
        log
    }

    pub fn head(&self) -> u64 {
        self.0.len() as u64
    }

    /// An object is added once, then changes to ever later versions, and is deleted once. So nothing is logged twice.
    fn assert_each_life_is_in_order(&self) {
        let mut latest: BTreeMap<&str, &Entry> = BTreeMap::new();
        for entry in self.0.iter().filter(|entry| entry.op != "gap") {
            let is_in_order = match (latest.insert(&entry.uid, entry), entry.op.as_str()) {
                (None, op) => op == "added",
                (Some(before), _) if before.op == "deleted" => false,
                (Some(before), "modified") => entry.version > before.version,
                // A deletion that a list found has the last known version.
                (Some(before), op) => op == "deleted" && entry.version >= before.version,
            };
            assert!(is_in_order, "entry {} cannot follow those before it: {} {}", entry.seq, entry.op, entry.uid);
        }
    }

    /// The writes that it lacks. They were made after entry `since`, and each must lie inside a gap recorded after
    /// that: one whose list was taken later than the write, so that no change after the gap is older.
    pub fn lost<'w>(&self, writes: &'w [Write], since: u64) -> Vec<&'w Write> {
        let recent = &self.0[since as usize..];
        let changes = || recent.iter().filter(|entry| matches!(entry.op.as_str(), "added" | "modified"));
        let logged: BTreeSet<u64> = changes().map(|entry| entry.version).collect();
        let lost: Vec<&Write> = writes.iter().filter(|write| !logged.contains(&write.version)).collect();
        for write in &lost {
            let is_own = |entry: &&Entry| entry.resource == write.resource;
            let is_covered = recent.iter().filter(is_own).any(|gap| {
                let mut later = changes().filter(is_own).filter(|entry| entry.seq > gap.seq);
                gap.is_loss && later.all(|entry| entry.version > write.version)
            });
            assert!(is_covered, "{write:?} is neither in the log nor inside a gap");
        }
        lost
    }
}

/// A SQLite file has one writer, so there it is a copy that is rebuilt, and the worker runs on.
pub async fn assert_rebuild_changes_nothing(database: &Database, tables: &Tables<'_>) {
    let (live, copy) = (tables.dump().await, Database::sqlite().await);
    if !database.is_postgres() {
        tables.execute(&format!("VACUUM INTO '{}'", copy.url())).await;
    }
    let rebuilt = if database.is_postgres() { database } else { &copy };
    Kubetables::new(rebuilt).ok(&["rebuild"]).await;
    Tables::of(rebuilt).await.assert_equal(&live, "after a rebuild").await;
}
