//! One cluster's worker.
//!
//! It recovers from any failure of the store in one way: it drops its streams and its queue, and starts again from
//! the stored positions. So a failure needs no code of its own, and is as safe as a crash.

use std::sync::Arc;
use std::time::{Duration, Instant};

use backon::{BackoffBuilder, ExponentialBuilder};
use tokio_util::sync::CancellationToken;

use super::{Error, Monitor, Settings, feed, plan, queue};
use crate::cluster::{self, Cluster, Discovery};
use crate::model::stream::{Signal, StreamState};
use crate::model::time;
use crate::store::write::{Claim, ClusterWriter, Event, Message, Source, Stream};
use crate::store::{self, Store};

const HEARTBEAT: Duration = Duration::from_secs(5);
/// While lists flow, a transaction takes further batches for this long, since each commit rewrites index pages.
const LIST_TRANSACTION: Duration = Duration::from_millis(700);
/// After running this long, a failure is retried as if it were the first.
const CALM: Duration = Duration::from_secs(60);

pub struct Worker {
    store: Store,
    cluster: Cluster,
    settings: Arc<Settings>,
    monitor: Monitor,
    streams: Vec<Arc<Stream>>,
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

impl Worker {
    pub async fn claim(
        store: Store,
        cluster: Cluster,
        settings: Arc<Settings>,
        monitor: Monitor,
    ) -> Result<Worker, Error> {
        let streams = plan::streams(&*store.catalog().await?, &settings)?;
        let mut worker = Worker { store, cluster, settings, monitor, streams, writer: None };
        worker.writer = Some(worker.new_writer().await?);
        Ok(worker)
    }

    async fn new_writer(&self) -> Result<ClusterWriter, Error> {
        let claim =
            Claim { cluster: self.cluster.name(), source: Source::Watch, rules: &self.settings.rules.version() };
        let mut writer = self.store.claim(claim).await?;
        writer.follow_only(self.streams.iter().map(|stream| &**stream));
        writer.begin().await?.commit().await?;
        self.monitor.expect(self.cluster.name(), &self.streams);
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
        let outcome = self.sync(&mut writer, stop).await;
        if !matches!(outcome, Err(Error::Store(_))) {
            self.writer = Some(writer);
        }
        outcome
    }

    async fn sync(&self, writer: &mut ClusterWriter, stop: &CancellationToken) -> Result<(), Error> {
        let name = self.cluster.name();
        let Some(greeted) = stop.run_until_cancelled(self.greet()).await else { return Ok(()) };
        let checked = match greeted {
            Ok((Some(identity), discovery)) => {
                writer.confirm_identity(&identity).await.map(|()| discovery).map_err(Error::from)
            }
            Ok((None, discovery)) => Ok(discovery),
            Err(cause) => Err(Error::Cluster { cluster: name.into(), cause }),
        };
        let discovery = match checked {
            Ok(discovery) => discovery,
            Err(error) => return self.fail_all(writer, &error).await.and(Err(error)),
        };
        let (sender, mut queue) = queue::channel();
        let mut feeds = feed::follow(&self.cluster, &discovery, &self.streams, writer, &self.settings, &sender);
        let (started, mut has_caught_up) = (Instant::now(), false);
        loop {
            if !has_caught_up && let Some(outcome) = self.monitor.outcome(name) {
                has_caught_up = true;
                if outcome.is_ok() {
                    tracing::info!(cluster = name, "caught up in {:.1} s", started.elapsed().as_secs_f64());
                }
                if self.settings.once {
                    return outcome;
                }
            }
            tokio::select! {
                biased;
                () = stop.cancelled() => return Ok(()),
                Some(ended) = feeds.join_next() => ended?,
                _ = tokio::time::timeout(HEARTBEAT, queue.arrival()) => self.write(writer, &mut queue).await?,
            }
        }
    }

    /// The cluster's identity, and what it serves. Without discovery the declared versions still serve.
    async fn greet(&self) -> Result<(Option<String>, Discovery), cluster::Error> {
        let (identity, discovery) = tokio::join!(self.cluster.identity(), self.cluster.discover());
        let identity = identity?;
        let discovery =
            discovery.inspect_err(|error| tracing::warn!(cluster = self.cluster.name(), "discovery failed: {error}"));
        Ok((identity, discovery.unwrap_or_default()))
    }

    async fn fail_all(&self, writer: &mut ClusterWriter, error: &Error) -> Result<(), Error> {
        let error = if let Error::Cluster { cause, .. } = error { cause.to_string() } else { error.to_string() };
        let failure = |stream: &Arc<Stream>| {
            let event = Event::Signal(Signal::State { state: StreamState::Failed, error: Some(error.clone()) });
            Message { stream: stream.clone(), at: time::now(), event }
        };
        let mut transaction = writer.begin().await?;
        transaction.apply(self.streams.iter().map(failure).collect()).await?;
        Ok(transaction.commit().await?)
    }

    /// Writes what is waiting in one transaction. With nothing waiting, that is a heartbeat.
    async fn write(&self, writer: &mut ClusterWriter, queue: &mut queue::Receiver) -> Result<(), Error> {
        let mut next = queue.batch().await;
        let (mut transaction, started) = (writer.begin().await?, Instant::now());
        while let Some(queue::Batch { messages, room }) = next.take() {
            self.monitor.note(self.cluster.name(), &messages);
            transaction.apply(messages).await?;
            drop(room);
            if started.elapsed() < LIST_TRANSACTION && queue.goes_on_listing().await {
                next = queue.batch().await;
            }
        }
        Ok(transaction.commit().await?)
    }
}
