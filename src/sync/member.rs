//! One cluster's task, for as long as the cluster is on the list: it follows it, or stands by for the worker that does.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::commons::Commons;
use super::worker::Worker;
use super::{Error, identity};
use crate::cluster::Cluster;
use crate::model::stream::StreamState;
use crate::store::write::Ability;

/// Between a standby's checks that it could take over.
const PROBE_PAUSE: Duration = Duration::from_secs(10);
const POLL_PAUSE: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Order {
    pub cluster: Cluster,
    pub duty: Duty,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    /// It is not known yet who has the lease.
    Wait,
    StandBy,
    Follow,
    /// The process is ending.
    Stop,
    /// The cluster is off the list.
    Abandon,
}

#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub ability: Ability,
    /// Whether a first claim has been made, or has failed.
    pub has_tried: bool,
}

pub struct Member {
    commons: Arc<Commons>,
    orders: watch::Receiver<Order>,
    standing: watch::Sender<Standing>,
}

impl Member {
    pub fn new(commons: Arc<Commons>, orders: watch::Receiver<Order>, standing: watch::Sender<Standing>) -> Member {
        Member { commons, orders, standing }
    }

    /// Ends when it is told to or, in a sync that ends by itself, when the cluster has caught up or failed.
    pub async fn run(mut self) -> Result<(), Error> {
        loop {
            let Order { cluster, duty } = self.orders.borrow_and_update().clone();
            let mut orders = self.orders.clone();
            let ended = match duty {
                Duty::Stop | Duty::Abandon => return Ok(()),
                Duty::Wait => next(&mut orders).await,
                Duty::Follow => self.follow(cluster).await,
                Duty::StandBy if self.commons.settings.once => tokio::select! {
                    outcome = self.await_holder(&cluster) => Some(outcome),
                    ended = next(&mut orders) => ended,
                },
                Duty::StandBy => tokio::select! {
                    () = self.stand_by(&cluster) => None,
                    ended = next(&mut orders) => ended,
                },
            };
            if let Some(outcome) = ended {
                return outcome;
            }
        }
    }

    /// Follows the cluster until the orders change. An outcome is the member's own.
    async fn follow(&self, cluster: Cluster) -> Option<Result<(), Error>> {
        let (stop, mut orders) = (CancellationToken::new(), self.orders.clone());
        let mut worker = Worker::new(self.commons.clone(), cluster.clone(), self.standing.clone());
        let work = async {
            let _stop = stop.drop_guard_ref();
            worker.run(&stop).await
        };
        let listen = async {
            let _stop = stop.drop_guard_ref();
            stop.run_until_cancelled(next(&mut orders)).await
        };
        let (outcome, interruption) = tokio::join!(work, listen);
        let duty = orders.borrow().duty;
        let released = worker.release(duty == Duty::Abandon).await;
        if duty == Duty::StandBy {
            tracing::info!(cluster = cluster.name(), "its lease has passed to another worker");
        }
        if interruption.is_none() || duty == Duty::Stop {
            return Some(outcome.and(released));
        }
        if let Err(error) = released {
            tracing::warn!(cluster = cluster.name(), "cannot record that this worker has left it: {error}");
        }
        interruption.flatten()
    }

    async fn stand_by(&self, cluster: &Cluster) {
        loop {
            // Without the store there is nothing to say of the cluster.
            if let Ok(holding) = self.commons.store.holding(cluster.name()).await {
                let checked = identity::check(cluster, holding.identity.as_deref()).await;
                let ability = if checked.is_ok() { Ability::Able } else { Ability::Unable };
                if let Some(error) = checked.err().filter(|_| self.standing.borrow().ability != ability) {
                    tracing::warn!("this worker could not take over: {error}");
                }
                self.standing.send_modify(|standing| standing.ability = ability);
            }
            tokio::time::sleep(PROBE_PAUSE).await;
        }
    }

    /// Waits until the worker that has the cluster gives a sign of life, with every stream settled.
    async fn await_holder(&self, cluster: &Cluster) -> Result<(), Error> {
        let (store, name) = (&self.commons.store, cluster.name());
        let before = store.holding(name).await?;
        identity::check(cluster, before.identity.as_deref()).await?;
        loop {
            tokio::time::sleep(POLL_PAUSE).await;
            let holding = store.holding(name).await?;
            if holding.heartbeat_at <= before.heartbeat_at {
                continue;
            }
            let streams = store.status().await?.streams.into_iter().map(|stream| stream.status);
            let streams: Vec<_> = streams.filter(|stream| stream.cluster == name && stream.is_followed).collect();
            if let Some(failed) = streams.iter().find(|stream| stream.state == StreamState::Failed) {
                let (stream, cause) = (failed.resource.clone(), failed.error.clone().unwrap_or_default());
                return Err(Error::Stream { cluster: name.into(), stream, cause });
            }
            if !streams.is_empty() && streams.iter().all(|stream| stream.state.is_settled()) {
                let worker = holding.worker.unwrap_or_default();
                tracing::info!(cluster = name, worker, "left to the worker that follows it, which has caught up");
                return Ok(());
            }
        }
    }
}

/// Waits for new orders. With the fleet gone there are none to come, and the member ends.
async fn next(orders: &mut watch::Receiver<Order>) -> Option<Result<(), Error>> {
    orders.changed().await.err().map(|_| Ok(()))
}
