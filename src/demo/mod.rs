//! A made-up fleet with a week of history. It is seeded, and reaches the store as a watched cluster does.

mod cluster;
mod manifests;
mod objects;
mod sample;
mod workload;

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use crate::model::Json;
use crate::model::stream::{ListCause, Signal, StreamState};
use crate::model::time::{self, Millis};
use crate::redact::Rules;
use crate::store::write::{Claim, ClusterWriter, Event, Message, Source, Stream};
use crate::store::{Error, Store};
use crate::sync::observe;
use cluster::Cluster;
use sample::{DAY, MINUTE, SITES, Site};

const HISTORY: Millis = 7 * DAY;
const PAST_STEP: Millis = 30 * MINUTE;
const LIVE_STEP: Duration = Duration::from_secs(1);

pub struct Demo(Vec<Feed>);

/// One cluster's way into the store.
struct Feed {
    cluster: Cluster,
    streams: Vec<Arc<Stream>>,
    writer: ClusterWriter,
    rules: Rules,
}

impl Demo {
    /// Fills a new store with the past week.
    pub async fn start(store: &Store) -> Result<Demo, Error> {
        let now = time::now();
        let feeds = SITES.iter().map(|site| Feed::start(store, site, now));
        Ok(Demo(futures::future::try_join_all(feeds).await?))
    }

    /// Keeps the fleet changing until `stop`.
    pub async fn run(mut self, stop: CancellationToken) -> Result<(), Error> {
        loop {
            for feed in &mut self.0 {
                let now = time::now();
                feed.cluster.stir(now);
                let mut messages = feed.changes();
                messages.extend(feed.signals(&[Signal::Bookmark { version: feed.cluster.objects.version() }], now));
                write(&mut feed.writer, messages).await?;
            }
            if stop.run_until_cancelled(tokio::time::sleep(LIVE_STEP)).await.is_none() {
                return Ok(());
            }
        }
    }
}

impl Feed {
    async fn start(store: &Store, site: &'static Site, now: Millis) -> Result<Feed, Error> {
        let (rules, first) = (Rules::default(), now - HISTORY - PAST_STEP);
        let writer = store.claim(Claim { cluster: site.name, source: Source::Watch, rules: &rules.version() }).await?;
        writer.set_labels(&[("demo", "true"), ("env", site.env), ("region", site.region)].into()).await?;
        let catalog = store.catalog().await?;
        let streams = catalog.kinds().iter().map(|kind| Arc::new(Stream { kind: kind.clone(), namespace: "".into() }));
        let mut feed = Feed { cluster: Cluster::new(site, first, now), streams: streams.collect(), writer, rules };
        let mut messages = feed.signals(&[Signal::ListStarted(ListCause::NoPosition)], first);
        messages.extend(feed.changes());
        let listed = Signal::ListFinished { version: feed.cluster.objects.version() };
        messages.extend(feed.signals(&[listed, Signal::State { state: StreamState::Live, error: None }], first));
        // Playing the week takes no turns with other tasks, so each cluster gets a thread.
        let week = tokio::task::spawn_blocking(move || {
            (first + PAST_STEP..now).step_by(PAST_STEP as usize).for_each(|at| feed.cluster.settle(at));
            messages.extend(feed.changes());
            (feed, messages)
        });
        let (mut feed, messages) = week.await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()));
        write(&mut feed.writer, messages).await?;
        Ok(feed)
    }

    fn signals(&self, signals: &[Signal], at: Millis) -> Vec<Message> {
        let to_all = |signal: &Signal| {
            let message =
                |stream: &Arc<Stream>| Message { stream: stream.clone(), at, event: Event::Signal(signal.clone()) };
            self.streams.iter().map(message).collect::<Vec<_>>()
        };
        signals.iter().flat_map(to_all).collect()
    }

    fn changes(&mut self) -> Vec<Message> {
        let messages = self.cluster.objects.changes.drain(..).filter_map(|(at, arrival, text)| {
            let object = Json::parse(&text).ok()?;
            let stream = self.streams.iter().find(|stream| object["kind"] == *stream.kind.resource.kind)?;
            let event = Event::Object(arrival, Box::new(observe(&stream.kind, &self.rules, object)));
            Some(Message { stream: stream.clone(), at, event })
        });
        messages.collect()
    }
}

async fn write(writer: &mut ClusterWriter, messages: Vec<Message>) -> Result<(), Error> {
    let mut transaction = writer.begin().await?;
    transaction.apply(messages).await?;
    transaction.commit().await
}
