//! Usage and quotas together: of namespaces or of groups of them, sorted and paged.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::{Allowance, Place, Usage, figure_names, place};
use crate::kinds::{Catalog, Kind, builtin};
use crate::model::time::Millis;
use crate::model::{Type, Value};
use crate::query::{Field, Filter, Grouping, Order, Selection, UsageQuery};
use crate::store::read::Snapshot;
use crate::store::read::report::{self, ReportQuery};
use crate::store::{Error, Store};

/// A namespace, a cluster, or the namespaces that share a label's value.
#[derive(Debug, Default, Serialize)]
pub struct Entry {
    cluster: Value,
    namespace: Value,
    /// The label's value.
    group: Value,
    namespaces: i64,
    #[serde(flatten)]
    usage: Usage,
    /// The highest share that is used of any one limit, and the resource of that limit.
    quota_percent: Option<f64>,
    quota_resource: Option<String>,
    resources: BTreeMap<String, Allowance>,
}

/// The columns that entries can be sorted by.
pub fn columns() -> Vec<&'static str> {
    ["cluster", "namespace", "group", "namespaces", "quota_percent"].into_iter().chain(figure_names()).collect()
}

impl Entry {
    fn value(&self, column: &str) -> Value {
        match column {
            "cluster" => self.cluster.clone(),
            "namespace" => self.namespace.clone(),
            "group" => self.group.clone(),
            "namespaces" => self.namespaces.into(),
            "quota_percent" => self.quota_percent.map_or(Value::Null, Value::Real),
            figure => self.usage.figure(figure).into(),
        }
    }

    fn compare(&self, other: &Entry, (column, descending): (&str, bool)) -> Ordering {
        let (own, others) = (self.value(column), other.value(column));
        let order = own.partial_cmp(&others).unwrap_or(Ordering::Equal);
        own.is_null().cmp(&others.is_null()).then(if descending { order.reverse() } else { order })
    }

    fn add(&mut self, usage: Usage, quotas: Vec<(String, Allowance)>) {
        self.usage = if self.namespaces == 0 { usage } else { self.usage.plus(&usage) };
        self.namespaces += 1;
        for (resource, allowance) in quotas {
            if allowance.highest_percent > self.quota_percent {
                (self.quota_percent, self.quota_resource) = (allowance.highest_percent, Some(resource.clone()));
            }
            allowance.add_to(&mut self.resources, resource);
        }
    }
}

/// A snapshot, with the quota report that it was opened for.
pub struct Reading {
    pub snapshot: Snapshot,
    pub(super) quotas: ReportQuery,
    pub(super) catalog: Arc<Catalog>,
}

impl Store {
    /// Covers every kind that usage is made of, and every kind that a quota counts.
    pub async fn read_usage(&self, selection: &Selection, now: Millis) -> Result<Reading, Error> {
        let catalog = self.catalog().await?;
        let mut quotas = ReportQuery::new(report::find("quota_headroom")?, &catalog, selection.clone(), now);
        quotas.arguments.insert("resources", "all".into());
        // Pods come first, so that freshness tells where they are not synced.
        quotas
            .kinds
            .splice(..0, super::COUNTED.iter().chain(&["namespaces"]).filter_map(|name| catalog.find(name).cloned()));
        Ok(Reading { snapshot: self.snapshot_for_report(&mut quotas).await?, quotas, catalog })
    }
}

impl Reading {
    /// How many pods have dropped out of quotas by outstaying their deletion. It changes with no entry in the log.
    pub async fn lapsed_pods(&mut self) -> Result<i64, Error> {
        if self.quotas.selection.at.is_some() {
            return Ok(0);
        }
        let lapsed = Filter::Compare(Field::Column("quota_ends_at", Type::Time), Order::Less, self.quotas.now.into());
        Ok(self.snapshot.totals(builtin::pods(), &lapsed, &[], &[]).await?.first().map_or(0, |total| total.count))
    }

    /// A page of entries, and how many there are on all pages.
    pub async fn page(mut self, query: &UsageQuery) -> Result<(Vec<Entry>, usize), Error> {
        let is_in_name_order =
            matches!(query.sort[..], [] | [("cluster", false)] | [("cluster", false), ("namespace", false)]);
        if query.by != Grouping::Namespace
            || !is_in_name_order
            || query.window.limit.is_none()
            || query.selection.at.is_some()
        {
            let mut entries = self.entries(query, None).await?;
            let keys = || query.sort.iter().copied().chain([("group", false)]);
            entries.sort_by(|a, b| keys().fold(Ordering::Equal, |order, key| order.then_with(|| a.compare(b, key))));
            let total = entries.len();
            return Ok((query.window.of(entries), total));
        }
        // The names alone decide this page, so only its namespaces need counting.
        let places = self.snapshot.places(&self.catalog).await?;
        let (total, page) = (places.len(), query.window.of(places));
        if page.is_empty() {
            return Ok((Vec::new(), total));
        }
        self.snapshot.selection.namespaces = page.iter().map(|(_, namespace)| namespace.to_string()).collect();
        self.quotas.selection = self.snapshot.selection.clone();
        Ok((self.entries(query, Some(page)).await?, total))
    }

    /// In order of their names. `only` are some namespaces, in that order too.
    async fn entries(&mut self, query: &UsageQuery, only: Option<Vec<Place>>) -> Result<Vec<Entry>, Error> {
        let mut usage = self.snapshot.usage(&self.catalog, only.clone()).await?;
        let labels = match (&query.by, self.catalog.find("namespaces").cloned()) {
            (Grouping::Label(key), Some(namespaces)) => self.labels(&namespaces, key).await?,
            _ => BTreeMap::new(),
        };
        let cluster_labels = match &query.by {
            Grouping::ClusterLabel(key) => self.snapshot.cluster_labels(key).await?,
            _ => BTreeMap::new(),
        };
        let mut quotas: BTreeMap<Place, Vec<(String, Allowance)>> = BTreeMap::new();
        for (place, resource, allowance) in self.allowances().await? {
            quotas.entry(place).or_default().push((resource, allowance));
        }
        usage.retain(|place, _| only.as_ref().is_none_or(|only| only.binary_search(place).is_ok()));
        let mut groups: BTreeMap<[Option<Arc<str>>; 3], Entry> = BTreeMap::new();
        for (place, usage) in usage {
            let key = match query.by {
                Grouping::Namespace => [Some(place.0.clone()), Some(place.1.clone()), None],
                Grouping::Cluster => [Some(place.0.clone()), None, None],
                Grouping::Label(_) => [None, None, labels.get(&place).cloned()],
                Grouping::ClusterLabel(_) => [None, None, cluster_labels.get(&*place.0).cloned()],
            };
            let [cluster, namespace, group] = key.each_ref().map(|name| name.as_ref().into());
            let entry = groups.entry(key).or_insert(Entry { cluster, namespace, group, ..Entry::default() });
            entry.add(usage, quotas.remove(&place).unwrap_or_default());
        }
        Ok(groups.into_values().collect())
    }

    async fn labels(&mut self, namespaces: &Kind, key: &str) -> Result<BTreeMap<Place, Arc<str>>, Error> {
        let by = [Field::Cluster, Field::NAME, Field::Label(key.into())];
        let groups = self.snapshot.totals(namespaces, &Filter::EVERYTHING, &by, &[]).await?;
        Ok(groups.iter().filter_map(|group| Some((place(&group.by)?, group.by.get(2)?.text()?.into()))).collect())
    }
}
