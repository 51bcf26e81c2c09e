//! What each namespace holds and requests: a few queries, however many namespaces there are.

mod allowance;
mod page;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::ser::{Serialize, Serializer};

pub use allowance::Allowance;
pub use page::{Entry, Reading, columns};

use super::Snapshot;
use super::compile::{Compiler, all};
use crate::kinds::{Catalog, Kind, builtin};
use crate::model::{Type, Value};
use crate::query::{Field, Filter};
use crate::store::Error;

const COUNTED: [&str; 10] = [
    "pods",
    "deployments",
    "statefulsets",
    "daemonsets",
    "jobs",
    "cronjobs",
    "services",
    "ingresses",
    "persistentvolumeclaims",
    "roles",
];
const SUMMED: [&str; 4] = ["cpu_request_millis", "memory_request_bytes", "cpu_limit_millis", "memory_limit_bytes"];
const PHASE: Field = Field::Column("phase", Type::Text);

/// A cluster and a namespace.
pub type Place = (Arc<str>, Arc<str>);

/// A figure is none where its kind is not synced: unknown, rather than 0.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    counts: [Option<i64>; COUNTED.len()],
    running_pods: Option<i64>,
    /// Over pods that have not finished.
    sums: [Option<i64>; SUMMED.len()],
}

fn figure_names() -> impl Iterator<Item = &'static str> {
    COUNTED.into_iter().chain(["running_pods"]).chain(SUMMED)
}

impl Usage {
    fn figures(&self) -> impl Iterator<Item = (&'static str, Option<i64>)> {
        figure_names().zip(self.counts.into_iter().chain([self.running_pods]).chain(self.sums))
    }

    fn figure(&self, name: &str) -> Option<i64> {
        self.figures().find(|(own, _)| *own == name)?.1
    }

    fn plus(&self, other: &Usage) -> Usage {
        let plus = |a: Option<i64>, b: Option<i64>| Some(a?.saturating_add(b?));
        Usage {
            counts: std::array::from_fn(|index| plus(self.counts[index], other.counts[index])),
            running_pods: plus(self.running_pods, other.running_pods),
            sums: std::array::from_fn(|index| plus(self.sums[index], other.sums[index])),
        }
    }
}

impl Serialize for Usage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.figures())
    }
}

/// The kinds that usage is made of, pods first. They are built in, so every catalog has them all.
pub fn kinds(catalog: &Catalog) -> Vec<&Kind> {
    COUNTED.iter().filter_map(|name| catalog.find(name).map(|kind| &**kind)).collect()
}

impl Snapshot {
    /// The usage of `places` or, given none, of every selected namespace. The snapshot must cover [`kinds`].
    pub async fn usage(
        &mut self,
        catalog: &Catalog,
        places: Option<Vec<Place>>,
    ) -> Result<BTreeMap<Place, Usage>, Error> {
        let filter = places.as_ref().map_or(self.selected_namespaces(builtin::pods())?, |places| {
            Filter::OneOf(Field::NAMESPACE, places.iter().map(|(_, namespace)| namespace.into()).collect())
        });
        let mut usage: BTreeMap<Place, Usage> =
            places.iter().flatten().map(|place| (place.clone(), Usage::default())).collect();
        if places.is_none() {
            usage.extend(self.named_places(catalog).await?.into_iter().map(|place| (place, Usage::default())));
        }
        let kinds = kinds(catalog);
        for (place, index, count) in self.counts(&kinds, &filter).await? {
            usage.entry(place).or_default().counts[index] = Some(count);
        }
        for group in self.totals(builtin::pods(), &filter, &[Field::Cluster, Field::NAMESPACE, PHASE], &SUMMED).await? {
            let Some(usage) = place(&group.by).and_then(|place| usage.get_mut(&place)) else { continue };
            let phase = group.by.get(2).and_then(Value::text);
            if phase == Some("Running") {
                usage.running_pods = Some(group.count);
            }
            if !matches!(phase, Some("Succeeded" | "Failed")) {
                for (sum, part) in usage.sums.iter_mut().zip(group.sums) {
                    *sum = Some(sum.unwrap_or(0).saturating_add(part));
                }
            }
        }
        for ((cluster, namespace), usage) in &mut usage {
            for (count, kind) in usage.counts.iter_mut().zip(&kinds) {
                *count = self.knows(cluster, kind, namespace).then(|| count.unwrap_or(0));
            }
            for figure in usage.sums.iter_mut().chain([&mut usage.running_pods]) {
                *figure = usage.counts[0].map(|_| figure.unwrap_or(0));
            }
        }
        Ok(usage)
    }

    /// How many objects a place has of the kind with that index. At present one tally has them all.
    async fn counts(&mut self, kinds: &[&Kind], filter: &Filter) -> Result<Vec<(Place, usize, i64)>, Error> {
        let mut counts = Vec::new();
        if self.selection.at.is_some() {
            for (index, kind) in kinds.iter().enumerate() {
                let groups = self.totals(kind, filter, &[Field::Cluster, Field::NAMESPACE], &[]).await?;
                counts.extend(groups.iter().filter_map(|group| Some((place(&group.by)?, index, group.count))));
            }
            return Ok(counts);
        }
        let mut compiler = Compiler::new(self.tx.dialect());
        let sql = format!(
            "SELECT t.cluster_id, t.namespace, t.resource, CAST(sum(t.n) AS BIGINT) FROM kt_totals t WHERE {} \
             GROUP BY 1, 2, 3",
            self.is_counted(&mut compiler, kinds, filter)
        );
        for mut row in self.tx.rows(&sql, &compiler.args).await? {
            self.name_clusters(&[Field::Cluster], &mut row);
            let index = kinds.iter().position(|kind| row[2].text() == Some(&kind.name));
            counts.extend(place(&row).zip(index).map(|(place, index)| (place, index, row[3].int().unwrap_or(0))));
        }
        Ok(counts)
    }

    /// The condition that a row `t` of `kt_totals` is of one of `kinds` and of a selected cluster, and may be seen.
    fn is_counted(&self, compiler: &mut Compiler, kinds: &[&Kind], namespaces: &Filter) -> String {
        let names: Vec<Value> = kinds.iter().map(|kind| (&kind.name).into()).collect();
        all([
            compiler.one_of("t.resource", &names),
            compiler.filter(namespaces),
            self.in_clusters(compiler),
            self.permits(compiler, "t.resource", "t.namespace"),
        ])
    }

    /// The selected namespaces that are stored themselves, or have a quota.
    async fn named_places(&mut self, catalog: &Catalog) -> Result<BTreeSet<Place>, Error> {
        let mut places = BTreeSet::new();
        for (kind, name) in [("namespaces", Field::NAME), ("resourcequotas", Field::NAMESPACE)] {
            let Some(kind) = catalog.find(kind) else { continue };
            let groups = self.totals(kind, &Filter::EVERYTHING, &[Field::Cluster, name], &[]).await?;
            places.extend(groups.iter().filter_map(|group| place(&group.by)));
        }
        Ok(places)
    }

    /// The namespaces that [`Snapshot::usage`] covers at present, found without counting anything.
    async fn places(&mut self, catalog: &Catalog) -> Result<BTreeSet<Place>, Error> {
        let (mut places, mut compiler) = (self.named_places(catalog).await?, Compiler::new(self.tx.dialect()));
        let is_counted = self.is_counted(&mut compiler, &kinds(catalog), &self.selected_namespaces(builtin::pods())?);
        let sql = format!("SELECT DISTINCT t.cluster_id, t.namespace FROM kt_totals t WHERE {is_counted}");
        for mut row in self.tx.rows(&sql, &compiler.args).await? {
            self.name_clusters(&[Field::Cluster], &mut row);
            places.extend(place(&row));
        }
        Ok(places)
    }
}

fn place(by: &[Value]) -> Option<Place> {
    if let [Value::Text(cluster), Value::Text(namespace), ..] = by {
        Some((cluster.clone(), namespace.clone()))
    } else {
        None
    }
}
