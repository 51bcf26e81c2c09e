//! Keeping a store in step with clusters: a worker for each, whose streams feed one bounded queue and one writer.

mod commons;
mod feed;
mod fleet;
mod identity;
mod leases;
mod member;
mod monitor;
mod plan;
pub(crate) mod queue;
mod retention;
mod session;
mod share;
mod survey;
mod verify;
mod worker;

use std::sync::Arc;

use futures::future::BoxFuture;

use crate::cluster::{self, Cluster};
use crate::kinds::{ConfiguredColumns, Pattern};
use crate::metrics::Metrics;
use crate::model::stream::AuditInterval;
use crate::redact::Rules;
use crate::store;
use crate::store::write::Tenure;
use crate::store::write::retention::Policy;
pub use feed::observe;
pub use fleet::Fleet;
pub use monitor::{Monitor, Summary};
pub use verify::{Finding, Verdict, verify};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("cluster {cluster}: {cause}; check that kubectl works with the same kubeconfig and context")]
    Cluster { cluster: String, cause: cluster::Error },
    #[error(
        "there is no kind {name:?} in cluster {cluster}; use a name that `kubectl api-resources` shows, such as pods, \
         or a glob such as '*.example.com' for kinds that may be absent"
    )]
    UnknownKind { cluster: String, name: String },
    #[error("{0:?} is not a namespace's name; give names such as shop,kube-system, or none for all")]
    BadNamespace(String),
    #[error("cluster {cluster}: {stream} failed: {cause}")]
    Stream { cluster: String, stream: String, cause: String },
    #[error("the store has no cluster {0}; sync it first, or name it as the store does with --context NAME=CONTEXT")]
    UnknownCluster(String),
    #[error("cluster {cluster}: {cause}")]
    Companion { cluster: String, cause: String },
    #[error("the database did not answer in time")]
    SilentStore,
    #[error("a task ended abruptly: {0}")]
    Task(#[from] tokio::task::JoinError),
}

/// Work beside a cluster's worker, in a task of its own. It starts once the cluster's identity is confirmed, and is
/// dropped whenever the worker stops following the cluster. With [`Settings::once`] it starts when the worker has
/// caught up, and the worker waits for its end.
pub type Companion = Arc<dyn Fn(Cluster, Tenure) -> BoxFuture<'static, Result<(), String>> + Send + Sync>;

#[derive(Clone, Default)]
pub struct Settings {
    /// Empty for every built-in kind.
    pub kinds: Vec<Pattern>,
    /// Kinds to sync besides those.
    pub extra_kinds: Vec<Pattern>,
    /// Empty for all namespaces.
    pub namespaces: Vec<String>,
    pub columns: ConfiguredColumns,
    pub rules: Rules,
    pub retention: Policy,
    pub audit_every: AuditInterval,
    /// Stop once every stream has caught up, is forbidden or has failed.
    pub once: bool,
    pub companion: Option<Companion>,
    pub metrics: Metrics,
}
