//! Defining a cluster's resources, and retiring those that it no longer has.

use std::sync::Arc;

use super::{ClusterWriter, Stream, Transaction, rebuild};
use crate::db::{OnConflict, args};
use crate::kinds::{Definition, Kind};
use crate::model::stream::ListCause;
use crate::model::{Resource, Value, time};
use crate::store::{Error, catalog, schema};

impl ClusterWriter {
    /// Each resource that has a stream, followed or not.
    pub fn resources(&self) -> impl Iterator<Item = &Arc<str>> {
        self.streams.keys().map(|(resource, _)| resource)
    }
}

impl Transaction<'_> {
    /// The kind with which to observe this cluster's objects of a resource, which is defined now if it is new.
    pub async fn register(&mut self, resource: &Resource) -> Result<Arc<Kind>, Error> {
        if let Some(kind) = catalog::kind_in(&mut self.tx, self.writer.cluster_id, &resource.name()).await? {
            return Ok(kind);
        }
        let definition = Definition::of(resource.clone());
        self.define(&[&definition]).await?;
        Ok(Arc::new(definition.kind()))
    }

    /// Stores definitions, and projects a resource's log again if its columns have changed. No object that was
    /// observed under an earlier definition may be applied afterwards.
    pub async fn define(&mut self, definitions: &[&Definition]) -> Result<(), Error> {
        let cluster_id = self.writer.cluster_id;
        let stored = catalog::definitions(&mut self.tx, cluster_id).await?;
        let (mut rows, mut outdated) = (Vec::new(), Vec::new());
        for &new in definitions {
            let name = new.resource.name();
            let old = stored.iter().find(|old| old.resource.name() == name);
            if old.map_or(new.is_redundant(), |old| old == new) {
                continue;
            }
            if old.is_some_and(|old| old.resource.version != new.resource.version) {
                self.relist(&name);
            }
            if !new.projects_like(old.unwrap_or(&Definition::default())) {
                outdated.push(name.clone());
            }
            rows.push(vec![name.into(), cluster_id.into(), Value::json(new)]);
        }
        if rows.is_empty() {
            return Ok(());
        }
        self.has_defined = true;
        self.tx.insert(&schema::resources(), rows, OnConflict::Replace).await?;
        rebuild::backfill(&mut self.tx, cluster_id, &outdated).await
    }

    /// Logs the deletion of every object of a kind and a gap, and forgets its streams. Its definition and its history stay.
    pub async fn retire(&mut self, kind: &Arc<Kind>) -> Result<(), Error> {
        let stream = Arc::new(Stream { kind: kind.clone(), namespace: "".into() });
        let own = self.writer.streams.iter().filter(|((resource, _), _)| *resource == kind.name);
        let gaps: Vec<_> = own.map(|((_, namespace), progress)| (namespace.clone(), progress.retire())).collect();
        self.start_list(&stream, ListCause::Check).await?;
        self.sweep(&stream, time::now()).await?;
        for (namespace, gap) in gaps {
            self.record_gap(&Arc::new(Stream { kind: kind.clone(), namespace }), gap, time::now()).await?;
        }
        self.forget(&kind.name).await
    }

    /// Takes the streams of a resource that has no objects out of the status.
    pub async fn forget(&mut self, resource: &str) -> Result<(), Error> {
        self.writer.streams.retain(|(own, _), _| **own != *resource);
        let sql = "DELETE FROM kt_streams WHERE resource = $1 AND cluster_id = $2";
        self.tx.execute(sql, &args![resource, self.writer.cluster_id]).await?;
        Ok(())
    }

    /// Objects look different in another version, and only a list brings those that do not change.
    fn relist(&mut self, resource: &str) {
        for (_, progress) in self.writer.streams.iter_mut().filter(|((own, _), _)| **own == *resource) {
            (progress.position, progress.dirty) = (Value::Null, true);
        }
    }
}
