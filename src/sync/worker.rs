//! One cluster's worker.
//!
//! It recovers from any failure of the store in one way: it drops its streams and its queue, and starts again from
//! the stored positions. So a failure needs no code of its own, and is as safe as a crash.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use backon::{BackoffBuilder, ExponentialBuilder};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::feed::Feeds;
use super::plan::Plan;
use super::survey::Surveyor;
use super::{Error, Monitor, Settings, queue};
use crate::cluster::Cluster;
use crate::kinds::{Catalog, Origin, Pattern};
use crate::metrics::ClusterMeter;
use crate::model::stream::{Signal, StreamState};
use crate::model::time;
use crate::store::write::{Claim, ClusterWriter, Event, Message, Source, Stream};
use crate::store::{self, Store};

const HEARTBEAT: Duration = Duration::from_secs(5);
/// While lists flow, a transaction takes further batches for this long, since each commit rewrites index pages.
const LIST_TRANSACTION: Duration = Duration::from_millis(700);
/// After running this long, a failure is retried as if it were the first.
const CALM: Duration = Duration::from_secs(60);
/// How long a start waits to learn whether it is about to displace the worker of another cluster.
const WAIT_FOR_IDENTITY: Duration = Duration::from_secs(5);

pub struct Worker {
    store: Store,
    cluster: Cluster,
    settings: Arc<Settings>,
    monitor: Monitor,
    meter: ClusterMeter,
    /// The plan that the store's streams follow.
    plan: Plan,
    /// None after a failure of the store.
    writer: Option<ClusterWriter>,
}

fn delays() -> impl Iterator<Item = Duration> {
    let (first, longest) = (Duration::from_millis(250), Duration::from_secs(5));
    ExponentialBuilder::new().with_min_delay(first).with_max_delay(longest).with_jitter().without_max_times().build()
}

fn may_pass(error: &Error) -> bool {
    !matches!(error, Error::Store(store::Error::Fenced(_) | store::Error::WrongCluster(_)))
}

fn reports(streams: impl IntoIterator<Item = Arc<Stream>>, state: StreamState, error: &str) -> Vec<Message> {
    let event = || Event::Signal(Signal::State { state, error: Some(error.into()) });
    streams.into_iter().map(|stream| Message { stream, at: time::now(), event: event() }).collect()
}

impl Worker {
    pub async fn claim(
        store: Store,
        cluster: Cluster,
        settings: Arc<Settings>,
        monitor: Monitor,
    ) -> Result<Worker, Error> {
        settings.check_namespaces()?;
        // A claim fences the present worker for good, so it must not come first.
        if let Some(followed) = store.followed_identity(cluster.name()).await?
            && let Ok(Ok(Some(own))) = tokio::time::timeout(WAIT_FOR_IDENTITY, cluster.identity()).await
            && own != followed
        {
            return Err(store::Error::name_is_taken(cluster.name()).into());
        }
        let meter = ClusterMeter::new(&settings.metrics, cluster.name());
        let mut worker = Worker { store, cluster, settings, monitor, meter, plan: Plan::default(), writer: None };
        worker.writer = Some(worker.new_writer().await?);
        Ok(worker)
    }

    async fn new_writer(&mut self) -> Result<ClusterWriter, Error> {
        let claim =
            Claim { cluster: self.cluster.name(), source: Source::Watch, rules: &self.settings.rules.version() };
        let mut writer = self.store.claim(claim).await?;
        let mut followed = self.store.definitions(self.cluster.name()).await?;
        let mut resources: BTreeSet<String> = writer.resources().map(ToString::to_string).collect();
        followed.retain(|definition| resources.remove(&definition.resource.name()));
        // What is left with neither a definition nor a place in every cluster is names that matched nothing.
        let declared = Catalog::builtin();
        resources.retain(|name| declared.get(name).is_none_or(|kind| kind.origin != Origin::Builtin));
        self.plan = Plan::initial(&self.settings, followed);
        let streams = self.plan.streams(&self.settings);
        writer.follow_only(streams.iter().map(|stream| &**stream));
        let mut transaction = writer.begin().await?;
        for name in resources {
            transaction.forget(&name).await?;
        }
        transaction.commit().await?;
        self.monitor.expect(self.cluster.name(), &streams);
        Ok(writer)
    }

    pub async fn run(mut self, stop: CancellationToken) -> Result<(), Error> {
        let mut retries = delays();
        let outcome = loop {
            let started = Instant::now();
            let error = match self.attempt(&stop).await {
                Err(error) if may_pass(&error) && !self.settings.once => error,
                outcome => break outcome,
            };
            tracing::warn!(cluster = self.cluster.name(), "{error}; trying again");
            self.meter.note_restart();
            if started.elapsed() > CALM {
                retries = delays();
            }
            if stop.run_until_cancelled(tokio::time::sleep(retries.next().unwrap_or_default())).await.is_none() {
                break Ok(());
            }
        };
        if let Some(writer) = self.writer {
            writer.release().await?;
        }
        outcome
    }

    async fn attempt(&mut self, stop: &CancellationToken) -> Result<(), Error> {
        let mut writer = match self.writer.take() {
            Some(writer) => writer,
            None => self.new_writer().await?,
        };
        let (pruner, settings) = (writer.pruner(), self.settings.clone());
        let outcome = super::retention::beside(self.sync(&mut writer, stop), pruner, &settings, stop).await;
        if !matches!(outcome, Err(Error::Store(_))) {
            self.writer = Some(writer);
        }
        outcome
    }

    async fn sync(&mut self, writer: &mut ClusterWriter, stop: &CancellationToken) -> Result<(), Error> {
        let cluster = self.cluster.clone();
        let name = cluster.name();
        let Some(greeted) = stop.run_until_cancelled(self.greet()).await else { return Ok(()) };
        let checked = match greeted {
            Ok((Some(identity), surveyor)) => {
                writer.confirm_identity(&identity).await.map(|()| surveyor).map_err(Error::from)
            }
            other => other.map(|(_, surveyor)| surveyor),
        };
        let surveyor = match checked {
            Ok(surveyor) => surveyor,
            Err(error) => return self.fail_all(writer, &error).await.and(Err(error)),
        };
        if let Some(unmatched) = surveyor.plan.unmatched.first().filter(|_| self.settings.once) {
            return Err(Error::UnknownKind { cluster: name.into(), name: unmatched.clone() });
        }
        surveyor.plan.warn_of_idle_settings(name, &self.settings);
        let (sender, mut queue) = queue::channel();
        let mut feeds = Feeds::new(cluster.clone(), self.settings.clone(), sender);
        self.adopt(surveyor.plan.clone(), writer, &mut feeds, &mut queue).await?;
        self.store.refresh_views().await;
        let (publisher, mut plans) = watch::channel(self.plan.clone());
        let mut surveys = AbortOnDropHandle::new(tokio::spawn(surveyor.run(self.store.clone(), publisher)));
        let (started, mut has_caught_up) = (Instant::now(), false);
        let (mut companion, mut beside) = (self.settings.companion.clone(), JoinSet::new());
        loop {
            if !has_caught_up && let Some(outcome) = self.monitor.outcome(name) {
                has_caught_up = true;
                let outcome = outcome.map(|settled| settled.log(name, started.elapsed()));
                if self.settings.once && (outcome.is_err() || companion.is_none()) {
                    return outcome;
                }
            }
            if let Some(start) = companion.take_if(|_| has_caught_up || !self.settings.once) {
                beside.spawn(start(self.cluster.clone(), writer.tenure()));
            }
            tokio::select! {
                biased;
                () = stop.cancelled() => return Ok(()),
                Some(ended) = feeds.ended() => ended?,
                Some(ended) = beside.join_next() => {
                    ended?.map_err(|cause| Error::Companion { cluster: name.into(), cause })?;
                    if self.settings.once {
                        return Ok(());
                    }
                }
                ended = &mut surveys => return Ok(ended?),
                Ok(()) = plans.changed(), if !self.settings.once => {
                    let plan = plans.borrow_and_update().clone();
                    self.adopt(plan, writer, &mut feeds, &mut queue).await?;
                }
                _ = tokio::time::timeout(HEARTBEAT, queue.arrival()) => self.write(writer, &mut queue).await?,
            }
        }
    }

    /// The cluster's identity, and a first survey of it. Without discovery the last known versions still serve.
    async fn greet(&self) -> Result<(Option<String>, Surveyor), Error> {
        let failure = |cause| Error::Cluster { cluster: self.cluster.name().into(), cause };
        let (identity, discovery) = tokio::join!(self.cluster.identity(), self.cluster.discover());
        let identity = identity.map_err(failure)?;
        let mut surveyor = Surveyor::new(self.cluster.clone(), self.settings.clone(), self.plan.clone());
        match discovery {
            Ok(discovery) => surveyor.survey(&discovery).await,
            Err(cause) if self.settings.once && self.settings.patterns().any(Pattern::is_open) => {
                return Err(failure(cause));
            }
            Err(cause) => tracing::warn!(cluster = self.cluster.name(), "discovery failed: {cause}"),
        }
        Ok((identity, surveyor))
    }

    /// Moves to another plan. Streams of which it changes nothing run on.
    async fn adopt(
        &mut self,
        plan: Plan,
        writer: &mut ClusterWriter,
        feeds: &mut Feeds,
        queue: &mut queue::Receiver,
    ) -> Result<(), Error> {
        let stopped = feeds.stop(|name| plan.wanted.get(name) != self.plan.wanted.get(name)).await?;
        // What they have delivered was read by the old definitions, so it is written before those change.
        while stopped.iter().any(|stream| stream.strong_count() > 0) {
            self.write(writer, queue).await?;
        }
        let (cluster, mut transaction) = (self.cluster.name(), writer.begin().await?);
        for (resource, gone) in self.plan.wanted.iter().filter(|(name, _)| !plan.wanted.contains_key(*name)) {
            tracing::info!(cluster, resource, "retired, since its CRD is gone");
            transaction.retire(&Arc::new(gone.definition.kind())).await?;
        }
        for name in self.plan.unmatched.difference(&plan.unmatched) {
            transaction.forget(name).await?;
        }
        transaction.define(&plan.wanted.values().map(|wanted| &wanted.definition).collect::<Vec<_>>()).await?;
        transaction.commit().await?;
        let streams = plan.streams(&self.settings);
        writer.follow_only(streams.iter().map(|stream| &**stream));
        self.monitor.revise(cluster, &streams);
        let missing = reports(plan.placeholders(), StreamState::Missing, "the cluster serves no such kind");
        self.monitor.note(cluster, &missing);
        let mut transaction = writer.begin().await?;
        transaction.apply(missing).await?;
        transaction.commit().await?;
        feeds.start(&plan, writer);
        self.plan = plan;
        Ok(())
    }

    async fn fail_all(&self, writer: &mut ClusterWriter, error: &Error) -> Result<(), Error> {
        let error = if let Error::Cluster { cause, .. } = error { cause.to_string() } else { error.to_string() };
        let mut transaction = writer.begin().await?;
        transaction.apply(reports(self.plan.streams(&self.settings), StreamState::Failed, &error)).await?;
        Ok(transaction.commit().await?)
    }

    /// Writes what is waiting in one transaction. With nothing waiting, that is a heartbeat.
    async fn write(&self, writer: &mut ClusterWriter, queue: &mut queue::Receiver) -> Result<(), Error> {
        let mut next = queue.batch().await;
        let oldest = next.as_ref().and_then(|batch| batch.messages.first()).map(|message| message.at);
        let (mut transaction, started) = (writer.begin().await?, Instant::now());
        while let Some(queue::Batch { messages, room }) = next.take() {
            self.monitor.note(self.cluster.name(), &messages);
            self.meter.note_batch(&messages);
            transaction.apply(messages).await?;
            drop(room);
            if started.elapsed() < LIST_TRANSACTION && queue.goes_on_listing().await {
                next = queue.batch().await;
            }
        }
        transaction.commit().await?;
        self.meter.note_commit(oldest, started.elapsed(), queue.bytes());
        Ok(())
    }
}
