//! The state of sync, as far as it concerns what a caller may list.

use super::Status;
use super::compile::{Compiler, all};
use super::permit::PLACE;
use super::status::{MAX_PROBLEMS, Problem, StreamReport, are_current};
use crate::kinds::Kind;
use crate::query::Selection;
use crate::store::{Error, Store};

impl Store {
    pub(in crate::store) async fn permitted_status(&self) -> Result<Status, Error> {
        let catalog = self.catalog().await?;
        let kinds: Vec<&Kind> = catalog.kinds().iter().map(|kind| &**kind).collect();
        let mut snapshot = self.snapshot(&Selection::default(), &kinds).await?;
        snapshot.keep_to_followed_streams();

        let mut compiler = Compiler::new(snapshot.tx.dialect());
        let sql = format!(
            "SELECT c.name, t.resource, t.namespace, CAST(sum(t.n) AS BIGINT) FROM (\
             SELECT cluster_id, resource, namespace, n FROM kt_totals WHERE resource <> 'namespaces' UNION ALL \
             SELECT cluster_id, resource, name, 1 FROM kt_objects WHERE resource = 'namespaces') t \
             JOIN kt_clusters c ON c.id = t.cluster_id WHERE {} AND {} GROUP BY 1, 2, 3 ORDER BY 1, 2",
            snapshot.in_clusters(&mut compiler),
            snapshot.permits(&mut compiler, "t.resource", "t.namespace"),
        );
        let counts: Vec<(String, String, String, i64)> = snapshot.tx.fetch(&sql, &compiler.args).await?;

        let mut compiler = Compiler::new(snapshot.tx.dialect());
        let sql = format!(
            "SELECT c.name, t.resource, NULLIF(t.namespace, ''), t.name, t.problem FROM kt_objects t \
             JOIN kt_clusters c ON c.id = t.cluster_id WHERE t.problem IS NOT NULL AND {} \
             ORDER BY t.problem, t.id LIMIT {MAX_PROBLEMS}",
            all([snapshot.in_clusters(&mut compiler), snapshot.permits(&mut compiler, "t.resource", PLACE)]),
        );
        let problems = snapshot.tx.fetch(&sql, &compiler.args).await?.into_iter().map(Problem::read).collect();

        let report = |status: super::StreamStatus| {
            let key = (&status.cluster, &status.resource);
            let own = counts[counts.partition_point(|row| (&row.0, &row.1) < key)..].iter();
            let own = own.take_while(|row| (&row.0, &row.1) == key).filter(|row| status.covers(&row.2));
            StreamReport { objects: own.map(|row| row.3).sum(), status, worker: None, drift: 0, audited_at: None }
        };
        let streams: Vec<StreamReport> = snapshot.streams.into_iter().map(report).collect();
        Ok(Status { current: are_current(&streams), streams, problems, failures: Vec::new() })
    }
}
