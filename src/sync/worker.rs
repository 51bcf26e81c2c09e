//! One cluster's worker: claiming the cluster, and trying again after a failure.
//!
//! It recovers from any failure in one way: it drops its streams and its queue, and starts again from the stored
//! positions. So a failure needs no code of its own, and is as safe as a crash.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use backon::{BackoffBuilder, ExponentialBuilder};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::Error;
use super::commons::Commons;
use super::member::Standing;
use super::plan::Plan;
use crate::cluster::Cluster;
use crate::kinds::{Catalog, Origin};
use crate::metrics::ClusterMeter;
use crate::store;
use crate::store::write::{Ability, Claim, ClusterWriter, Source};

/// After running this long, a failure is retried as if it were the first.
const CALM: Duration = Duration::from_secs(60);

pub struct Worker {
    pub(super) commons: Arc<Commons>,
    pub(super) cluster: Cluster,
    pub(super) meter: ClusterMeter,
    /// The plan that the store's streams follow.
    pub(super) plan: Plan,
    standing: watch::Sender<Standing>,
    /// None before the claim, and after a failure of the store.
    writer: Option<ClusterWriter>,
}

fn delays() -> impl Iterator<Item = Duration> {
    let (first, longest) = (Duration::from_millis(250), Duration::from_secs(5));
    ExponentialBuilder::new().with_min_delay(first).with_max_delay(longest).with_jitter().without_max_times().build()
}

impl Error {
    /// Whether it lies with the cluster, or the way to it, and not with the store.
    pub(super) fn is_of_the_cluster(&self) -> bool {
        matches!(self, Error::Cluster { .. } | Error::Store(store::Error::WrongCluster(_)))
    }
}

impl Worker {
    pub fn new(commons: Arc<Commons>, cluster: Cluster, standing: watch::Sender<Standing>) -> Worker {
        let meter = ClusterMeter::new(&commons.settings.metrics, cluster.name());
        let cluster = cluster.taking_turns(&commons.turns_to_list);
        Worker { commons, cluster, meter, plan: Plan::default(), standing, writer: None }
    }

    /// Only a sync that ends by itself returns before `stop`.
    pub async fn run(&mut self, stop: &CancellationToken) -> Result<(), Error> {
        let (mut retries, mut last_failure) = (delays(), String::new());
        loop {
            let started = Instant::now();
            let failure = match self.attempt(stop).await {
                Err(error) if !self.commons.settings.once => error.to_string(),
                outcome => return outcome,
            };
            self.meter.note_restart();
            if started.elapsed() > CALM {
                (retries, last_failure) = (delays(), String::new());
            }
            if failure != last_failure {
                tracing::warn!(cluster = self.cluster.name(), "{failure}; trying again");
                last_failure = failure;
            }
            if stop.run_until_cancelled(tokio::time::sleep(retries.next().unwrap_or_default())).await.is_none() {
                return Ok(());
            }
        }
    }

    /// Tells readers that this worker has left the cluster and, if `for_good`, that no other is expected.
    pub async fn release(self, for_good: bool) -> Result<(), Error> {
        if !self.commons.settings.once {
            self.commons.monitor.forget(self.cluster.name());
        }
        let Some(writer) = self.writer else { return Ok(()) };
        Ok(if for_good { writer.abandon().await } else { writer.release().await }?)
    }

    pub(super) fn note_ability(&self, ability: Ability) {
        self.standing.send_modify(|standing| standing.ability = ability);
    }

    async fn attempt(&mut self, stop: &CancellationToken) -> Result<(), Error> {
        let mut writer = match self.writer.take() {
            Some(writer) => writer,
            None => {
                let Some(claimed) = stop.run_until_cancelled(self.claim()).await else { return Ok(()) };
                self.standing.send_modify(|standing| standing.has_tried = true);
                claimed?
            }
        };
        let (pruner, settings) = (writer.pruner(), self.commons.settings.clone());
        let outcome = super::retention::beside(self.sync(&mut writer, stop), pruner, &settings, stop).await;
        if !matches!(&outcome, Err(error @ Error::Store(_)) if !error.is_of_the_cluster()) {
            self.writer = Some(writer);
        }
        outcome
    }

    /// Fails unless this process has the lease.
    async fn claim(&mut self) -> Result<ClusterWriter, Error> {
        let (Commons { store, seat, settings, monitor, .. }, name) = (&*self.commons, self.cluster.name());
        let claim = Claim { cluster: name, source: Source::Watch, rules: &settings.rules.version() };
        let mut writer = store.claim_from(Some(seat), claim).await?;
        if let Some(labels) = self.cluster.labels() {
            writer.set_labels(&labels).await?;
        }
        let mut followed = store.definitions(name).await?;
        let mut resources: BTreeSet<String> = writer.resources().map(ToString::to_string).collect();
        followed.retain(|definition| resources.remove(&definition.resource.name()));
        // What is left with neither a definition nor a place in every cluster is names that matched nothing.
        let declared = Catalog::builtin();
        resources.retain(|name| declared.get(name).is_none_or(|kind| kind.origin != Origin::Builtin));
        self.plan = Plan::initial(settings, followed);
        let streams = self.plan.streams(settings);
        writer.follow_only(streams.iter().map(|stream| &**stream));
        let mut transaction = writer.begin().await?;
        for name in resources {
            transaction.forget(&name).await?;
        }
        transaction.commit().await?;
        monitor.expect(name, &streams);
        Ok(writer)
    }
}
