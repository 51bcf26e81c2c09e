//! Tenants: callers who present their own Kubernetes token, and get the rights that their cluster gives it.

mod inquiry;
mod vetting;

use futures::future::BoxFuture;

use crate::api::{Refusal, Reviewer};
use crate::cluster::{self, Cluster, Clusters};
use crate::store::{self, Rights, Store};
use inquiry::Inquiry;
use vetting::Vetting;

/// Longer than any that an API server accepts in practice.
const MAX_TOKEN_BYTES: usize = 32 << 10;

pub struct Tenants {
    store: Store,
    clusters: Clusters,
    vetting: Vetting,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Cluster(#[from] cluster::Error),
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("the server's own credentials must be able to get the namespace kube-system")]
    NoIdentity,
    #[error("the store has nothing of it yet")]
    NotStored,
    #[error("what the store has under this name is not the cluster that this server reaches")]
    AnotherCluster,
    #[error("its address takes any token, as a proxy with its own certificate does; name the API server itself")]
    TakesAnyToken,
}

impl Tenants {
    pub fn new(store: Store, clusters: Clusters) -> Tenants {
        Tenants { store, clusters, vetting: Vetting::default() }
    }

    /// None if the cluster does not know the token.
    async fn rights(&self, cluster: &Cluster, token: &str) -> Result<Option<Rights>, Error> {
        let outline = self.store.outline(cluster.name()).await?.ok_or(Error::NotStored)?;
        self.vetting.check(cluster, &outline).await?;
        let caller = cluster.with_token(token)?;
        let Some(user) = caller.user().await? else { return Ok(None) };
        let inquiry = Inquiry { store: &self.store, server: cluster, caller: &caller, user: &user, outline: &outline };
        Ok(Some(Rights::in_cluster(&user.username, cluster.name(), inquiry.reaches().await?)))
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
            match self.rights(&cluster.ok_or(Refusal::Unknown)?, token).await {
                Ok(rights) => rights.ok_or(Refusal::Unknown),
                Err(error) => {
                    tracing::warn!("cluster {name}: cannot review a token: {error}");
                    Err(Refusal::Unavailable)
                }
            }
        })
    }
}
