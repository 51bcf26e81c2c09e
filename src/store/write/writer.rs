//! The one writer of a cluster: claiming it, saying which streams it follows, and letting it go.

use std::collections::BTreeMap;

use super::Seat;
use super::stream::{Progress, Stream, StreamKey};
use crate::db::{Tx, args};
use crate::kinds::Kind;
use crate::model::stream::StreamState;
use crate::model::{Value, time};
use crate::store::{Error, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Watch,
    Import,
}

impl Source {
    pub(in crate::store) fn name(self) -> &'static str {
        match self {
            Source::Watch => "watch",
            Source::Import => "import",
        }
    }
}

pub struct Claim<'a> {
    pub cluster: &'a str,
    pub source: Source,
    /// The version of the redaction rules. A stream that was listed under other rules has no position.
    pub rules: &'a str,
}

/// After any error it no longer matches the store: drop it, and claim the cluster again.
pub struct ClusterWriter {
    pub(super) store: Store,
    pub(super) name: String,
    pub(super) cluster_id: i64,
    pub(super) epoch: i64,
    /// The last sequence number that it has committed.
    pub(super) head: i64,
    identity: Option<String>,
    pub(super) rules: String,
    pub(super) streams: BTreeMap<StreamKey, Progress>,
}

impl Error {
    pub fn name_is_taken(cluster: &str) -> Error {
        Error::WrongCluster(format!(
            "the name {cluster} belongs to a different cluster in this store; if this one has replaced it, run \
             `kubetables cluster replace {cluster}`, and otherwise give this one another name"
        ))
    }
}

impl Store {
    /// Becomes the cluster's writer, and adds the cluster if it is new. Any earlier writer's next transaction fails.
    pub async fn claim(&self, claim: Claim<'_>) -> Result<ClusterWriter, Error> {
        self.claim_from(None, claim).await
    }

    /// Like [`Store::claim`], but a worker's claim stands only if its seat has the lease.
    pub async fn claim_from(&self, seat: Option<&Seat>, claim: Claim<'_>) -> Result<ClusterWriter, Error> {
        let (name, source, worker) = (claim.cluster, claim.source.name(), seat.map(Seat::to_string));
        let mut tx = self.db.write().await?;
        // With the time in it, a restored store never returns to a revision, and so to an ETag, that it has lost.
        let revision = tx.dialect().greatest("revision + 1", "$2");
        let take = format!(
            "UPDATE kt_clusters SET epoch = epoch + 1, revision = {revision}, worker = $3 WHERE name = $1 \
             RETURNING id, epoch, source, identity"
        );
        let wanted = args![name, time::now(), worker.as_ref()];
        let mut taken: Vec<(i64, i64, String, Option<String>)> = tx.fetch(&take, &wanted).await?;
        if taken.is_empty() {
            add_cluster(&mut tx, name, source).await?;
            taken = tx.fetch(&take, &wanted).await?;
        }
        let (cluster_id, epoch, known_source, identity) = taken.pop().ok_or_else(|| Error::Fenced(name.into()))?;
        // The cluster's row is held by now, so whoever gets the lease after this look claims after us.
        if let Some(seat) = seat
            && !seat.holds(&mut tx, name).await?
        {
            return Err(Error::Fenced(name.into()));
        }
        if known_source != source {
            return Err(Error::WrongCluster(format!(
                "cluster {name} is filled by {known_source}, which {source} cannot be mixed with; choose another name"
            )));
        }
        let streams = Progress::load(&mut tx, cluster_id).await?.into_iter().collect();
        tx.commit().await?;
        Ok(ClusterWriter {
            store: self.clone(),
            name: name.into(),
            cluster_id,
            epoch,
            head: 0,
            identity,
            rules: claim.rules.into(),
            streams,
        })
    }
}

/// Another process may have added it first. The lock on `kt_store` keeps names unique, since on Citus no index can.
async fn add_cluster(tx: &mut Tx, name: &str, source: &str) -> Result<(), Error> {
    let next = "UPDATE kt_store SET last_cluster_id = last_cluster_id + 1 RETURNING last_cluster_id";
    let id = tx.fetch::<(i64,)>(next, &args![]).await?.pop().map(|(id,)| id);
    if tx.rows("SELECT id FROM kt_clusters WHERE name = $1", &args![name]).await?.is_empty() {
        let add = "INSERT INTO kt_clusters (id, name, labels, source, head, observed_at, horizon_at, horizon_seq, epoch, revision) \
                   VALUES ($1, $2, '{}', $3, 0, 0, 0, 0, 0, 0)";
        tx.execute(add, &args![id, name, source]).await?;
    }
    Ok(())
}

impl ClusterWriter {
    /// Which cluster the name stands for, if that is known.
    pub fn identity(&self) -> Option<&str> {
        self.identity.as_deref()
    }

    /// Records which cluster the name stands for, or refuses a different one: two clusters must never be merged.
    pub async fn confirm_identity(&mut self, identity: &str) -> Result<(), Error> {
        if let Some(known) = &self.identity {
            return if known == identity { Ok(()) } else { Err(Error::name_is_taken(&self.name)) };
        }
        let mut tx = self.store.db.write().await?;
        let sql = "UPDATE kt_clusters SET identity = $3 WHERE id = $1 AND epoch = $2";
        if tx.execute(sql, &args![self.cluster_id, self.epoch, identity]).await? == 0 {
            return Err(Error::Fenced(self.name.clone()));
        }
        tx.commit().await?;
        self.identity = Some(identity.into());
        Ok(())
    }

    /// Replaces the cluster's labels.
    pub async fn set_labels(&self, labels: &BTreeMap<&str, &str>) -> Result<(), Error> {
        let mut tx = self.store.db.write().await?;
        let sql =
            "UPDATE kt_clusters SET labels = $3, revision = revision + 1 WHERE id = $1 AND epoch = $2 AND labels <> $3";
        tx.execute(sql, &args![self.cluster_id, self.epoch, Value::json(labels)]).await?;
        Ok(tx.commit().await?)
    }

    /// Declares the streams that will be followed. Rows of any other stream stay, and are reported as not current.
    pub fn follow_only<'a>(&mut self, streams: impl IntoIterator<Item = &'a Stream>) {
        let keys: Vec<StreamKey> = streams.into_iter().map(Stream::key).collect();
        for (_, progress) in self.streams.iter_mut().filter(|(key, _)| !keys.contains(key)) {
            // Another stream may overtake it, so its watch can never resume.
            (progress.state, progress.position, progress.list, progress.dirty) =
                (StreamState::Stopped, Value::Null, None, true);
        }
        for key in keys {
            self.streams.entry(key).or_default();
        }
    }

    /// Declares that these kinds, and those that the cluster has already, come from files.
    pub fn expect_imports(&mut self, kinds: &[Kind]) {
        for kind in kinds {
            self.streams.entry((kind.name.clone(), "".into())).or_default();
        }
        self.streams.values_mut().for_each(|progress| progress.state = StreamState::Imported);
    }

    /// Where the stream's watch can resume.
    pub fn position(&self, stream: &Stream) -> Option<String> {
        let progress =
            self.streams.get(&stream.key()).filter(|progress| progress.rules.as_ref() == Some(&self.rules))?;
        progress.position.text().map(String::from)
    }

    /// Like [`ClusterWriter::release`], where no worker is expected back. The streams keep their positions.
    pub async fn abandon(mut self) -> Result<(), Error> {
        for progress in self.streams.values_mut() {
            (progress.state, progress.error, progress.dirty) = (StreamState::Stopped, None, true);
        }
        match self.begin().await {
            Err(Error::Fenced(_)) => return Ok(()),
            transaction => transaction?.commit().await?,
        }
        self.release().await
    }

    /// Tells readers at once that nobody follows the cluster any more.
    pub async fn release(self) -> Result<(), Error> {
        let mut tx = self.store.db.write().await?;
        let sql = "UPDATE kt_clusters SET heartbeat_at = NULL, worker = NULL WHERE id = $1 AND epoch = $2";
        tx.execute(sql, &args![self.cluster_id, self.epoch]).await?;
        Ok(tx.commit().await?)
    }
}
