//! A reactor's durable state: its position in the log, and the tasks that it has drawn from it.

use super::ClusterWriter;
use crate::db::{Args, OnConflict, args};
use crate::model::Value;
use crate::model::time::Millis;
use crate::store::read::Position;
use crate::store::{Error, Store, schema};

/// A writer's hold on its cluster, for work beside it that must end when another writer takes over.
#[derive(Clone)]
pub struct Tenure {
    pub store: Store,
    cluster: String,
    cluster_id: i64,
    epoch: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Task {
    pub name: String,
    pub uid: String,
    /// Whatever the reactor needs to carry it out.
    pub detail: String,
    /// Failures in a row.
    pub attempts: i64,
    pub error: Option<String>,
    pub done_at: Option<Millis>,
}

pub struct Journal {
    tenure: Tenure,
    reactor: &'static str,
}

impl ClusterWriter {
    pub fn tenure(&self) -> Tenure {
        Tenure { store: self.store.clone(), cluster: self.name.clone(), cluster_id: self.cluster_id, epoch: self.epoch }
    }
}

impl Journal {
    /// Takes over the reactor's state, which fences off its last holder. A new reactor has no position.
    pub async fn open(tenure: &Tenure, reactor: &'static str) -> Result<(Journal, Option<Position>), Error> {
        let sql = "INSERT INTO kt_reactors (reactor, cluster_id, epoch) \
                   SELECT $1, id, epoch FROM kt_clusters WHERE id = $2 AND epoch = $3 \
                   ON CONFLICT (reactor, cluster_id) DO UPDATE SET epoch = excluded.epoch RETURNING position";
        let mut tx = tenure.store.db.write().await?;
        let mut rows: Vec<(Option<String>,)> = tx.fetch(sql, &args![reactor, tenure.cluster_id, tenure.epoch]).await?;
        tx.commit().await?;
        let (position,) = rows.pop().ok_or_else(|| Error::Fenced(tenure.cluster.clone()))?;
        Ok((Journal { tenure: tenure.clone(), reactor }, position.and_then(|text| text.parse().ok())))
    }

    /// Each task with its subject, in the order in which they were saved.
    pub async fn tasks(&self) -> Result<Vec<(String, Task)>, Error> {
        type Row = (String, String, String, String, i64, Option<String>, Option<Millis>);
        let sql = "SELECT subject, task, uid, detail, attempts, error, done_at FROM kt_reactor_tasks \
                   WHERE reactor = $1 AND cluster_id = $2 ORDER BY subject, ordinal";
        let mut tx = self.tenure.store.db.read().await?;
        let rows: Vec<Row> = tx.fetch(sql, &args![self.reactor, self.tenure.cluster_id]).await?;
        let task = |(subject, name, uid, detail, attempts, error, done_at): Row| {
            (subject, Task { name, uid, detail, attempts, error, done_at })
        };
        Ok(rows.into_iter().map(task).collect())
    }

    /// In one transaction, replaces the tasks of these subjects, the reactor's own error and, if given, its position.
    pub async fn save(
        &self,
        position: Option<&Position>,
        error: Option<&str>,
        subjects: &[(String, Vec<Task>)],
    ) -> Result<(), Error> {
        let Tenure { store, cluster, cluster_id, epoch } = &self.tenure;
        let mut tx = store.db.write().await?;
        let sql = "UPDATE kt_reactors SET position = coalesce($4, position), error = $5 \
                   WHERE reactor = $1 AND cluster_id = $2 AND epoch = $3";
        let arguments = args![self.reactor, *cluster_id, *epoch, position.map(Position::to_string), error];
        if tx.execute(sql, &arguments).await? == 0 {
            return Err(Error::Fenced(cluster.clone()));
        }
        let mut arguments: Args = args![self.reactor, *cluster_id];
        let names: Vec<Value> = subjects.iter().map(|(subject, _)| subject.into()).collect();
        let named = arguments.one_of(tx.dialect(), "subject", &names);
        let sql = format!("DELETE FROM kt_reactor_tasks WHERE reactor = $1 AND cluster_id = $2 AND {named}");
        tx.execute(&sql, &arguments).await?;
        let mut rows = Vec::new();
        for (subject, tasks) in subjects {
            for (ordinal, Task { name, uid, detail, attempts, error, done_at }) in tasks.iter().enumerate() {
                let key: [Value; 4] = [self.reactor.into(), (*cluster_id).into(), subject.into(), ordinal.into()];
                let progress = [(*attempts).into(), error.as_ref().into(), (*done_at).into()];
                rows.push(key.into_iter().chain([name, uid, detail].map(Value::from)).chain(progress).collect());
            }
        }
        tx.insert(&schema::reactor_tasks(), rows, OnConflict::Fail).await?;
        Ok(tx.commit().await?)
    }
}
