//! A place in the log of each cluster. To its readers it is opaque.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use super::Snapshot;
use crate::db::{self, Args, args};
use crate::model::Value;
use crate::model::time::Millis;
use crate::query::{Extent, Invalid};
use crate::store::Error;
use crate::store::log::entry_id;

const PARAMETER: &str = "position";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) generation: i64,
    /// The last sequence number seen, by cluster id.
    pub(super) heads: BTreeMap<i64, i64>,
    /// Where the next entry changes the rows of several objects, the id of the last one seen, by cluster id.
    pub(super) partly: BTreeMap<i64, i64>,
    /// No entry up to it was observed later. After a restore, the entries that take the same numbers are.
    pub(super) observed_at: Millis,
}

/// What a position moves by when its reader has dealt with one item.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub(super) cluster_id: i64,
    pub(super) seq: i64,
    /// An object that the entry after `seq` changes.
    pub(super) partly: Option<i64>,
}

/// Where reading begins.
#[derive(Clone, Debug)]
pub enum Since {
    /// At the oldest entry that is kept.
    Horizon,
    Now,
    Position(Position),
}

/// Where a reader stands, checked against a snapshot.
pub(super) struct Footing {
    pub position: Position,
    /// For each selected cluster, the sequence numbers of its horizon and its head.
    pub bounds: BTreeMap<i64, (i64, i64)>,
    /// Whether the reader's position named a cluster that has been removed since, or no longer matches the selector.
    pub lost_cluster: bool,
}

impl Position {
    pub(super) fn new(generation: i64) -> Position {
        Position { generation, heads: BTreeMap::new(), partly: BTreeMap::new(), observed_at: 0 }
    }

    pub fn pass(&mut self, Mark { cluster_id, seq, partly }: Mark) {
        self.heads.insert(cluster_id, seq);
        self.partly.remove(&cluster_id);
        self.partly.extend(partly.map(|object_id| (cluster_id, object_id)));
    }

    pub(super) fn move_to(&mut self, cluster_id: i64, seq: i64) {
        self.pass(Mark { cluster_id, seq, partly: None });
    }

    /// A cluster that the position does not name was added after it.
    pub(super) fn seq(&self, cluster_id: i64) -> i64 {
        self.heads.get(&cluster_id).copied().unwrap_or(0)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = serde_json::to_vec(&(self.generation, &self.heads, &self.partly, self.observed_at))
            .map_err(|_| fmt::Error)?;
        f.write_str(&BASE64_URL_SAFE_NO_PAD.encode(json))
    }
}

impl FromStr for Position {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Position, Invalid> {
        let parts = BASE64_URL_SAFE_NO_PAD.decode(text).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let position =
            parts.map(|(generation, heads, partly, observed_at)| Position { generation, heads, partly, observed_at });
        position.filter(|position| position.heads.values().all(|seq| *seq >= 0)).ok_or_else(|| {
            Invalid::new(PARAMETER, "it is not a position that a list, a page of changes or a watch gave")
        })
    }
}

/// The error for a position that was good once.
pub(super) fn gone(cause: &str) -> Error {
    Error::Gone(Invalid::new(PARAMETER, format!("{cause}; list again, and go on from that list's position")))
}

impl Snapshot {
    pub(super) async fn footing(&mut self, since: &Since) -> Result<Footing, Error> {
        let all: Vec<(i64, i64, i64)> =
            self.tx.fetch("SELECT id, horizon_seq, head FROM kt_clusters", &args![]).await?;
        let mut bounds: BTreeMap<i64, (i64, i64)> =
            all.into_iter().map(|(id, horizon, head)| (id, (horizon, head))).collect();
        let mut position = if let Since::Position(given) = since { given } else { self.position() }.clone();
        if position.generation != self.position().generation {
            return Err(gone("it belongs to another store"));
        }
        if matches!(since, Since::Position(_)) {
            self.check_lineage(&position, &bounds).await?;
            position.observed_at = position.observed_at.max(self.position.observed_at);
        }
        let named = position.heads.len();
        let is_by_labels = self.selection.cluster_selector.is_some();
        position
            .heads
            .retain(|id, _| if is_by_labels { self.clusters.contains_key(id) } else { bounds.contains_key(id) });
        bounds.retain(|id, _| self.clusters.contains_key(id));
        for ((id, &(horizon, _)), name) in bounds.iter().zip(self.clusters.values()) {
            if matches!(since, Since::Horizon) {
                position.move_to(*id, horizon);
            } else if position.seq(*id) < horizon {
                return Err(gone(&format!("the changes of cluster {name} after it are no longer kept")));
            }
        }
        Ok(Footing { lost_cluster: position.heads.len() < named, position, bounds })
    }

    /// Refuses a position that this log has not passed: because it was restored, or is a replica's and lags.
    async fn check_lineage(&mut self, position: &Position, bounds: &BTreeMap<i64, (i64, i64)>) -> Result<(), Error> {
        let selected = position.heads.iter().filter(|(id, _)| self.clusters.contains_key(id));
        let (mut is_ahead, mut last_seen) = (false, Vec::new());
        for (id, seq, head) in selected.filter_map(|(id, seq)| Some((*id, *seq, bounds.get(id)?.1))) {
            is_ahead |= seq > head;
            last_seen.push(Value::Int(entry_id(id, seq.min(head))));
        }
        // A cluster that is not here has been removed, or has not been added yet.
        if let Some(id) = position.heads.keys().rfind(|id| !bounds.contains_key(id)) {
            let sql = "SELECT last_cluster_id FROM kt_store WHERE last_cluster_id >= $1";
            is_ahead |= self.tx.fetch::<(i64,)>(sql, &args![*id]).await?.is_empty();
        }
        if self.position.observed_at > position.observed_at {
            let mut args = Args::default();
            let sql =
                format!("SELECT observed_at FROM kt_log WHERE {}", args.one_of(self.tx.dialect(), "id", &last_seen));
            let times: Vec<(Millis,)> = self.tx.fetch(&sql, &args).await?;
            if times.iter().any(|(at,)| *at > position.observed_at) {
                return Err(gone("the store has been restored to a time before it"));
            }
        }
        match is_ahead {
            false => Ok(()),
            true if self.tx.is_on_standby().await? => Err(db::Error::Behind.into()),
            true => Err(gone("it is ahead of the log, as after a restore")),
        }
    }

    /// How far the logs had come, for a cursor. A past time does not depend on that.
    pub(super) fn extent(&self) -> Extent {
        match self.past {
            Some(_) => Extent::default(),
            None => Extent { entries: self.position.heads.values().sum(), observed_at: self.position.observed_at },
        }
    }

    /// A page that is older than the one before it would lack changes that no watch from the first page repeats.
    pub(super) async fn check_extent(&mut self, earlier: Extent) -> Result<(), Error> {
        let extent = self.extent();
        if extent.entries >= earlier.entries {
            Ok(())
        } else if extent.observed_at <= earlier.observed_at && self.tx.is_on_standby().await? {
            Err(db::Error::Behind.into())
        } else {
            let cause = "the store has been restored or has lost a cluster since; leave it out to start again";
            Err(Error::Gone(Invalid::new("cursor", cause)))
        }
    }
}
