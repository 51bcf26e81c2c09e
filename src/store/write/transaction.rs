//! One writing transaction: its log entries, their rows and the streams' positions commit together or not at all.

use std::sync::Arc;

use super::ClusterWriter;
use super::record::Sighting;
use super::stream::{Event, GapStart, Message, Progress, Stream};
use crate::db::{OnConflict, Tx, args};
use crate::model::stream::Signal;
use crate::model::time::Millis;
use crate::store::log::{Gap, entry_id};
use crate::store::{Error, projection, schema};

pub struct Transaction<'w> {
    pub(super) writer: &'w mut ClusterWriter,
    pub(super) tx: Tx,
    head: i64,
    observed_at: Millis,
    /// Whether it has changed the definition of a resource.
    pub(super) has_defined: bool,
}

impl ClusterWriter {
    /// Begins a transaction, which also is the writer's heartbeat. It holds the cluster's row until it ends, so
    /// sequence numbers follow commit order.
    pub async fn begin(&mut self) -> Result<Transaction<'_>, Error> {
        let mut tx = self.store.db.write().await?;
        let now = tx.dialect().now();
        let sql = format!(
            "UPDATE kt_clusters SET heartbeat_at = {now} WHERE id = $1 AND epoch = $2 RETURNING head, observed_at"
        );
        let mut rows: Vec<(i64, Millis)> = tx.fetch(&sql, &args![self.cluster_id, self.epoch]).await?;
        let (head, observed_at) = rows.pop().ok_or_else(|| Error::Fenced(self.name.clone()))?;
        if head < self.head {
            return Err(Error::Restored(self.name.clone()));
        }
        Ok(Transaction { writer: self, tx, head, observed_at, has_defined: false })
    }
}

impl Transaction<'_> {
    /// Applies messages in order. It may be called any number of times before the commit.
    pub async fn apply(&mut self, messages: Vec<Message>) -> Result<(), Error> {
        let mut sightings = Vec::with_capacity(messages.len());
        for Message { stream, at, event } in messages {
            match event {
                Event::Object(arrival, object) => {
                    if arrival.is_event() {
                        self.progress(&stream).advance(object.version.clone(), at);
                    }
                    sightings.push(Sighting { stream, at, arrival, object: *object });
                }
                Event::Signal(Signal::Bookmark { version }) => self.progress(&stream).advance(version.into(), at),
                Event::Signal(Signal::State { state, error }) => {
                    if let Some(gap) = self.progress(&stream).enter(state, error, at) {
                        self.record(std::mem::take(&mut sightings)).await?;
                        self.record_gap(&stream, gap, at).await?;
                    }
                }
                Event::Signal(Signal::ListStarted(cause)) => {
                    self.record(std::mem::take(&mut sightings)).await?;
                    self.start_list(&stream, cause).await?;
                }
                Event::Signal(Signal::AuditStarted) => {
                    self.record(std::mem::take(&mut sightings)).await?;
                    self.start_audit(&stream).await?;
                }
                Event::Signal(Signal::AuditEnded { is_complete }) => {
                    self.record(std::mem::take(&mut sightings)).await?;
                    self.end_audit(&stream, is_complete, at).await?;
                }
                Event::Signal(Signal::ListFinished { version }) => {
                    self.record(std::mem::take(&mut sightings)).await?;
                    self.sweep(&stream, at).await?;
                    let (rules, at) = (self.writer.rules.clone(), at.max(self.observed_at));
                    if let Some(gap) = self.progress(&stream).finish_list(version.into(), &rules, at) {
                        self.record_gap(&stream, gap, at).await?;
                    }
                }
            }
        }
        self.record(sightings).await
    }

    pub async fn commit(mut self) -> Result<(), Error> {
        let cluster_id = self.writer.cluster_id;
        let dirty =
            self.writer.streams.iter_mut().filter_map(|(key, progress)| {
                std::mem::take(&mut progress.dirty).then(|| progress.row(key, cluster_id))
            });
        self.tx.insert(&schema::streams(), dirty.collect(), OnConflict::Replace).await?;
        let sql = "UPDATE kt_clusters SET head = $2, observed_at = $3 WHERE id = $1";
        self.tx.execute(sql, &args![cluster_id, self.head, self.observed_at]).await?;
        self.tx.commit().await?;
        self.writer.head = self.head;
        if self.has_defined {
            self.writer.store.definitions_changed().await;
        }
        Ok(())
    }

    pub(super) fn progress(&mut self, stream: &Stream) -> &mut Progress {
        let progress = self.writer.streams.entry(stream.key()).or_default();
        progress.dirty = true;
        progress
    }

    pub(super) fn next_id(&self) -> i64 {
        entry_id(self.writer.cluster_id, self.head + 1)
    }

    /// The id and time of a new entry. Time never goes back, whatever the clock does.
    pub(super) fn allocate(&mut self, at: Millis) -> (i64, Millis) {
        let id = self.next_id();
        self.head += 1;
        self.observed_at = self.observed_at.max(at);
        (id, self.observed_at)
    }

    pub(super) async fn record_gap(
        &mut self,
        stream: &Arc<Stream>,
        (from, reason): GapStart,
        at: Millis,
    ) -> Result<(), Error> {
        let ((id, to), (resource, namespace), cluster_id) =
            (self.allocate(at.max(from)), stream.key(), self.writer.cluster_id);
        let gap = Gap { id, resource, namespace, from, to, reason };
        self.tx.insert(&schema::log(), vec![gap.row(cluster_id)], OnConflict::Fail).await?;
        projection::project_gaps(&mut self.tx, cluster_id, &[gap]).await
    }
}
