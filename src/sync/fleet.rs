//! The clusters of one process: a member for each, told by the leases and the list of clusters what to do.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior};
use tokio_util::sync::CancellationToken;

use super::commons::Commons;
use super::leases::Leases;
use super::member::{Duty, Member, Order, Standing};
use super::{Error, Monitor, Settings};
use crate::cluster::Clusters;
use crate::store::Store;

const ROUND: Duration = Duration::from_secs(1);
/// A start waits no longer for its claims, which another's transaction may hold up.
const WAIT_FOR_CLAIMS: Duration = Duration::from_secs(2);

pub struct Fleet {
    commons: Arc<Commons>,
    clusters: Clusters,
    leases: Leases,
    /// The clusters that the last good round gave this process.
    held: BTreeSet<String>,
    last_failure: Option<String>,
    members: BTreeMap<String, Handle>,
    tasks: JoinSet<(String, Result<(), Error>)>,
}

struct Handle {
    orders: watch::Sender<Order>,
    standing: watch::Receiver<Standing>,
}

impl Fleet {
    /// Claims this process's share of the clusters. From here on, readers see their streams as pending.
    pub async fn claim(store: &Store, clusters: Clusters, settings: Settings) -> Result<Fleet, Error> {
        settings.check_namespaces()?;
        let mut fleet = Fleet {
            leases: Leases::new(store, settings.once),
            commons: Commons::new(store, settings).into(),
            clusters,
            held: BTreeSet::new(),
            last_failure: None,
            members: BTreeMap::new(),
            tasks: JoinSet::new(),
        };
        fleet.enlist();
        fleet.renew().await?;
        // One by one, so that new clusters are numbered in the order of their names.
        let deadline = Instant::now() + WAIT_FOR_CLAIMS;
        for (_, member) in fleet.members.iter_mut().filter(|(name, _)| fleet.held.contains(*name)) {
            member.assign(Duty::Follow);
            let _ = tokio::time::timeout_at(deadline, member.standing.wait_for(|standing| standing.has_tried)).await;
        }
        fleet.assign();
        Ok(fleet)
    }

    pub fn clusters(&self) -> Clusters {
        self.clusters.clone()
    }

    pub fn monitor(&self) -> Monitor {
        self.commons.monitor.clone()
    }

    /// Syncs until `stop` or, with [`Settings::once`], until caught up. A cluster that cannot go on leaves the others
    /// running; the first such error is returned when all have ended.
    pub async fn run(mut self, stop: CancellationToken) -> Result<(), Error> {
        let mut rounds = tokio::time::interval_at(Instant::now() + ROUND, ROUND);
        rounds.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (mut outcome, mut is_stopping) = (Ok(()), false);
        while !self.tasks.is_empty() || !(is_stopping || self.commons.settings.once) {
            let step = tokio::select! {
                () = stop.cancelled(), if !is_stopping => {
                    is_stopping = true;
                    self.members.values().for_each(|member| member.assign(Duty::Stop));
                    Ok(())
                }
                Some(ended) = self.tasks.join_next() => {
                    let (name, ended) = ended?;
                    if self.commons.settings.once {
                        self.members.remove(&name);
                    }
                    ended
                }
                Ok(()) = self.clusters.changed(), if !is_stopping => {
                    self.enlist();
                    rounds.reset_immediately();
                    Ok(())
                }
                _ = rounds.tick(), if !is_stopping => {
                    self.renew().await?;
                    self.assign();
                    Ok(())
                }
            };
            if let Err(error) = step {
                if outcome.is_err() || !self.tasks.is_empty() {
                    tracing::error!("{error}");
                }
                outcome = outcome.and(Err(error));
            }
        }
        self.leases.leave().await;
        outcome
    }

    /// Makes the members match the list of clusters.
    fn enlist(&mut self) {
        let mut former = std::mem::take(&mut self.members);
        for cluster in self.clusters.borrow_and_update().iter() {
            let name = cluster.name().to_owned();
            let member = former.remove(&name).unwrap_or_else(|| {
                let (orders, own_orders) = watch::channel(Order { cluster: cluster.clone(), duty: Duty::Wait });
                let (own_standing, standing) = watch::channel(Standing::default());
                let (member, name) = (Member::new(self.commons.clone(), own_orders, own_standing), name.clone());
                self.tasks.spawn(async move { (name, member.run().await) });
                Handle { orders, standing }
            });
            member.orders.send_if_modified(|order| !std::mem::replace(&mut order.cluster, cluster.clone()).is(cluster));
            self.members.insert(name, member);
        }
        former.values().for_each(|member| member.assign(Duty::Abandon));
    }

    /// While rounds fail, the members go on as they are: the epoch keeps a displaced one from writing.
    async fn renew(&mut self) -> Result<(), Error> {
        let offers = self.members.iter().map(|(name, member)| (name.clone(), member.standing.borrow().ability));
        match self.leases.round(&offers.collect()).await {
            Ok(held) => (self.held, self.last_failure) = (held, None),
            Err(error) if self.commons.settings.once && self.last_failure.is_some() => return Err(error),
            Err(error) => {
                if self.last_failure.replace(error.to_string()) != self.last_failure {
                    tracing::warn!("cannot renew the leases: {error}; trying again");
                }
            }
        }
        Ok(())
    }

    fn assign(&self) {
        for (name, member) in &self.members {
            member.assign(if self.held.contains(name) { Duty::Follow } else { Duty::StandBy });
        }
    }
}

impl Handle {
    fn assign(&self, duty: Duty) {
        self.orders.send_if_modified(|order| std::mem::replace(&mut order.duty, duty) != duty);
    }
}
