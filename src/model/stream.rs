//! What a source of objects tells the store about a stream: one resource of one cluster, in one namespace or all.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// How an object reached a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// As an item of the list in progress.
    Listed,
    /// As an item of the audit in progress.
    Audited,
    /// As an `ADDED` event, or from a source that does not know whether it is new.
    Changed,
    /// As a `MODIFIED` event, so it should be stored already.
    Modified,
    /// As a `DELETED` event.
    Deleted,
}

impl Arrival {
    /// Whether the object's version becomes the stream's position.
    pub fn is_event(self) -> bool {
        !matches!(self, Arrival::Listed | Arrival::Audited)
    }
}

/// News of a stream other than an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signal {
    /// A consistent list begins. It replaces any list that did not finish.
    ListStarted(ListCause),
    /// Every item has been sent, so stored objects that were not among them are gone.
    ListFinished { version: String },
    /// A list at exactly the stream's position begins. Later events may come between its items.
    AuditStarted,
    /// If it is complete, stored objects that were neither among its items nor among those events are gone.
    AuditEnded { is_complete: bool },
    /// The server has sent everything up to this version.
    Bookmark { version: String },
    /// The stream's state, sent again at each contact with the server.
    State { state: StreamState, error: Option<String> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListCause {
    /// The stream has no position.
    NoPosition,
    /// The server no longer has the changes since the stream's position.
    Expired,
    /// The server's version is behind the stream's position, as after a restore of etcd.
    Rewound,
    /// The watch gave no proof of having caught up. Nothing is known to be lost.
    Check,
}

/// About how long after its last complete list a stream is audited, if ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct AuditInterval(pub Option<Duration>);

impl Default for AuditInterval {
    fn default() -> AuditInterval {
        AuditInterval(Some(Duration::from_secs(3600)))
    }
}

impl FromStr for AuditInterval {
    type Err = String;

    fn from_str(text: &str) -> Result<AuditInterval, String> {
        match super::time::parse_duration(text) {
            Some(millis @ 1..) => Ok(AuditInterval(Some(Duration::from_millis(millis.unsigned_abs())))),
            _ if text == "never" => Ok(AuditInterval(None)),
            _ => Err(format!("{text:?} is not a duration above zero, such as 1h or 15m, or never")),
        }
    }
}

impl TryFrom<String> for AuditInterval {
    type Error = String;

    fn try_from(text: String) -> Result<AuditInterval, String> {
        text.parse()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StreamState {
    /// Nothing has been asked of the server yet.
    Pending,
    Listing,
    /// The watch has resumed, with no proof yet that it has caught up.
    CatchingUp,
    Live,
    Forbidden,
    /// The cluster does not serve the resource.
    Missing,
    /// The last attempt failed, and another will follow.
    Failed,
    /// No worker follows the stream any more.
    Stopped,
    /// Its objects came from files, and nothing keeps them current.
    Imported,
}

impl StreamState {
    const NAMES: [(StreamState, &str); 9] = [
        (StreamState::Pending, "pending"),
        (StreamState::Listing, "listing"),
        (StreamState::CatchingUp, "catching_up"),
        (StreamState::Live, "live"),
        (StreamState::Forbidden, "forbidden"),
        (StreamState::Missing, "missing"),
        (StreamState::Failed, "failed"),
        (StreamState::Stopped, "stopped"),
        (StreamState::Imported, "imported"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// Whether the stream has caught up, or has been refused.
    pub fn is_settled(self) -> bool {
        matches!(self, StreamState::Live | StreamState::Forbidden | StreamState::Missing)
    }

    pub fn from_name(name: &str) -> Option<StreamState> {
        Self::NAMES.iter().find(|(_, own)| *own == name).map(|(state, _)| *state)
    }
}
