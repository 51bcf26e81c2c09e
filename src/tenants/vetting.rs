//! Making sure of a cluster before a caller's token is sent to it.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Error;
use crate::cluster::Cluster;
use crate::store::read::Outline;

/// For this long a check stands, so that strangers cannot make the server spend its own requests.
const REMEMBER: Duration = Duration::from_secs(5);
const MADE_UP_TOKEN: &str = "kubetables-checks-that-this-is-refused";

/// The last check that each name passed.
#[derive(Default)]
pub struct Vetting(Mutex<HashMap<String, Passed>>);

#[derive(Clone)]
struct Passed {
    cluster: Cluster,
    identity: Option<String>,
    at: Instant,
}

impl Vetting {
    /// Fails unless the address leads to the cluster that the store has, and callers there are who their tokens say.
    pub async fn check(&self, cluster: &Cluster, stored: &Outline) -> Result<(), Error> {
        if stored.is_imported {
            return Err(Error::AnotherCluster);
        }
        let earlier = self.passed().get(cluster.name()).filter(|passed| passed.cluster.is(cluster)).cloned();
        if earlier.as_ref().is_some_and(|passed| passed.identity == stored.identity && passed.at.elapsed() < REMEMBER) {
            return Ok(());
        }
        let at = Instant::now();
        if let Some(identity) = &stored.identity
            && *identity != cluster.identity().await?.ok_or(Error::NoIdentity)?
        {
            return Err(Error::AnotherCluster);
        }
        if earlier.is_none() && cluster.with_token(MADE_UP_TOKEN)?.user().await?.is_some() {
            return Err(Error::TakesAnyToken);
        }
        self.passed()
            .insert(cluster.name().into(), Passed { cluster: cluster.clone(), identity: stored.identity.clone(), at });
        Ok(())
    }

    fn passed(&self) -> MutexGuard<'_, HashMap<String, Passed>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
