//! How current the streams behind an answer are.

use serde::{Serialize, Serializer};

use crate::db::Dialect;
use crate::model::stream::StreamState;
use crate::model::time::{self, Millis};

/// A worker that has written nothing for this long, not even its heartbeat, is taken to be gone.
pub const WORKER_SILENCE_MILLIS: Millis = 15_000;

#[derive(Clone, Debug, Serialize)]
pub struct StreamStatus {
    pub cluster: String,
    pub resource: String,
    /// None for a stream of all namespaces.
    pub namespace: Option<String>,
    /// With no worker, a stream that was healthy is `stopped`.
    pub state: StreamState,
    pub error: Option<String>,
    /// Its rows were complete and current at this time.
    #[serde(serialize_with = "as_text")]
    pub synced_at: Option<Millis>,
    #[serde(skip)]
    pub first_synced_at: Option<Millis>,
    /// Whether a worker's settings include it.
    #[serde(skip)]
    pub is_followed: bool,
}

/// The columns of `kt_streams`, called `s`, that [`StreamStatus::read`] takes.
pub(super) const STREAM_COLUMNS: &str = "s.resource, s.namespace, s.state, s.error, s.synced_at, s.first_synced_at";

/// The time since the worker of a cluster `c` was heard from. The database's clock stamps heartbeats, so it judges them.
pub(super) fn silence(dialect: Dialect) -> String {
    format!("{} - c.heartbeat_at", dialect.now())
}

impl StreamStatus {
    pub(super) fn read(cluster: &str, silence: Option<Millis>, row: &[crate::model::Value]) -> Option<StreamStatus> {
        use StreamState::{CatchingUp, Listing, Live, Pending, Stopped};
        let [resource, namespace, state, error, synced_at, first_synced_at] = row else { return None };
        let has_worker = silence.is_some_and(|silence| silence < WORKER_SILENCE_MILLIS);
        let reported = StreamState::from_name(state.text()?)?;
        Some(StreamStatus {
            cluster: cluster.into(),
            resource: resource.text()?.into(),
            namespace: namespace.text().filter(|namespace| !namespace.is_empty()).map(String::from),
            state: if !has_worker && matches!(reported, Pending | Listing | CatchingUp | Live) {
                Stopped
            } else {
                reported
            },
            error: error.text().map(String::from),
            synced_at: synced_at.int(),
            first_synced_at: first_synced_at.int(),
            is_followed: reported != Stopped,
        })
    }

    /// Stands for rows that were asked for, but that no stream holds.
    pub(super) fn absent(cluster: &str, resource: &str, namespace: Option<&str>) -> StreamStatus {
        StreamStatus {
            cluster: cluster.into(),
            resource: resource.into(),
            namespace: namespace.map(String::from),
            state: StreamState::Stopped,
            error: Some("it is not among the kinds and namespaces that are synced".into()),
            synced_at: None,
            first_synced_at: None,
            is_followed: false,
        }
    }

    /// Whether nothing is wrong with it. A resource that a cluster never served has no rows to be stale.
    pub fn is_current(&self) -> bool {
        self.state == StreamState::Live || (self.state == StreamState::Missing && self.synced_at.is_none())
    }

    pub fn covers(&self, namespace: &str) -> bool {
        self.namespace.as_ref().is_none_or(|own| own == namespace)
    }
}

#[derive(Debug, Serialize)]
pub struct Freshness {
    /// Whether every stream behind the answer is live.
    pub current: bool,
    /// The oldest `synced_at` among those streams; null if none has ever synced.
    #[serde(serialize_with = "as_text")]
    pub as_of: Option<Millis>,
    /// The streams that are not live.
    pub behind: Vec<StreamStatus>,
    /// Only for an answer about the past: its time. `current` then means that it has no gaps, and `behind` has the
    /// streams that have not been synced since.
    #[serde(serialize_with = "as_text", skip_serializing_if = "Option::is_none")]
    pub at: Option<Millis>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<Gap>,
}

/// A period in which a stream's changes were not seen as they happened. An end that is null is open.
#[derive(Clone, Debug, Serialize)]
pub struct Gap {
    pub cluster: String,
    pub resource: String,
    pub namespace: Option<String>,
    /// As in `sync_gaps`; or `before_history`, `after_last_sync` or `never_synced`.
    pub reason: String,
    #[serde(serialize_with = "as_text")]
    pub from: Option<Millis>,
    #[serde(serialize_with = "as_text")]
    pub to: Option<Millis>,
}

impl Gap {
    pub(super) fn of(stream: &StreamStatus, reason: &str, from: Option<Millis>, to: Option<Millis>) -> Gap {
        let StreamStatus { cluster, resource, namespace, .. } = stream.clone();
        Gap { cluster, resource, namespace, reason: reason.into(), from, to }
    }

    pub(super) fn contains(&self, at: Millis) -> bool {
        self.from.is_none_or(|from| from < at) && self.to.is_none_or(|to| at < to)
    }
}

/// What is known of a past time, or of a period that ends there.
pub(super) struct Past {
    pub at: Millis,
    pub gaps: Vec<Gap>,
}

impl Past {
    pub fn freshness(&self, streams: &[StreamStatus]) -> Freshness {
        let Freshness { mut behind, as_of, .. } = Freshness::of(streams);
        behind.retain(|stream| stream.synced_at < Some(self.at));
        let as_of = as_of.map(|as_of| as_of.min(self.at));
        let (at, gaps) = (Some(self.at), self.gaps.clone());
        Freshness { current: gaps.is_empty() && as_of.is_some(), as_of, behind, at, gaps }
    }
}

impl Freshness {
    pub(super) fn of(streams: &[StreamStatus]) -> Freshness {
        let behind: Vec<StreamStatus> = streams.iter().filter(|stream| !stream.is_current()).cloned().collect();
        let as_of = streams.iter().filter_map(|stream| stream.synced_at).min();
        Freshness { current: behind.is_empty() && as_of.is_some(), as_of, behind, at: None, gaps: Vec::new() }
    }
}

pub(super) fn as_text<S: Serializer>(time: &Option<Millis>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(time::format_millis).serialize(serializer)
}
