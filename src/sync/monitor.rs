//! How far the workers have come: for the progress bar, the logs and the end of `sync --once`.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Error;
use crate::model::stream::{Signal, StreamState};
use crate::store::write::{Event, Message, Stream};

/// A stream that fails this many times in a row has failed `sync --once`.
const ATTEMPTS: u32 = 3;

#[derive(Clone, Default)]
pub struct Monitor(Arc<Mutex<Clusters>>);

#[derive(Default)]
struct Clusters {
    streams: BTreeMap<String, BTreeMap<String, Track>>,
    objects: u64,
}

#[derive(Default)]
struct Track {
    last: Option<(StreamState, Option<String>)>,
    failures: u32,
    /// Whether it has caught up, or been refused, at some time.
    has_settled: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub streams: usize,
    pub settled: usize,
    /// Objects and changes received.
    pub objects: u64,
}

/// A cluster whose streams have each caught up or been refused.
#[derive(Clone, Copy)]
pub(super) struct Settled {
    streams: usize,
    refused: usize,
}

impl Settled {
    pub fn log(self, cluster: &str, took: Duration) {
        let (Settled { streams, refused }, seconds) = (self, took.as_secs_f64());
        let advice = "`kubetables status` says why";
        if streams == 0 {
            tracing::warn!(cluster, "nothing is synced: the cluster serves none of the chosen kinds");
        } else if refused == streams {
            tracing::warn!(cluster, "nothing is synced: every stream is forbidden or missing; {advice}");
        } else if refused > 0 {
            tracing::warn!(cluster, "caught up in {seconds:.1} s, but for {refused} of {streams} streams; {advice}");
        } else {
            tracing::info!(cluster, "caught up in {seconds:.1} s");
        }
    }
}

impl Track {
    fn is_refused(&self) -> bool {
        matches!(self.last, Some((StreamState::Forbidden | StreamState::Missing, _)))
    }

    fn is_done(&self) -> bool {
        self.has_settled || self.failures >= ATTEMPTS
    }
}

impl Monitor {
    fn lock(&self) -> MutexGuard<'_, Clusters> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn summary(&self) -> Summary {
        let clusters = self.lock();
        let tracks = || clusters.streams.values().flat_map(BTreeMap::values);
        Summary {
            streams: tracks().count(),
            settled: tracks().filter(|track| track.is_done()).count(),
            objects: clusters.objects,
        }
    }

    pub(super) fn expect(&self, cluster: &str, streams: &[Arc<Stream>]) {
        let tracks = streams.iter().map(|stream| (stream.to_string(), Track::default()));
        self.lock().streams.insert(cluster.into(), tracks.collect());
    }

    pub(super) fn forget(&self, cluster: &str) {
        self.lock().streams.remove(cluster);
    }

    /// Like [`Monitor::expect`], but streams that stay keep their progress.
    pub(super) fn revise(&self, cluster: &str, streams: &[Arc<Stream>]) {
        let mut clusters = self.lock();
        let mut old = clusters.streams.remove(cluster).unwrap_or_default();
        let track = |name: String| old.remove_entry(&name).unwrap_or((name, Track::default()));
        clusters.streams.insert(cluster.into(), streams.iter().map(ToString::to_string).map(track).collect());
    }

    pub(super) fn note(&self, cluster: &str, messages: &[Message]) {
        let mut clusters = self.lock();
        for Message { stream, event, .. } in messages {
            match event {
                Event::Object(..) => clusters.objects += 1,
                Event::Signal(Signal::State { state, error }) => {
                    let Some(track) =
                        clusters.streams.get_mut(cluster).and_then(|tracks| tracks.get_mut(&stream.to_string()))
                    else {
                        continue;
                    };
                    track.has_settled |= state.is_settled();
                    track.failures += u32::from(*state == StreamState::Failed);
                    // Retries pass through `listing`, which would make each failure news again.
                    let now = Some((*state, error.clone()));
                    if *state != StreamState::Listing && track.last != now {
                        let has_recovered = matches!(track.last, Some((_, Some(_))));
                        match error {
                            Some(error) => {
                                tracing::warn!(cluster, %stream, state = state.name(), "{}", error.escape_debug())
                            }
                            None if has_recovered => tracing::info!(cluster, %stream, "recovered"),
                            None => tracing::debug!(cluster, %stream, state = state.name()),
                        }
                        track.last = now;
                    }
                }
                Event::Signal(Signal::ListStarted(cause)) => tracing::debug!(cluster, %stream, ?cause, "listing"),
                Event::Signal(_) => {}
            }
        }
    }

    /// Once every stream of the cluster has settled or keeps failing: the first failure, or else how they settled.
    pub(super) fn outcome(&self, cluster: &str) -> Option<Result<Settled, Error>> {
        let clusters = self.lock();
        let tracks = clusters.streams.get(cluster).filter(|tracks| tracks.values().all(Track::is_done))?;
        let refused = tracks.values().filter(|track| track.is_refused()).count();
        let settled = Settled { streams: tracks.len(), refused };
        Some(tracks.iter().find(|(_, track)| !track.has_settled).map_or(Ok(settled), |(stream, track)| {
            let cause = track.last.clone().and_then(|(_, error)| error).unwrap_or_default();
            Err(Error::Stream { cluster: cluster.into(), stream: stream.clone(), cause })
        }))
    }
}
