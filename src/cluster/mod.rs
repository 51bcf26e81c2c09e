//! Kubernetes clusters: credentials, discovery, lists, watches and writes. No other module touches the kube client.
//!
//! kube's own watcher cannot resume from a stored version and buffers whole pages, so lists and watches are read here
//! from raw response bodies.

mod access;
mod audit;
mod client;
mod delegate;
mod discovery;
mod entry;
mod error;
mod follow;
mod list;
mod parse;
mod retry;
mod review;
mod source;
mod target;
mod tuning;
mod turns;
mod version;
mod write;

pub use access::{Access, connect};
pub use audit::Audits;
pub use client::Cluster;
pub use discovery::Discovery;
pub use entry::Entries;
pub use error::Error;
pub use parse::MAX_OBJECT_BYTES;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) use parse::properties;
pub use review::User;
pub use target::{Target, with_type};
pub use tuning::Tuning;
pub use turns::{Turn, Turns};
pub use write::Address;

use crate::model::Json;
use crate::model::stream::{Arrival, Signal};

/// Receives a stream in order. It pushes back by not completing, and that time counts against no deadline of ours.
pub trait Sink: Send {
    /// The object starts with `apiVersion` and `kind`, and prints the same whether it was listed or watched.
    fn object(&mut self, arrival: Arrival, object: Json<'_>) -> impl Future<Output = ()> + Send;

    fn signal(&mut self, signal: Signal) -> impl Future<Output = ()> + Send;
}

/// The clusters that a process reaches at the moment, in the order of their names.
pub type Clusters = tokio::sync::watch::Receiver<Vec<Cluster>>;
