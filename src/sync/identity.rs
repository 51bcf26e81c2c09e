//! Keeping another cluster's objects out, should an address come to lead to one.
//!
//! Any request may be the first to reach the other cluster. So nothing that a list or a watch brings is passed on
//! before a check that began after the server accepted it. Streams that wait at the same time share one check.

use std::time::{Duration, Instant};

use backon::{ConstantBuilder, Retryable};
use tokio::sync::{Mutex, mpsc};

use super::Error;
use crate::cluster::{self, Cluster};
use crate::store;

const RETRY_PAUSE: Duration = Duration::from_millis(500);

/// Fails unless the cluster answers and, as far as it lets that be seen, is the `known` one. Returns its identity.
pub async fn check(cluster: &Cluster, known: Option<&str>) -> Result<Option<String>, Error> {
    let unreachable = |cause| Error::Cluster { cluster: cluster.name().into(), cause };
    match known {
        None => cluster.identity().await.map_err(unreachable),
        Some(known) if cluster.may_be(known).await.map_err(unreachable)? => Ok(Some(known.into())),
        Some(_) => Err(store::Error::name_is_taken(cluster.name()).into()),
    }
}

pub struct Guard {
    cluster: Cluster,
    identity: Option<String>,
    /// When the last check that passed began.
    checked_at: Mutex<Instant>,
    alarm: mpsc::Sender<Error>,
}

impl Guard {
    /// The receiver gets the error of a check that fails.
    pub fn new(cluster: Cluster, identity: Option<String>) -> (Guard, mpsc::Receiver<Error>) {
        let (alarm, alarms) = mpsc::channel(1);
        (Guard { cluster, identity, checked_at: Instant::now().into(), alarm }, alarms)
    }

    /// Returns only if the cluster has been the right one at some time after `since`.
    pub async fn confirm(&self, since: Instant) {
        let Some(identity) = &self.identity else { return };
        let mut checked_at = self.checked_at.lock().await;
        if *checked_at > since {
            return;
        }
        let may_pass = |error: &Error| matches!(error, Error::Cluster { cause, .. } if !matches!(cause, cluster::Error::Silent(_)));
        let (started, pauses) = (Instant::now(), ConstantBuilder::new().with_delay(RETRY_PAUSE));
        if let Err(error) = (|| check(&self.cluster, Some(identity))).retry(pauses).when(may_pass).await {
            let _ = self.alarm.try_send(error);
            return std::future::pending().await;
        }
        *checked_at = started;
    }
}
