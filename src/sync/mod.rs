//! Keeping a store in step with clusters: a worker for each, whose streams feed one bounded queue and one writer.

mod feed;
mod monitor;
mod plan;
pub(crate) mod queue;
mod retention;
mod survey;
mod verify;
mod worker;

use std::sync::Arc;

use futures::future::BoxFuture;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::cluster::{self, Cluster};
use crate::kinds::{ConfiguredColumns, Pattern};
use crate::metrics::Metrics;
use crate::model::stream::AuditInterval;
use crate::redact::Rules;
use crate::store::write::Tenure;
use crate::store::write::retention::Policy;
use crate::store::{self, Store};
pub use feed::observe;
pub use monitor::{Monitor, Summary};
pub use verify::{Finding, Verdict, verify};
use worker::Worker;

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

/// The workers of some clusters, each of which has claimed its cluster in the store.
pub struct Fleet {
    /// An error stands for a cluster whose name belongs to another.
    workers: Vec<Result<Worker, Error>>,
    monitor: Monitor,
}

impl Fleet {
    /// Claims the clusters. From here on, readers see their streams as pending.
    pub async fn claim(store: &Store, clusters: Vec<Cluster>, settings: Settings) -> Result<Fleet, Error> {
        let (settings, monitor, mut workers) = (Arc::new(settings), Monitor::default(), Vec::new());
        for cluster in clusters {
            match Worker::claim(store.clone(), cluster, settings.clone(), monitor.clone()).await {
                claimed @ (Ok(_) | Err(Error::Store(store::Error::WrongCluster(_)))) => workers.push(claimed),
                Err(error) => return Err(error),
            }
        }
        Ok(Fleet { workers, monitor })
    }

    pub fn monitor(&self) -> Monitor {
        self.monitor.clone()
    }

    /// Syncs until `stop` or, with [`Settings::once`], until caught up. A cluster that cannot go on leaves the others
    /// running; the first such error is returned when all have ended.
    pub async fn run(self, stop: CancellationToken) -> Result<(), Error> {
        let mut workers = JoinSet::new();
        for worker in self.workers {
            let stop = stop.clone();
            workers.spawn(async move { worker?.run(stop).await });
        }
        let mut outcome = Ok(());
        while let Some(ended) = workers.join_next().await {
            if let Err(error) = ended? {
                if outcome.is_err() || !workers.is_empty() {
                    tracing::error!("{error}");
                }
                outcome = outcome.and(Err(error));
            }
        }
        outcome
    }
}
