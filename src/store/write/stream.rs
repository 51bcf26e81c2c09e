//! A stream, what it reports, and what the store remembers of it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::audit::Audit;
use super::{ClusterWriter, Observation};
use crate::db::{Args, Tx, args};
use crate::kinds::Kind;
use crate::model::Value;
use crate::model::stream::{Arrival, ListCause, Signal, StreamState};
use crate::model::time::{self, Millis};
use crate::store::Error;

/// A watch that resumes after a longer silence loses nothing, but its changes have the wrong times.
const DELAY_THAT_IS_A_GAP: Millis = 120_000;
const DRIFT: &str = "drift";

/// One resource of a cluster, in one namespace or in all.
pub struct Stream {
    pub kind: Arc<Kind>,
    /// Empty for all namespaces. For the resource `namespaces`, the one namespace that the stream holds.
    pub namespace: Arc<str>,
}

pub struct Message {
    pub stream: Arc<Stream>,
    /// When it was received.
    pub at: Millis,
    pub event: Event,
}

pub enum Event {
    Object(Arrival, Box<Observation>),
    Signal(Signal),
}

/// A resource and a namespace.
pub(super) type StreamKey = (Arc<str>, Arc<str>);

impl Stream {
    pub(super) fn key(&self) -> StreamKey {
        (self.kind.name.clone(), self.namespace.clone())
    }

    /// The condition that a row `o` of `kt_objects` belongs to this stream.
    pub(in crate::store) fn holds(&self, cluster_id: i64, args: &mut Args) -> String {
        let all = format!("o.resource = {} AND o.cluster_id = {}", args.bind(&self.kind.name), args.bind(cluster_id));
        match (&*self.namespace, self.kind.resource.namespaced) {
            ("", _) => all,
            (namespace, true) => format!("{all} AND o.namespace = {}", args.bind(namespace)),
            (namespace, false) => format!("{all} AND o.name = {}", args.bind(namespace)),
        }
    }
}

impl fmt::Display for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.namespace {
            "" => f.write_str(&self.kind.name),
            namespace => write!(f, "{} in {namespace}", self.kind.name),
        }
    }
}

/// A row of `kt_streams`.
pub(super) struct Progress {
    pub state: StreamState,
    pub error: Option<String>,
    pub position: Value,
    pub rules: Option<String>,
    first_synced_at: Option<Millis>,
    synced_at: Option<Millis>,
    gap_reason: Option<String>,
    audited_at: Option<Millis>,
    pub drift: i64,
    /// When this writer learnt of the stream.
    known_since: Millis,
    /// Whether this writer has checked the number of the stream's stored objects.
    pub is_counted: bool,
    pub list: Option<List>,
    pub dirty: bool,
}

/// A list or an audit in progress. It is not stored, since an interrupted list starts again.
pub(super) struct List {
    /// Objects with this id or a later one were added by the list itself.
    pub first_id: i64,
    /// Whether the stream had no objects, so that there is nothing to look up or to sweep.
    pub is_first: bool,
    pub found_differences: bool,
    pub audit: Option<Audit>,
}

/// When a gap began, and why.
pub(super) type GapStart = (Millis, String);

impl Default for Progress {
    fn default() -> Progress {
        Progress {
            state: StreamState::Pending,
            error: None,
            position: Value::Null,
            rules: None,
            first_synced_at: None,
            synced_at: None,
            gap_reason: None,
            audited_at: None,
            drift: 0,
            known_since: time::now(),
            is_counted: false,
            list: None,
            dirty: true,
        }
    }
}

impl Progress {
    pub async fn load(tx: &mut Tx, cluster_id: i64) -> Result<Vec<(StreamKey, Progress)>, Error> {
        type Text = Option<String>;
        let sql = "SELECT resource, namespace, position, rules, first_synced_at, synced_at, gap_reason, audited_at, drift \
                   FROM kt_streams WHERE cluster_id = $1";
        let rows: Vec<(String, String, Text, Text, _, _, Text, _, _)> = tx.fetch(sql, &args![cluster_id]).await?;
        let progress = rows.into_iter().map(
            |(resource, namespace, position, rules, first_synced_at, synced_at, gap_reason, audited_at, drift)| {
                let progress = Progress {
                    position: position.into(),
                    rules,
                    first_synced_at,
                    synced_at,
                    gap_reason,
                    audited_at,
                    drift,
                    ..Progress::default()
                };
                ((resource.into(), namespace.into()), progress)
            },
        );
        Ok(progress.collect())
    }

    pub fn row(&self, (resource, namespace): &StreamKey, cluster_id: i64) -> Vec<Value> {
        vec![
            resource.into(),
            cluster_id.into(),
            namespace.into(),
            self.state.name().into(),
            self.error.as_ref().into(),
            self.position.clone(),
            self.rules.as_ref().into(),
            self.first_synced_at.into(),
            self.synced_at.into(),
            self.gap_reason.as_ref().into(),
            self.audited_at.into(),
            self.drift.into(),
        ]
    }

    /// The watch has delivered everything up to `position`.
    pub fn advance(&mut self, position: Value, at: Millis) {
        self.position = position;
        if self.state == StreamState::Live {
            self.synced_at = Some(at);
        }
    }

    pub fn enter(&mut self, state: StreamState, error: Option<String>, at: Millis) -> Option<GapStart> {
        (self.state, self.error) = (state, error);
        if state == StreamState::Imported {
            self.position = Value::Null;
            self.first_synced_at.get_or_insert(at);
            let earlier_import = self.synced_at.replace(at).filter(|since| *since < self.known_since);
            return earlier_import.map(|since| (since, "between_imports".into()));
        }
        if state != StreamState::Live {
            return None;
        }
        self.first_synced_at.get_or_insert(at);
        let since = self.synced_at.replace(at)?;
        (at - since > DELAY_THAT_IS_A_GAP).then(|| (since, "delayed".into()))
    }

    pub fn start_list(&mut self, cause: ListCause, list: List) {
        let reason = match cause {
            ListCause::NoPosition => Some("relisted"),
            ListCause::Expired => Some("expired"),
            ListCause::Rewound => Some("rewound"),
            ListCause::Check => None,
        };
        self.gap_reason = self.gap_reason.take().or(reason.map(String::from));
        (self.state, self.position, self.list) = (StreamState::Listing, Value::Null, Some(list));
    }

    pub fn finish_list(&mut self, position: Value, rules: &str, at: Millis) -> Option<GapStart> {
        let found_differences = self.list.take().is_some_and(|list| list.found_differences);
        let reason = self.gap_reason.take().or_else(|| found_differences.then(|| "relisted".into()));
        (self.position, self.rules) = (position, Some(rules.into()));
        self.first_synced_at.get_or_insert(at);
        let (synced_at, audited_at) = (self.synced_at.replace(at), self.audited_at.replace(at));
        if reason.as_deref() == Some(DRIFT) { audited_at } else { synced_at }.zip(reason)
    }

    pub fn audit(&mut self) -> Option<&mut Audit> {
        self.list.as_mut()?.audit.as_mut()
    }

    /// Counts objects whose changes the watch never showed. The next complete list or audit records the gap.
    pub fn note_missed_changes(&mut self, objects: i64) {
        if objects > 0 {
            self.drift += objects;
            self.gap_reason = Some(DRIFT.into());
        }
    }

    /// Drift may have begun at any time since the last complete list.
    pub fn finish_audit(&mut self, at: Millis) -> Option<GapStart> {
        self.list = None;
        self.audited_at.replace(at).zip(self.gap_reason.take())
    }

    /// A watch that ends with its resource gives no sign of whether it has delivered everything.
    pub fn retire(&self) -> GapStart {
        (self.synced_at.unwrap_or(self.known_since), "retired".into())
    }
}

impl ClusterWriter {
    /// How long ago the stream's last complete list or audit ended.
    pub fn since_audit(&self, stream: &Stream) -> Duration {
        let audited_at = self.streams.get(&stream.key()).and_then(|progress| progress.audited_at);
        audited_at.map_or(Duration::MAX, |at| Duration::from_millis((time::now() - at).try_into().unwrap_or(0)))
    }
}
