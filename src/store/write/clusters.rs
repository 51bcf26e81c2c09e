//! Renaming, replacing and removing clusters. Each is one transaction that fences off the cluster's writer.

use super::Source;
use crate::db::{Tx, args};
use crate::model::stream::StreamState;
use crate::query::Invalid;
use crate::store::read::WORKER_SILENCE_MILLIS;
use crate::store::{Error, Store, schema};

/// A cluster whose row the transaction holds, and which no writer has.
pub(super) struct Seized {
    pub id: i64,
    pub epoch: i64,
    source: String,
}

/// Takes a cluster from its writer, whose next transaction fails.
async fn seize(tx: &mut Tx, name: &str) -> Result<Seized, Error> {
    let sql = "UPDATE kt_clusters SET epoch = epoch + 1, revision = revision + 1 WHERE name = $1 \
               RETURNING id, epoch, source";
    let Some((id, epoch, source)) = tx.fetch(sql, &args![name]).await?.pop() else {
        let unknown = Invalid::new("cluster", format!("the store has no cluster {name:?}"));
        return Err(unknown.choose_from(names(tx).await?).into());
    };
    Ok(Seized { id, epoch, source })
}

/// Like [`seize`], but refuses a cluster that a living worker follows.
pub(super) async fn seize_idle(tx: &mut Tx, name: &str) -> Result<Seized, Error> {
    let cluster = seize(tx, name).await?;
    // Heartbeats are by the database's clock, which need not be this machine's.
    let sql = format!("SELECT id FROM kt_clusters WHERE id = $1 AND heartbeat_at > {} - $2", tx.dialect().now());
    let is_idle = tx.rows(&sql, &args![cluster.id, WORKER_SILENCE_MILLIS]).await?.is_empty();
    if is_idle { Ok(cluster) } else { Err(Error::Followed(name.into())) }
}

pub(super) async fn names(tx: &mut Tx) -> Result<Vec<String>, Error> {
    let rows: Vec<(String,)> = tx.fetch("SELECT name FROM kt_clusters ORDER BY name", &args![]).await?;
    Ok(rows.into_iter().map(|(name,)| name).collect())
}

impl Store {
    /// All else refers to a cluster by its id, so its history and its readers' positions stay.
    pub async fn rename_cluster(&self, name: &str, new_name: &str) -> Result<(), Error> {
        let refusal = |cause: &str| Err(Invalid::new("cluster", format!("the name {new_name:?} {cause}")).into());
        if new_name.is_empty() || new_name.contains(',') || new_name.trim() != new_name {
            return refusal("must not be empty, have a comma, or begin or end with a space");
        }
        let mut tx = self.db.write().await?;
        let cluster = seize_idle(&mut tx, name).await?;
        if names(&mut tx).await?.iter().any(|taken| taken == new_name) {
            return refusal("is taken; rename or remove that cluster first");
        }
        tx.execute("UPDATE kt_clusters SET name = $2 WHERE id = $1", &args![cluster.id, new_name]).await?;
        Ok(tx.commit().await?)
    }

    /// Forgets which cluster the name stands for, and every watch position. The next sync lists everything, and logs
    /// the differences and a gap.
    pub async fn replace_cluster(&self, name: &str) -> Result<(), Error> {
        let mut tx = self.db.write().await?;
        let cluster = seize(&mut tx, name).await?;
        if cluster.source != Source::Watch.name() {
            let cause = format!("{name} comes from files, and has no identity; remove it, and import the others");
            return Err(Invalid::new("cluster", cause).into());
        }
        tx.execute("UPDATE kt_clusters SET identity = NULL, heartbeat_at = NULL WHERE id = $1", &args![cluster.id])
            .await?;
        let sql = "UPDATE kt_streams SET position = NULL, rules = '', state = $2, error = NULL WHERE cluster_id = $1";
        tx.execute(sql, &args![cluster.id, StreamState::Stopped.name()]).await?;
        Ok(tx.commit().await?)
    }

    /// Deletes the cluster's rows from every table. Its id is never used again.
    pub async fn remove_cluster(&self, name: &str) -> Result<(), Error> {
        let mut tx = self.db.write().await?;
        let cluster_id = seize_idle(&mut tx, name).await?.id;
        for shape in schema::tables().iter().filter(|shape| shape.columns.iter().any(|(name, _)| *name == "cluster_id"))
        {
            tx.execute(&format!("DELETE FROM {} WHERE cluster_id = $1", shape.name), &args![cluster_id]).await?;
        }
        tx.execute("DELETE FROM kt_clusters WHERE id = $1", &args![cluster_id]).await?;
        tx.commit().await?;
        self.catalog.clear();
        Ok(())
    }
}
