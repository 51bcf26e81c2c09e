//! What a source of objects tells the store about a stream: one resource of one cluster, in one namespace or all.

use serde::{Deserialize, Serialize};

/// How an object reached a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// As an item of the list in progress.
    Listed,
    /// As an `ADDED` or `MODIFIED` event. Its version becomes the stream's position.
    Changed,
    /// As a `DELETED` event. Its version becomes the stream's position.
    Deleted,
}

/// News of a stream other than an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signal {
    /// A consistent list begins. It replaces any list that did not finish.
    ListStarted(ListCause),
    /// Every item has been sent, so stored objects that were not among them are gone.
    ListFinished { version: String },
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

    pub fn from_name(name: &str) -> Option<StreamState> {
        Self::NAMES.iter().find(|(_, own)| *own == name).map(|(state, _)| *state)
    }
}
