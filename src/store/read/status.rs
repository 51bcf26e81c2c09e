//! The state of sync as a whole.

use serde::Serialize;

use super::freshness::{STREAM_COLUMNS, as_text};
use super::{Freshness, StreamStatus};
use crate::db::{Tx, args};
use crate::model::stream::StreamState;
use crate::model::time::Millis;
use crate::store::schema::{LATEST_REACTOR, living_worker};
use crate::store::{Error, Store};

/// At most this many bad objects, and as many failures, are named.
pub(super) const MAX_PROBLEMS: usize = 100;

#[derive(Debug, Serialize)]
pub struct Status {
    /// Whether every stream that a worker's settings include is current. Imported ones do not count.
    pub current: bool,
    pub streams: Vec<StreamReport>,
    /// Objects that are stored whole, but have a field that could not be read into its column.
    pub problems: Vec<Problem>,
    /// What reactors have failed at, and will try again.
    pub failures: Vec<Failure>,
}

#[derive(Debug, Serialize)]
pub struct Failure {
    pub cluster: String,
    pub reactor: String,
    /// These three are none for a failure of the reactor as a whole.
    pub subject: Option<String>,
    pub task: Option<String>,
    pub attempts: Option<i64>,
    pub error: String,
}

#[derive(Debug, Serialize)]
pub struct StreamReport {
    #[serde(flatten)]
    pub status: StreamStatus,
    pub objects: i64,
    /// The worker that follows its cluster, as `HOST:PID`.
    pub worker: Option<String>,
    /// How many objects were found to differ with no change to explain it, and were mended.
    pub drift: i64,
    /// When it was last compared with a complete list.
    #[serde(serialize_with = "as_text")]
    pub audited_at: Option<Millis>,
}

#[derive(Debug, Serialize)]
pub struct Problem {
    pub cluster: String,
    pub resource: String,
    pub namespace: Option<String>,
    pub name: String,
    pub problem: String,
}

impl Problem {
    pub(super) fn read(row: (String, String, Option<String>, String, String)) -> Problem {
        let (cluster, resource, namespace, name, problem) = row;
        Problem { cluster, resource, namespace, name, problem }
    }
}

/// See [`Status::current`].
pub(super) fn are_current(streams: &[StreamReport]) -> bool {
    let followed = streams.iter().map(|stream| &stream.status).filter(|stream| stream.is_followed).cloned();
    let (imported, watched): (Vec<_>, Vec<_>) = followed.partition(|stream| stream.state == StreamState::Imported);
    Freshness::of(&watched).current || (watched.is_empty() && !imported.is_empty())
}

impl Status {
    /// Whether each stream has finished its list, resumed its watch or failed, and there is something to serve.
    pub fn is_ready(&self) -> bool {
        let streams = || self.streams.iter().map(|stream| &stream.status);
        streams().all(|stream| !matches!(stream.state, StreamState::Pending | StreamState::Listing))
            && streams().any(|stream| stream.first_synced_at.is_some())
    }
}

impl Store {
    pub async fn status(&self) -> Result<Status, Error> {
        let mut tx = self.db.read().await?;
        let (worker, silence) = (living_worker("c", tx.dialect()), super::freshness::silence(tx.dialect()));
        let sql = format!(
            "SELECT c.name, {silence}, {worker}, CASE WHEN s.resource = 'namespaces' AND s.namespace <> '' \
             THEN (SELECT count(*) FROM kt_objects o WHERE o.resource = s.resource AND o.namespace = '' \
             AND o.name = s.namespace AND o.cluster_id = s.cluster_id) \
             ELSE (SELECT CAST(sum(t.n) AS BIGINT) FROM kt_totals t WHERE t.resource = s.resource \
             AND t.cluster_id = s.cluster_id AND (s.namespace = '' OR t.namespace = s.namespace)) END, \
             s.drift, s.audited_at, {STREAM_COLUMNS} \
             FROM kt_clusters c JOIN kt_streams s ON s.cluster_id = c.id ORDER BY c.name, s.resource, s.namespace"
        );
        let rows = tx.rows(&sql, &args![]).await?;
        let report = |row: &Vec<crate::model::Value>| {
            let [cluster, silence, worker, objects, drift, audited_at, stream @ ..] = &row[..] else {
                return None;
            };
            Some(StreamReport {
                status: StreamStatus::read(cluster.text()?, silence.int(), stream)?,
                objects: objects.int().unwrap_or(0),
                worker: worker.text().map(String::from),
                drift: drift.int().unwrap_or(0),
                audited_at: audited_at.int(),
            })
        };
        let streams: Vec<StreamReport> = rows.iter().filter_map(report).collect();
        let sql = format!(
            "SELECT c.name, o.resource, NULLIF(o.namespace, ''), o.name, o.problem FROM kt_objects o \
             JOIN kt_clusters c ON c.id = o.cluster_id WHERE o.problem IS NOT NULL ORDER BY o.problem, o.id LIMIT {MAX_PROBLEMS}"
        );
        let problems = tx.fetch(&sql, &args![]).await?.into_iter().map(Problem::read);
        let current = are_current(&streams);
        Ok(Status { current, streams, problems: problems.collect(), failures: failures(&mut tx).await? })
    }
}

async fn failures(tx: &mut Tx) -> Result<Vec<Failure>, Error> {
    let failed = format!("t JOIN kt_clusters c ON c.id = t.cluster_id {LATEST_REACTOR} WHERE t.error IS NOT NULL");
    let sql = format!(
        "SELECT c.name, t.reactor, '', '', CAST(NULL AS BIGINT), t.error FROM kt_reactors {failed} UNION ALL \
         SELECT c.name, t.reactor, t.subject, t.task, t.attempts, t.error FROM kt_reactor_tasks {failed} \
         ORDER BY 3, 1, 2, 4 LIMIT {MAX_PROBLEMS}"
    );
    let failure = |(cluster, reactor, subject, task, attempts, error): (_, _, _, _, Option<i64>, _)| Failure {
        cluster,
        reactor,
        subject: attempts.and(subject),
        task: attempts.and(task),
        attempts,
        error,
    };
    Ok(tx.fetch(&sql, &args![]).await?.into_iter().map(failure).collect())
}
