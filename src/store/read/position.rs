//! A place in the log of each cluster. To its readers it is opaque.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use super::Snapshot;
use crate::db::args;
use crate::query::Invalid;
use crate::store::Error;

const PARAMETER: &str = "position";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) generation: i64,
    /// The last sequence number seen, by cluster id.
    pub(super) heads: BTreeMap<i64, i64>,
    /// Where the next entry changes the rows of several objects, the id of the last one seen, by cluster id.
    pub(super) partly: BTreeMap<i64, i64>,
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
        Position { generation, heads: BTreeMap::new(), partly: BTreeMap::new() }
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
        let json = serde_json::to_vec(&(self.generation, &self.heads, &self.partly)).map_err(|_| fmt::Error)?;
        f.write_str(&BASE64_URL_SAFE_NO_PAD.encode(json))
    }
}

impl FromStr for Position {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Position, Invalid> {
        let parts = BASE64_URL_SAFE_NO_PAD.decode(text).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let position = parts.map(|(generation, heads, partly)| Position { generation, heads, partly });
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
        let named = position.heads.len();
        let is_by_labels = self.selection.cluster_selector.is_some();
        position
            .heads
            .retain(|id, _| if is_by_labels { self.clusters.contains_key(id) } else { bounds.contains_key(id) });
        bounds.retain(|id, _| self.clusters.contains_key(id));
        for ((id, &(horizon, head)), name) in bounds.iter().zip(self.clusters.values()) {
            if matches!(since, Since::Horizon) {
                position.move_to(*id, horizon);
            } else if position.seq(*id) < horizon {
                return Err(gone(&format!("the changes of cluster {name} after it are no longer kept")));
            } else if position.seq(*id) > head {
                let cause = format!("it is ahead of the log of cluster {name}; if the store was restored, list again");
                return Err(Invalid::new(PARAMETER, cause).into());
            }
        }
        Ok(Footing { lost_cluster: position.heads.len() < named, position, bounds })
    }
}
