//! Checking a store against its live cluster, object by object.

use super::{Error, feed, plan};
use crate::cluster::{Cluster, Sink};
use crate::kinds::Catalog;
use crate::model::Json;
use crate::model::stream::{Arrival, Signal, StreamState};
use crate::redact::Rules;
use crate::store::read::{Comparison, Difference};
use crate::store::write::{Observation, Stream};
use crate::store::{self, Store};

const BATCH_BYTES: usize = 4 << 20;

#[derive(Debug, Default)]
pub struct Verdict {
    pub compared: u64,
    pub findings: Vec<Finding>,
    /// Streams that the credentials may not list.
    pub forbidden: Vec<String>,
}

#[derive(Debug)]
pub struct Finding {
    pub resource: String,
    pub namespace: String,
    pub name: String,
    pub difference: Difference,
}

struct Checker<'a> {
    stream: &'a Stream,
    rules: &'a Rules,
    comparison: Comparison<'a>,
    batch: Vec<Observation>,
    batch_bytes: usize,
    compared: u64,
    outcome: Result<(), store::Error>,
}

impl Checker<'_> {
    async fn flush(&mut self) {
        if self.outcome.is_ok() {
            self.outcome = self.comparison.take(&self.batch).await;
        }
        self.compared += self.batch.drain(..).count() as u64;
        self.batch_bytes = 0;
    }
}

impl Sink for Checker<'_> {
    async fn object(&mut self, _: Arrival, object: Json<'_>) {
        let object = feed::observe(&self.stream.kind, self.rules, object);
        self.batch_bytes += object.size();
        self.batch.push(object);
        if self.batch_bytes > BATCH_BYTES {
            self.flush().await;
        }
    }

    async fn signal(&mut self, _: Signal) {}
}

/// Lists every stream that the store follows for the cluster, and compares. A change in flight is a difference too.
pub async fn verify(store: &Store, cluster: &Cluster, rules: &Rules) -> Result<Verdict, Error> {
    let unreachable = |cause| Error::Cluster { cluster: cluster.name().into(), cause };
    let catalog = Catalog::of_cluster(&store.definitions(cluster.name()).await?);
    let mut streams = store.status().await?.streams;
    streams.retain(|stream| stream.status.cluster == cluster.name());
    if streams.is_empty() {
        return Err(Error::UnknownCluster(cluster.name().into()));
    }
    let (discovery, mut verdict) = (cluster.discover().await.map_err(unreachable)?, Verdict::default());
    for status in streams
        .into_iter()
        .map(|stream| stream.status)
        .filter(|status| status.is_followed && status.state != StreamState::Missing)
    {
        let Some(kind) = catalog.get(&status.resource) else { continue };
        let stream = Stream { kind: kind.clone(), namespace: status.namespace.unwrap_or_default().into() };
        let comparison = store.compare(cluster.name(), &stream).await?;
        let mut checker = Checker {
            stream: &stream,
            rules,
            comparison,
            batch: Vec::new(),
            batch_bytes: 0,
            compared: 0,
            outcome: Ok(()),
        };
        match cluster.list(&plan::target(&stream, plan::served(&kind.resource, &discovery)), &mut checker).await {
            Err(error) if error.is_forbidden() => {
                verdict.forbidden.push(stream.to_string());
                continue;
            }
            listed => listed.map_err(unreachable)?,
        };
        checker.flush().await;
        checker.outcome?;
        verdict.compared += checker.compared;
        let differences = checker.comparison.finish().await?.into_iter();
        let finding =
            |(namespace, name, difference)| Finding { resource: status.resource.clone(), namespace, name, difference };
        verdict.findings.extend(differences.map(finding));
    }
    Ok(verdict)
}
