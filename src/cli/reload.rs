//! Keeping the list of clusters in step with the configuration and the kubeconfigs.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use tokio::sync::watch;

use super::options::{ClusterAccess, Global};
use crate::cluster::{self, Access, Cluster, Clusters};
use crate::config::File;

const POLL_PAUSE: Duration = Duration::from_secs(1);

/// For each file that exists, what an edit or a replacement changes.
type Stamps = Vec<Option<(u64, u64, SystemTime)>>;

struct Reloader {
    config: Option<PathBuf>,
    access: Access,
    /// The current context at the start, if that is what was chosen. `kubectl config use-context` must not move us.
    first_context: Option<String>,
    clusters: watch::Sender<Vec<Cluster>>,
}

/// The chosen clusters, which follow edits of the files for as long as anyone holds a receiver.
pub async fn clusters(global: &Global, access: ClusterAccess) -> Result<Clusters> {
    let access = access.resolve(global)?;
    let clusters = cluster::connect(&access).await?;
    let is_implied = access.configured.is_none() && access.contexts.is_empty() && !access.all_contexts;
    let first_context = clusters.first().filter(|_| is_implied).map(|cluster| cluster.name().to_owned());
    let (clusters, receiver) = watch::channel(clusters);
    tokio::spawn(Reloader { config: global.config_path(), access, first_context, clusters }.run());
    Ok(receiver)
}

impl Reloader {
    async fn run(mut self) {
        // An edit may have come since the first reading, so there is a second one whatever the stamps say.
        let (mut read, mut seen) = (None, self.stamps());
        while tokio::time::timeout(POLL_PAUSE, self.clusters.closed()).await.is_err() {
            let now = self.stamps();
            // A file that is still changing may be half written.
            if now == seen && read.as_ref() != Some(&now) {
                if let Err(error) = self.reload().await {
                    tracing::warn!("the clusters stay as they are: {error}");
                }
                read = Some(now.clone());
            }
            seen = now;
        }
    }

    fn stamps(&self) -> Stamps {
        let stamp = |path: PathBuf| {
            let file = path.metadata().ok()?;
            Some((file.ino(), file.len(), file.modified().ok()?))
        };
        self.access.files().into_iter().chain(self.config.clone()).map(stamp).collect()
    }

    async fn reload(&mut self) -> Result<()> {
        let configured = self
            .config
            .as_deref()
            .map(|path| File::read(path)?.config())
            .transpose()?
            .and_then(|config| config.clusters);
        let was_configured = self.access.configured.is_some() && self.first_context.is_none();
        self.access.configured = configured.or_else(|| was_configured.then(Default::default));
        let mut access = self.access.clone();
        if access.configured.is_none() {
            access.contexts.extend(self.first_context.clone());
        }
        let (new, old) = (cluster::connect(&access).await?, self.clusters.borrow().clone());
        for gone in old.iter().filter(|old| find(&new, old).is_none()) {
            tracing::info!(
                cluster = gone.name(),
                "no longer followed; its data stays until `kubetables cluster remove`"
            );
        }
        self.clusters.send_replace(new.into_iter().map(|new| successor(find(&old, &new), new)).collect());
        Ok(())
    }
}

fn find<'a>(clusters: &'a [Cluster], wanted: &Cluster) -> Option<&'a Cluster> {
    clusters.binary_search_by(|cluster| cluster.name().cmp(wanted.name())).ok().map(|index| &clusters[index])
}

/// A cluster that has not changed, or whose kubeconfig has been broken, runs on as it is.
fn successor(old: Option<&Cluster>, new: Cluster) -> Cluster {
    let cluster = new.name();
    match (old, new.fault()) {
        (Some(old), _) if old.is_like(&new) => return old.clone(),
        (Some(old), Some(fault)) if old.fault().is_none() => {
            tracing::warn!(cluster, "it stays as it is: {fault}");
            return old.clone();
        }
        (Some(_), _) => tracing::info!(cluster, "its address, credentials or labels have changed"),
        (None, _) => tracing::info!(cluster, "added"),
    }
    new
}
