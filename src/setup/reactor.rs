//! One cluster's loop: take in news and outcomes, save them, and only then start what is due.
//!
//! A position is saved together with the tasks drawn from the entries before it, so a crash loses none.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

use super::attempts::{Attempts, Ended, backoff};
use super::board::{Board, Lane};
use super::feed::{self, News};
use super::site::Site;
use super::{Error, Setup};
use crate::cluster::Cluster;
use crate::store::Store;
use crate::store::read::Position;
use crate::store::write::{Journal, Tenure};

/// A survey finds drift in kinds that are not synced.
const SURVEY_EVERY: Duration = Duration::from_secs(600);
/// How often a position is saved for its own sake.
const SAVE_EVERY: Duration = Duration::from_secs(30);

pub struct Reactor {
    store: Store,
    site: Arc<Site>,
    journal: Journal,
    board: Board,
    attempts: Attempts,
    once: bool,
    position: Option<Position>,
    error: Option<String>,
    /// None when one is due.
    surveyed_at: Option<Instant>,
    saved_at: Option<Instant>,
}

impl Reactor {
    pub async fn run(setup: &Arc<Setup>, cluster: &Cluster, tenure: &Tenure, once: bool) -> Result<(), Error> {
        let (journal, position) = Journal::open(tenure, setup.settings.reactor()).await?;
        let (store, (sender, mut news)) = (tenure.store.clone(), mpsc::channel(1));
        let follow = feed::follow(store.clone(), cluster.name().into(), position.clone(), sender);
        let mut follower = AbortOnDropHandle::new(tokio::spawn(follow));
        let site = Arc::new(Site::new(setup.clone(), cluster.clone(), store.clone()));
        let mut reactor = Reactor {
            board: Board::new(journal.tasks().await?, setup.webhook.is_some()),
            attempts: Attempts::new(site.clone()),
            store,
            site,
            journal,
            once,
            position,
            error: None,
            surveyed_at: None,
            saved_at: None,
        };
        while reactor.wants_news() || !reactor.attempts.is_idle() {
            tokio::select! {
                Some(news) = news.recv(), if reactor.wants_news() => reactor.take_in(news).await?,
                ended = reactor.attempts.ended(), if !reactor.attempts.is_idle() => reactor.finish(ended?),
                stopped = &mut follower => {
                    let Err(error) = stopped? else { break };
                    reactor.journal.save(None, Some(&error.to_string()), &[]).await?;
                    return Err(error.into());
                }
            }
            reactor.save().await?;
            reactor.start_due();
        }
        let failure = reactor.error.as_deref().or(reactor.board.first_failure());
        failure.map_or(Ok(()), |failure| Err(Error::Unfinished(failure.into())))
    }

    fn wants_news(&self) -> bool {
        !self.once || self.surveyed_at.is_none()
    }

    async fn take_in(&mut self, news: News) -> Result<(), Error> {
        let News::Entries(batch) = news else {
            self.surveyed_at = None;
            return Ok(());
        };
        for (_, entry) in &batch.items {
            feed::take_in(&self.site, &mut self.board, entry).await;
        }
        // A survey waits for the log's end, so that it does not overtake namespaces that came and went.
        if !batch.has_more && self.surveyed_at.is_none_or(|at| at.elapsed() > SURVEY_EVERY) {
            feed::survey(&self.store, &self.site, &mut self.board).await?;
            (self.surveyed_at, self.saved_at) = (Some(Instant::now()), None);
        }
        let error = feed::blindness(&batch);
        if error != self.error {
            (self.error, self.saved_at) = (error, None);
        }
        self.position = Some(batch.position);
        Ok(())
    }

    fn finish(&mut self, ended: Vec<Ended>) {
        for Ended { lane, name, outcome, is_stale } in ended {
            let known = self.board.next(lane, &name).and_then(|task| task.error.as_ref());
            if let Some(error) = outcome.as_ref().err().filter(|error| known != Some(error)) {
                let cluster = self.site.cluster.name();
                tracing::warn!(cluster, namespace = name, "namespace set-up: {}", error.escape_debug());
            }
            let has_failed = outcome.is_err();
            self.board.finish(lane, &name, outcome, is_stale);
            match self.board.next(lane, &name) {
                Some(task) if is_stale || (lane == Lane::Events && !has_failed) => {
                    self.attempts.start(lane, name, task, Duration::ZERO);
                }
                Some(task) if has_failed && !self.once => self.attempts.start(lane, name, task, backoff(task.attempts)),
                _ => {}
            }
        }
    }

    async fn save(&mut self) -> Result<(), Error> {
        let unsaved = self.board.take_unsaved();
        if !unsaved.is_empty() || self.saved_at.is_none_or(|at| at.elapsed() > SAVE_EVERY) {
            self.journal.save(self.position.as_ref(), self.error.as_deref(), &unsaved).await?;
            self.saved_at = Some(Instant::now());
        }
        Ok(())
    }

    fn start_due(&mut self) {
        for (lane, name) in self.board.take_due() {
            if let Some(task) = self.board.next(lane, &name) {
                self.attempts.start(lane, name, task, Duration::ZERO);
            }
        }
    }
}
