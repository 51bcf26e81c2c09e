//! Follows a stream into a readable transcript.

use kubetables::cluster::{Cluster, Sink, Target};
use kubetables::model::Json;
use kubetables::model::stream::{Arrival, Signal};
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

use super::DEADLINE;

pub struct Note {
    /// Such as `Listed a`, `ListStarted Expired` or `Live`.
    pub summary: String,
    /// The object's text, the version or the error.
    pub detail: String,
}

pub struct Recorder(pub mpsc::Sender<Note>);

impl Sink for Recorder {
    async fn object(&mut self, arrival: Arrival, object: Json<'_>) {
        let arrival = if arrival == Arrival::Modified { Arrival::Changed } else { arrival };
        let summary = format!("{arrival:?} {}", object["metadata"]["name"].text().unwrap());
        let _ = self.0.send(Note { summary, detail: object.to_string() }).await;
    }

    async fn signal(&mut self, signal: Signal) {
        let (summary, detail) = match signal {
            Signal::ListStarted(cause) => (format!("ListStarted {cause:?}"), String::new()),
            Signal::ListFinished { version } => ("ListFinished".into(), version),
            Signal::AuditStarted | Signal::AuditEnded { .. } => (format!("{signal:?}"), String::new()),
            Signal::Bookmark { version } => ("Bookmark".into(), version),
            Signal::State { state, error } => (format!("{state:?}"), error.unwrap_or_default()),
        };
        let _ = self.0.send(Note { summary, detail }).await;
    }
}

/// A running `follow`. It is held back while the test does not read from it.
pub struct Transcript {
    notes: mpsc::Receiver<Note>,
    read: Vec<Note>,
    _task: AbortOnDropHandle<()>,
}

impl Transcript {
    pub fn follow(cluster: &Cluster, target: &Target, position: Option<&str>) -> Transcript {
        let (sender, notes) = mpsc::channel(1);
        let (cluster, target, position) = (cluster.clone(), target.clone(), position.map(String::from));
        let task = tokio::spawn(async move {
            cluster.follow(target, position, None, &mut Recorder(sender)).await;
        });
        Transcript { notes, read: Vec::new(), _task: AbortOnDropHandle::new(task) }
    }

    /// Reads up to the next note with this summary. Returns the summaries on the way, less bookmarks and repeated states.
    pub async fn until(&mut self, wanted: &str) -> Vec<String> {
        let deadline = tokio::time::Instant::now() + DEADLINE;
        let mut summaries = Vec::new();
        while summaries.last().is_none_or(|last| last != wanted) {
            let Ok(Some(note)) = tokio::time::timeout_at(deadline, self.notes.recv()).await else {
                panic!("waited in vain for {wanted:?}, after {summaries:?}");
            };
            let is_state = !note.summary.contains(' ');
            let last = self.read.iter().rfind(|last| last.summary != "Bookmark");
            let repeats = is_state && last.is_some_and(|last| last.summary == note.summary);
            if note.summary == wanted || !(repeats || note.summary == "Bookmark") {
                summaries.push(note.summary.clone());
            }
            self.read.push(note);
        }
        summaries
    }

    /// Reads until this change has come by a watch, with no list before it, and the stream is live.
    ///
    /// How many watches that takes, and whether the proof comes first, depends on what else moves the server's version.
    pub async fn resumes_with(&mut self, change: &str) {
        let notes = self.until(change).await;
        assert!(!notes.iter().any(|note| note.starts_with("List")), "{notes:?}");
        if notes.iter().rev().nth(1).is_none_or(|state| state != "Live") {
            self.until("Live").await;
        }
    }

    /// The detail of the latest note read with this summary.
    pub fn detail(&self, summary: &str) -> &str {
        &self.read.iter().rfind(|note| note.summary == summary).unwrap().detail
    }
}
