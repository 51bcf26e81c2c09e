//! Keeps a sink up to date with one target for good: the list and watch state machine.
//!
//! A resumed watch gives no sign of having caught up, and one from a version that the server has never reached gives
//! no error. So every resumption first probes the server's version, and the stream is live only once it has seen it.

use std::cmp::Ordering;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use http::StatusCode;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep};

use super::client::JSON;
use super::parse::{Event, WatchParser};
use super::retry::Setbacks;
use super::target::with_type;
use super::{Audits, Cluster, Error, Sink, Target, Turn, version};
use crate::model::Json;
use crate::model::stream::{Arrival, ListCause, Signal, StreamState};

/// The watch cache sends a bookmark 2 s before a watch ends, and none to a watch of 2 s or less.
const CATCH_UP_SECONDS: u64 = 3;
/// On a busy server that bookmark may fall short. Another probe and watch cost far less than a list.
const CATCH_UP_RETRIES: u8 = 2;
/// Events bypass the watch cache, so there is no bookmark to wait for.
const EVENTS_CATCH_UP_SECONDS: u64 = 1;

#[derive(Clone, Debug)]
enum Step {
    List(ListCause),
    /// Compare the position with the server's version.
    Probe,
    /// Watch briefly, for an event or a bookmark at or past this version.
    CatchUp(String),
    Watch,
    /// The server closed a watch before its time, as it does when it stops or we read too slowly.
    Recover,
}

/// The sink, at which the watch and an audit take turns.
struct Shared<'a, 's, S>(&'a Mutex<&'s mut S>);

impl<S: Sink> Sink for Shared<'_, '_, S> {
    async fn object(&mut self, arrival: Arrival, object: Json<'_>) {
        self.0.lock().await.object(arrival, object).await;
    }

    async fn signal(&mut self, signal: Signal) {
        self.0.lock().await.signal(signal).await;
    }
}

struct Follower<'a, 's, S> {
    cluster: &'a Cluster,
    target: &'a Target,
    sink: Shared<'a, 's, S>,
    audits: Option<Audits>,
    /// The version up to which the sink has everything. Empty before the first list.
    position: String,
    setbacks: Setbacks,
    /// Whether the last list broke off. The server cuts a page that takes a minute, so the next has small ones.
    list_broke_off: bool,
    /// Since the stream was last live.
    fruitless_watches: u8,
}

impl Cluster {
    /// Follows the target from a position, or from a new list, until the future is dropped.
    pub async fn follow(&self, target: Target, position: Option<String>, audits: Option<Audits>, sink: &mut impl Sink) {
        let position = position.unwrap_or_default();
        let mut step = match position.as_str() {
            "" => Step::List(ListCause::NoPosition),
            _ => Step::Probe,
        };
        let sink = Mutex::new(sink);
        let mut follower = Follower {
            cluster: self,
            target: &target,
            sink: Shared(&sink),
            audits,
            position,
            setbacks: Setbacks::default(),
            list_broke_off: false,
            fruitless_watches: 0,
        };
        loop {
            if matches!(step, Step::Watch)
                && let Some(_turn) = follower.turn_to_audit().await
            {
                step = follower.audit().await;
            }
            step = follower.take(step).await;
        }
    }
}

impl<S: Sink> Follower<'_, '_, S> {
    async fn take(&mut self, step: Step) -> Step {
        let outcome = match &step {
            Step::List(cause) => self.list(*cause).await,
            Step::Probe => self.probe().await,
            Step::CatchUp(goal) => self.watch(Some(goal)).await,
            Step::Watch => self.watch(None).await,
            Step::Recover => {
                self.back_off(None).await;
                Ok(Step::Probe)
            }
        };
        match outcome {
            Ok(next) => next,
            Err(error) => {
                self.back_off(Some(&error)).await;
                match step {
                    Step::List(_) => step,
                    _ if error.is(StatusCode::GONE) => Step::List(ListCause::Expired),
                    _ => Step::Probe,
                }
            }
        }
    }

    async fn turn_to_list(&mut self, cause: ListCause) -> Arc<Turn> {
        if let Some(turn) = self.cluster.turns().try_take() {
            return turn;
        }
        // It may have been live until now.
        if cause != ListCause::NoPosition {
            self.report(StreamState::CatchingUp).await;
        }
        self.cluster.turns().take().await
    }

    /// None unless an audit is due. A live stream does not wait for its turn: it watches on, and asks again.
    async fn turn_to_audit(&mut self) -> Option<Arc<Turn>> {
        let audits = self.audits.filter(|audits| audits.remaining().is_zero())?;
        if audits.comes_first { Some(self.cluster.turns().take().await) } else { self.cluster.turns().try_take() }
    }

    async fn list(&mut self, cause: ListCause) -> Result<Step, Error> {
        let _turn = self.turn_to_list(cause).await;
        let size =
            if self.list_broke_off { self.cluster.tuning.page_size } else { self.cluster.first_page_size(self.target) };
        let first_page = self.cluster.open_page(self.target, "", size).await?;
        self.list_broke_off = true;
        self.report(StreamState::Listing).await;
        self.sink.signal(Signal::ListStarted(cause)).await;
        self.position =
            self.cluster.read_pages(self.target, first_page, Arrival::Listed, *self.sink.0.lock().await).await?;
        self.list_broke_off = false;
        self.audits.iter_mut().for_each(Audits::restart);
        self.sink.signal(Signal::ListFinished { version: self.position.clone() }).await;
        self.report(StreamState::Live).await;
        Ok(Step::Watch)
    }

    /// Audits the stream, and goes on following it meanwhile: a long pause could cost the watch its position.
    async fn audit(&mut self) -> Step {
        let (cluster, target, position) = (self.cluster, self.target, self.position.clone());
        let comes_first = self.awaits_audit();
        self.audits.iter_mut().for_each(Audits::restart);
        let mut step = Step::Watch;
        let outcome = match cluster.obstacle_to_audit(target, &position).await {
            Err(error) => Err(error),
            Ok(Some(cause)) => return Step::List(cause),
            Ok(None) => {
                self.sink.signal(Signal::AuditStarted).await;
                let mut sink = Shared(self.sink.0);
                let mut audit = pin!(cluster.audit(target, &position, &mut sink));
                let mut outcome = if comes_first { Some(audit.as_mut().await) } else { None };
                loop {
                    match outcome {
                        Some(outcome) => break outcome,
                        None if matches!(step, Step::List(_)) => return step,
                        None => {}
                    }
                    let mut following = pin!(self.take(step));
                    step = tokio::select! {
                        next = &mut following => next,
                        ended = &mut audit => {
                            outcome = Some(ended);
                            following.await
                        }
                    };
                }
            }
        };
        if let Err(error) = outcome {
            self.audits.iter_mut().for_each(Audits::hasten);
            if comes_first || !error.is(StatusCode::GONE) {
                let (cluster, resource) = (cluster.name(), target.resource.name());
                tracing::warn!(cluster, resource, "an audit failed: {}", error.to_string().escape_debug());
            }
        }
        step
    }

    fn awaits_audit(&self) -> bool {
        self.audits.is_some_and(|audits| audits.comes_first)
    }

    async fn probe(&mut self) -> Result<Step, Error> {
        let current = self.cluster.current_version(self.target).await?;
        Ok(match version::compare(&current, &self.position) {
            Some(Ordering::Less) => Step::List(ListCause::Rewound),
            Some(Ordering::Equal) => Step::Watch,
            Some(Ordering::Greater) | None => Step::CatchUp(current),
        })
    }

    /// Reads one watch to its end. With a goal, the stream is not live until it has reached that version.
    async fn watch(&mut self, mut goal: Option<&str>) -> Result<Step, Error> {
        let tuning = self.cluster.tuning;
        let usual = tuning.watch.as_secs().max(1);
        let until_audit = self.audits.map_or(u64::MAX, |audits| CATCH_UP_SECONDS.max(audits.remaining().as_secs() + 1));
        let (seconds, state) = match goal {
            Some(_) if self.target.is_uncached() => (EVENTS_CATCH_UP_SECONDS, StreamState::CatchingUp),
            Some(_) => (CATCH_UP_SECONDS, StreamState::CatchingUp),
            None => (fastrand::u64(usual - usual / 6..=usual + usual / 6).min(until_audit), StreamState::Live),
        };
        let url = self.target.url(&[
            ("watch", "true"),
            ("resourceVersion", &self.position),
            ("allowWatchBookmarks", "true"),
            ("timeoutSeconds", &seconds.to_string()),
        ]);
        let (started, duration) = (Instant::now(), Duration::from_secs(seconds));
        let mut response = self.cluster.open(&url, JSON, tuning.request_silence).await?;
        response.silence = duration + tuning.watch_grace;
        self.report(state).await;

        let mut parser = WatchParser::default();
        let mut saw_changes = false;
        while let Some(chunk) = response.chunk().await? {
            parser.push(&chunk);
            while let Some(event) = parser.next_event()? {
                saw_changes |= matches!(event, Event::Object(..));
                self.deliver(event).await;
                if goal.take_if(|goal| self.has_reached(goal)).is_some() {
                    if self.awaits_audit() {
                        return Ok(Step::Watch);
                    }
                    self.report(StreamState::Live).await;
                }
            }
            parser.release();
        }
        Ok(match goal {
            Some(_) if !saw_changes => self.without_proof(),
            _ if started.elapsed() < duration.mul_f64(0.9) => Step::Recover,
            Some(goal) => Step::CatchUp(goal.to_owned()),
            // The sink kept us reading long after the server had finished, so we are behind.
            None if started.elapsed() > response.silence => Step::Probe,
            None => Step::Watch,
        })
    }

    /// What follows a watch that brought neither changes nor proof. Bookmarks are never promised.
    fn without_proof(&mut self) -> Step {
        self.fruitless_watches = self.fruitless_watches.saturating_add(1);
        let is_hopeless = self.target.is_uncached() || self.fruitless_watches > CATCH_UP_RETRIES;
        if is_hopeless { Step::List(ListCause::Check) } else { Step::Probe }
    }

    async fn deliver(&mut self, event: Event<'_>) {
        // A stream that gets somewhere between its setbacks has no need of ever longer pauses.
        self.setbacks = Setbacks::default();
        match event {
            Event::Object(arrival, object) => {
                if let Some(version) = object["metadata"]["resourceVersion"].text() {
                    version.clone_into(&mut self.position);
                }
                let resource = &self.target.resource;
                let api_version = resource.api_version();
                self.sink.object(arrival, with_type(object, &api_version, &resource.kind)).await;
            }
            Event::Bookmark(version) => {
                self.position.clone_from(&version);
                self.sink.signal(Signal::Bookmark { version }).await;
            }
        }
    }

    fn has_reached(&self, goal: &str) -> bool {
        version::compare(&self.position, goal).is_some_and(Ordering::is_ge)
    }

    async fn report(&mut self, state: StreamState) {
        if state == StreamState::Live {
            self.fruitless_watches = 0;
        }
        self.sink.signal(Signal::State { state, error: None }).await;
    }

    async fn back_off(&mut self, error: Option<&Error>) {
        // No restore of etcd goes without an outage.
        if matches!(error, Some(Error::Connection(_) | Error::Silent(_))) {
            self.audits.iter_mut().for_each(Audits::hasten);
        }
        let retry = self.setbacks.retry(error, &self.cluster.tuning, Instant::now());
        if let Some(state) = retry.report {
            self.sink.signal(Signal::State { state, error: error.map(Error::to_string) }).await;
        }
        sleep(retry.pause).await;
    }
}
