//! Turns a query's relations into plain filters, as they stand in the snapshot.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::Snapshot;
use crate::kinds::{Catalog, Kind};
use crate::model::{Type, Value};
use crate::query::{Field, Filter, Invalid, ListQuery, Relation};
use crate::store::{Error, Store};

/// Services that share a name may differ in their selectors this many times.
const MAX_SELECTORS: usize = 25;

impl Store {
    /// Opens a snapshot for a list. It covers the kinds that the query's relations join, and `others`.
    pub async fn snapshot_for(&self, query: &ListQuery, others: &[&Kind]) -> Result<Snapshot, Error> {
        let mut kinds = [&[&*query.kind], others].concat();
        if query.relations.is_empty() && others.is_empty() {
            return self.snapshot(&query.selection, &kinds).await;
        }
        let catalog = self.catalog().await?;
        kinds.extend(query.relations.iter().flat_map(|relation| joined(&catalog, relation)));
        let mut snapshot = self.snapshot(&query.selection, &kinds).await?;
        snapshot.within_namespaces(&query.kind)?;
        snapshot.check_namespaces(&[&query.kind])?;
        // Without its services such a list is empty, and must say why.
        for relation in query.relations.iter().filter(|relation| matches!(relation, Relation::Service(_))) {
            joined(&catalog, relation).for_each(|kind| snapshot.note_what_is_not_synced(kind));
        }
        snapshot.joinable = Some(catalog.clone());
        Ok(snapshot)
    }
}

/// The kinds that a relation reads. Events own nothing, and change all the time.
fn joined<'c>(catalog: &'c Catalog, relation: &Relation) -> impl Iterator<Item = &'c Kind> {
    catalog.kinds().iter().map(|kind| &**kind).filter(move |kind| match relation {
        Relation::Service(_) => *kind.name == *"services",
        Relation::Ancestor(_) => *kind.name != *"events",
    })
}

impl Snapshot {
    pub(super) async fn resolve<'q>(&mut self, query: &'q ListQuery) -> Result<Cow<'q, ListQuery>, Error> {
        let mut filters = Vec::new();
        for relation in &query.relations {
            let refusal = || Invalid::new(relation.parameter(), "this route cannot join other kinds; leave it out");
            let catalog = self.joinable.clone().ok_or_else(refusal)?;
            let mut kinds: Vec<&Kind> = joined(&catalog, relation).collect();
            filters.push(match relation {
                Relation::Service(name) => self.selected_by(&kinds, name).await?,
                Relation::Ancestor(ancestor) => {
                    kinds.retain(|kind| kind.name != query.kind.name);
                    kinds.push(&query.kind);
                    let ids = self.descendants(&catalog, &kinds, ancestor, &query.kind).await?;
                    Filter::OneOf(Field::Column("id", Type::Int), ids)
                }
            });
        }
        Ok(if filters.is_empty() { Cow::Borrowed(query) } else { Cow::Owned(query.resolved(filters)) })
    }

    /// The filter for the pods that the services of this name select, each in its own cluster and namespace.
    async fn selected_by(&mut self, services: &[&Kind], name: &str) -> Result<Filter, Error> {
        let by = [Field::Cluster, Field::Column("selector", Type::Json), Field::NAMESPACE];
        let mut namespaces: BTreeMap<[Arc<str>; 2], Vec<Value>> = BTreeMap::new();
        for kind in services {
            for group in self.totals(kind, &Filter::equals(Field::NAME, name), &by, &[]).await? {
                if let Ok([Value::Text(cluster), Value::Text(selector), namespace]) = <[Value; 3]>::try_from(group.by) {
                    namespaces.entry([cluster, selector]).or_default().push(namespace);
                }
            }
        }
        if namespaces.len() > MAX_SELECTORS {
            let cause = format!(
                "the services named {name:?} have more than {MAX_SELECTORS} different selectors; name a namespace"
            );
            return Err(Invalid::new("service", cause).into());
        }
        let selected = namespaces.into_iter().filter_map(|([cluster, selector], namespaces)| {
            let labels: BTreeMap<String, String> = serde_json::from_str(&selector).ok()?;
            let place = [Filter::equals(Field::Cluster, &cluster), Filter::OneOf(Field::NAMESPACE, namespaces)];
            let labels: Vec<Filter> =
                labels.into_iter().map(|(key, value)| Filter::equals(Field::Label(key), value)).collect();
            (!labels.is_empty()).then(|| Filter::All(place.into_iter().chain(labels).collect()))
        });
        Ok(Filter::Any(selected.collect()))
    }
}
