//! A worker's seat among the workers of a store, and its leases on clusters.
//!
//! A lease only says whose turn it is. What keeps two writers apart is the epoch, which a claim raises.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::db::{Db, Dialect, PROCESS, Tx, args};
use crate::model::Value;
use crate::model::time::Millis;
use crate::store::{Error, Store};

/// Whether a worker reaches the cluster that a name stands for. The best comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ability {
    Able,
    #[default]
    Unknown,
    Unable,
}

/// By the names of clusters.
pub type Offers = BTreeMap<String, Ability>;

#[derive(Clone)]
pub struct Seat {
    db: Db,
    pub id: i64,
    pub host: Arc<str>,
}

pub struct Peer {
    pub id: i64,
    pub host: String,
    pub pid: i64,
    /// The time since its last sign of life.
    pub silence: Millis,
    pub offers: Offers,
    seen_at: Millis,
}

/// The workers, and which of them has the lease on each cluster.
pub struct Roll {
    pub peers: Vec<Peer>,
    pub leases: BTreeMap<String, i64>,
}

/// What the store last heard from a cluster's writer.
#[derive(Default)]
pub struct Holding {
    pub identity: Option<String>,
    pub worker: Option<String>,
    pub heartbeat_at: Option<Millis>,
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, std::process::id())
    }
}

impl Store {
    /// This process's seat. It is taken by the first [`Seat::attend`].
    pub fn seat(&self) -> Seat {
        Seat { db: self.db.aside(), id: (*PROCESS).into(), host: whoami::hostname().unwrap_or_default().into() }
    }

    pub async fn holding(&self, cluster: &str) -> Result<Holding, Error> {
        let sql = "SELECT identity, worker, heartbeat_at FROM kt_clusters WHERE name = $1";
        let mut rows = self.db.read().await?.fetch(sql, &args![cluster]).await?;
        let holding = |(identity, worker, heartbeat_at)| Holding { identity, worker, heartbeat_at };
        Ok(rows.pop().map(holding).unwrap_or_default())
    }
}

impl Seat {
    /// Whether there can be other workers. A SQLite file has one, which needs no leases.
    pub fn has_peers(&self) -> bool {
        self.db.dialect() == Dialect::Postgres
    }

    /// Renews every lease of this worker, and says what it would follow.
    pub async fn attend(&self, offers: &Offers) -> Result<Roll, Error> {
        let mut tx = self.begin().await?;
        let now = tx.dialect().now();
        let sql = format!(
            "INSERT INTO kt_workers (id, host, pid, seen_at, offers) VALUES ($1, $2, $3, {now}, $4) \
             ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at, offers = excluded.offers"
        );
        tx.execute(&sql, &args![self.id, &self.host, i64::from(std::process::id()), Value::json(offers)]).await?;
        // Leases are read first, since a worker's row is older than any lease of it.
        let leases: Vec<(String, i64)> = tx.fetch("SELECT cluster, worker FROM kt_leases", &args![]).await?;
        let sql = format!("SELECT id, host, pid, seen_at, {now} - seen_at, offers FROM kt_workers");
        let peers = tx.fetch(&sql, &args![]).await?;
        tx.commit().await?;
        let peer = |(id, host, pid, seen_at, silence, offers): (_, _, _, _, _, String)| {
            let offers = serde_json::from_str(&offers).unwrap_or_default();
            Peer { id, host, pid, silence, offers, seen_at }
        };
        Ok(Roll { peers: peers.into_iter().map(peer).collect(), leases: leases.into_iter().collect() })
    }

    /// Takes the leases on those of the clusters that are still free, and returns their names.
    pub async fn take(&self, clusters: &[&str]) -> Result<Vec<String>, Error> {
        let mut tx = self.begin().await?;
        let sql = format!(
            "INSERT INTO kt_leases (cluster, worker) SELECT c.value, $2 FROM {} \
             ON CONFLICT (cluster) DO NOTHING RETURNING cluster",
            tx.dialect().json_texts("$1", "c")
        );
        let taken: Vec<(String,)> = tx.fetch(&sql, &args![Value::json(&clusters), self.id]).await?;
        tx.commit().await?;
        Ok(taken.into_iter().map(|(cluster,)| cluster).collect())
    }

    pub async fn give_up(&self, clusters: &[&str]) -> Result<(), Error> {
        let (mut tx, mut args) = (self.begin().await?, args![self.id]);
        let named =
            args.one_of(tx.dialect(), "cluster", &clusters.iter().copied().map(Value::from).collect::<Vec<_>>());
        tx.execute(&format!("DELETE FROM kt_leases WHERE worker = $1 AND {named}"), &args).await?;
        Ok(tx.commit().await?)
    }

    /// Ends the transactions that a silent worker has left open.
    pub async fn interrupt(&self, peer: &Peer) -> Result<(), Error> {
        let mut tx = self.begin().await?;
        tx.end_transactions_of(peer.id).await?;
        Ok(tx.commit().await?)
    }

    /// Frees a worker's seat and leases, unless it has been heard from since.
    pub async fn unseat(&self, peer: &Peer) -> Result<(), Error> {
        let mut tx = self.begin().await?;
        tx.execute("DELETE FROM kt_workers WHERE id = $1 AND seen_at = $2", &args![peer.id, peer.seen_at]).await?;
        free_leases(tx).await
    }

    pub async fn leave(&self) -> Result<(), Error> {
        let mut tx = self.begin().await?;
        tx.execute("DELETE FROM kt_workers WHERE id = $1", &args![self.id]).await?;
        free_leases(tx).await
    }

    pub(super) async fn holds(&self, tx: &mut Tx, cluster: &str) -> Result<bool, Error> {
        let sql = "SELECT worker FROM kt_leases WHERE cluster = $1";
        Ok(!self.has_peers() || tx.fetch::<(i64,)>(sql, &args![cluster]).await? == [(self.id,)])
    }

    async fn begin(&self) -> Result<Tx, Error> {
        let mut tx = self.db.write().await?;
        tx.wait_briefly().await?;
        Ok(tx)
    }
}

async fn free_leases(mut tx: Tx) -> Result<(), Error> {
    tx.execute("DELETE FROM kt_leases WHERE worker NOT IN (SELECT id FROM kt_workers)", &args![]).await?;
    Ok(tx.commit().await?)
}
