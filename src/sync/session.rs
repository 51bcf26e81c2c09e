//! One attempt at following a cluster: greet it, start its streams, and write what they bring.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::feed::Feeds;
use super::identity::{self, Guard};
use super::plan::Plan;
use super::survey::Surveyor;
use super::worker::Worker;
use super::{Error, queue};
use crate::cluster::Turn;
use crate::kinds::Pattern;
use crate::model::stream::{Signal, StreamState};
use crate::model::time;
use crate::store::write::{Ability, ClusterWriter, Event, Message, Stream};

const HEARTBEAT: Duration = Duration::from_secs(5);

fn reports(streams: impl IntoIterator<Item = Arc<Stream>>, state: StreamState, error: &str) -> Vec<Message> {
    let event = || Event::Signal(Signal::State { state, error: Some(error.into()) });
    streams.into_iter().map(|stream| Message { stream, at: time::now(), event: event() }).collect()
}

impl Worker {
    pub(super) async fn sync(&mut self, writer: &mut ClusterWriter, stop: &CancellationToken) -> Result<(), Error> {
        let outcome = self.follow(writer, stop).await;
        if let Some(error) = outcome.as_ref().err().filter(|error| error.is_of_the_cluster()) {
            self.note_ability(Ability::Unable);
            let error = if let Error::Cluster { cause, .. } = error { cause.to_string() } else { error.to_string() };
            self.report(writer, reports(self.plan.streams(&self.commons.settings), StreamState::Failed, &error))
                .await?;
        }
        outcome
    }

    async fn follow(&mut self, writer: &mut ClusterWriter, stop: &CancellationToken) -> Result<(), Error> {
        let (cluster, commons) = (self.cluster.clone(), self.commons.clone());
        let (name, settings) = (cluster.name(), &commons.settings);
        let Some(surveyor) = stop.run_until_cancelled(self.greet(writer)).await.transpose()? else { return Ok(()) };
        if let Some(unmatched) = surveyor.plan.unmatched.first().filter(|_| settings.once) {
            return Err(Error::UnknownKind { cluster: name.into(), name: unmatched.clone() });
        }
        surveyor.plan.warn_of_idle_settings(name, settings);
        let Some(turn) = stop.run_until_cancelled(self.wait_to_list(writer)).await else { return Ok(()) };
        let (mut turn, started) = (turn?, Instant::now());
        let (guard, mut alarms) = Guard::new(cluster.clone(), writer.identity().map(String::from));
        let (guard, (sender, mut queue)) = (Arc::new(guard), commons.budget.channel());
        let mut feeds = Feeds::new(cluster.clone(), settings.clone(), sender, guard.clone());
        self.adopt(surveyor.plan.clone(), writer, &mut feeds, &mut queue).await?;
        commons.store.refresh_views().await;
        let (publisher, mut plans) = watch::channel(self.plan.clone());
        let mut surveys = AbortOnDropHandle::new(tokio::spawn(surveyor.run(commons.store.clone(), guard, publisher)));
        let (mut has_caught_up, mut companion, mut beside) = (false, settings.companion.clone(), JoinSet::new());
        loop {
            if !has_caught_up && let Some(outcome) = commons.monitor.outcome(name) {
                has_caught_up = true;
                drop(turn.take());
                let outcome = outcome.map(|settled| settled.log(name, started.elapsed()));
                if settings.once && (outcome.is_err() || companion.is_none()) {
                    return outcome;
                }
            }
            if let Some(start) = companion.take_if(|_| has_caught_up || !settings.once) {
                beside.spawn(start(cluster.clone(), writer.tenure()));
            }
            tokio::select! {
                biased;
                () = stop.cancelled() => return Ok(()),
                Some(error) = alarms.recv() => return Err(error),
                Some(ended) = feeds.ended() => ended?,
                Some(ended) = beside.join_next() => {
                    ended?.map_err(|cause| Error::Companion { cluster: name.into(), cause })?;
                    if settings.once {
                        return Ok(());
                    }
                }
                ended = &mut surveys => return Ok(ended?),
                Ok(()) = plans.changed(), if !settings.once => {
                    let plan = plans.borrow_and_update().clone();
                    self.adopt(plan, writer, &mut feeds, &mut queue).await?;
                }
                _ = tokio::time::timeout(HEARTBEAT, queue.arrival()) => self.write(writer, &mut queue).await?,
            }
        }
    }

    /// Confirms the cluster's identity, and makes a first survey. Without discovery the last known versions serve.
    async fn greet(&self, writer: &mut ClusterWriter) -> Result<Surveyor, Error> {
        let (cluster, settings) = (&self.cluster, &self.commons.settings);
        if let Some(identity) = identity::check(cluster, writer.identity()).await? {
            writer.confirm_identity(&identity).await?;
        }
        self.note_ability(Ability::Able);
        let mut surveyor = Surveyor::new(cluster.clone(), settings.clone(), self.plan.clone());
        match cluster.discover().await {
            Ok(discovery) => surveyor.survey(&discovery).await,
            Err(cause) if settings.once && settings.patterns().any(Pattern::is_open) => {
                return Err(Error::Cluster { cluster: cluster.name().into(), cause });
            }
            Err(cause) => tracing::warn!(cluster = cluster.name(), "discovery failed: {cause}"),
        }
        Ok(surveyor)
    }

    /// The first lists share one turn, so that pods do not wait for another after their owners.
    async fn wait_to_list(&self, writer: &mut ClusterWriter) -> Result<Option<Arc<Turn>>, Error> {
        if self.plan.streams(&self.commons.settings).iter().any(|stream| writer.position(stream).is_some()) {
            return Ok(None);
        }
        let mut turn = std::pin::pin!(self.cluster.turns().take());
        loop {
            match tokio::time::timeout(HEARTBEAT, &mut turn).await {
                Ok(turn) => return Ok(Some(turn)),
                Err(_) => self.report(writer, Vec::new()).await?,
            }
        }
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
        let turn = self.commons.turn_to_write().await;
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
        drop(turn);
        let streams = plan.streams(&self.commons.settings);
        writer.follow_only(streams.iter().map(|stream| &**stream));
        self.commons.monitor.revise(cluster, &streams);
        let missing = reports(plan.placeholders(), StreamState::Missing, "the cluster serves no such kind");
        self.commons.monitor.note(cluster, &missing);
        self.report(writer, missing).await?;
        feeds.start(&plan, writer);
        self.plan = plan;
        Ok(())
    }

    async fn report(&self, writer: &mut ClusterWriter, messages: Vec<Message>) -> Result<(), Error> {
        let _turn = self.commons.turn_to_write().await;
        let mut transaction = writer.begin().await?;
        transaction.apply(messages).await?;
        Ok(transaction.commit().await?)
    }

    /// Writes what is waiting in one transaction. With nothing waiting, that is a heartbeat.
    async fn write(&self, writer: &mut ClusterWriter, queue: &mut queue::Receiver) -> Result<(), Error> {
        queue.pace().await;
        let _turn = match queue.has_a_backlog() {
            true => self.commons.turn_for_a_backlog().await,
            false => [self.commons.turn_to_write().await, None],
        };
        let mut next = queue.batch().await;
        let mut waiting = next.iter().flat_map(|batch| &batch.messages);
        let oldest = waiting.find(|message| matches!(message.event, Event::Object(..))).map(|message| message.at);
        let (mut transaction, started) = (writer.begin().await?, Instant::now());
        while let Some(queue::Batch { messages, room }) = next.take() {
            self.commons.monitor.note(self.cluster.name(), &messages);
            self.meter.note_batch(&messages);
            transaction.apply(messages).await?;
            drop(room);
            if self.commons.may_go_on(started, queue.has_a_full_batch()) && queue.goes_on_listing().await {
                next = queue.batch().await;
            }
        }
        transaction.commit().await?;
        self.meter.note_commit(oldest, started.elapsed(), queue.bytes());
        Ok(())
    }
}
