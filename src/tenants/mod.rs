//! Tenants: callers who present their own Kubernetes token, and get the rights that their cluster gives it.

mod inquiry;

use futures::future::BoxFuture;

use crate::api::{Refusal, Reviewer};
use crate::cluster::{self, Cluster, Clusters};
use crate::store::read::Outline;
use crate::store::{self, Rights, Store};
use inquiry::Inquiry;

/// Longer than any that an API server accepts in practice.
const MAX_TOKEN_BYTES: usize = 32 << 10;

pub struct Tenants {
    store: Store,
    clusters: Clusters,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Cluster(#[from] cluster::Error),
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("the server's own credentials must be able to get the namespace kube-system")]
    NoIdentity,
}

impl Tenants {
    pub fn new(store: Store, clusters: Clusters) -> Tenants {
        Tenants { store, clusters }
    }

    async fn rights(&self, cluster: &Cluster, token: &str) -> Result<Result<Rights, Refusal>, Error> {
        let (name, caller) = (cluster.name(), cluster.with_token(token)?);
        let Some(user) = caller.user().await? else { return Ok(Err(Refusal::Unknown)) };
        let Some(outline) = self.store.outline(name).await? else {
            return Ok(Err(Refusal::Mismatch(format!("the store has nothing of cluster {name} yet"))));
        };
        if !is_same(cluster, &outline).await? {
            let cause = format!("what the store has under the name {name} is not the cluster that this server reaches");
            return Ok(Err(Refusal::Mismatch(cause)));
        }
        let inquiry = Inquiry { store: &self.store, server: cluster, caller: &caller, user: &user, outline: &outline };
        Ok(Ok(Rights::in_cluster(&user.username, name, inquiry.reaches().await?)))
    }
}

async fn is_same(cluster: &Cluster, outline: &Outline) -> Result<bool, Error> {
    match &outline.identity {
        _ if outline.is_imported => Ok(false),
        Some(stored) => Ok(*stored == cluster.identity().await?.ok_or(Error::NoIdentity)?),
        None => Ok(true),
    }
}

impl Reviewer for Tenants {
    fn clusters(&self) -> Vec<String> {
        self.clusters.borrow().iter().map(|cluster| cluster.name().into()).collect()
    }

    fn review<'a>(&'a self, name: &'a str, token: &'a str) -> BoxFuture<'a, Result<Rights, Refusal>> {
        Box::pin(async move {
            let is_token = (1..=MAX_TOKEN_BYTES).contains(&token.len()) && token.bytes().all(|b| b.is_ascii_graphic());
            let cluster = self.clusters.borrow().iter().find(|cluster| is_token && cluster.name() == name).cloned();
            self.rights(&cluster.ok_or(Refusal::Unknown)?, token).await.unwrap_or_else(|error| {
                tracing::warn!("cluster {name}: cannot review a token: {error}");
                Err(Refusal::Unavailable)
            })
        })
    }
}
