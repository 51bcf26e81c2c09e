//! Everything that an object owns, found one generation at a time, each with one statement over all kinds.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::Snapshot;
use super::compile::Compiler;
use crate::kinds::common::Owner;
use crate::kinds::{Catalog, Kind};
use crate::model::Value;
use crate::query::{Ancestor, Field, Filter, Invalid};
use crate::store::Error;

const MAX_OBJECTS: usize = 50_000;
const MAX_GENERATIONS: usize = 20;
/// An index is probed for each pair of a namespace and a name, so past this many namespaces a scan is cheaper.
const MAX_NAMESPACES_TO_PROBE: usize = 8;
/// SQLite unites at most 500 selects.
const KINDS_IN_A_STATEMENT: usize = 100;

struct Object<'k> {
    kind: &'k Kind,
    id: i64,
    cluster_id: i64,
    namespace: Arc<str>,
    name: Arc<str>,
    uid: Value,
    owners: Vec<Owner>,
}

impl Object<'_> {
    /// Whether `child` means this object by `owner`, given that name and namespace fit. Imports may lack uids.
    fn is(&self, owner: &Owner, child: &Object) -> bool {
        self.cluster_id == child.cluster_id
            && self.kind.resource.kind == owner.kind
            && self.uid.text().is_none_or(|uid| owner.uid.is_empty() || uid == owner.uid)
    }
}

impl Snapshot {
    /// The ids of the objects of the `wanted` kind that descend from `ancestor` through objects of `kinds`.
    pub(super) async fn descendants(
        &mut self,
        catalog: &Catalog,
        kinds: &[&Kind],
        ancestor: &Ancestor,
        wanted: &Kind,
    ) -> Result<Vec<Value>, Error> {
        let (first, ancestor_kind) = match ancestor {
            Ancestor::Uid(uid) => (Filter::equals(Field::OWNER_UID, uid), ""),
            Ancestor::Named { kind, name } => (
                Filter::equals(Field::OWNER_NAME, name),
                &**catalog.find(kind).map_or(kind, |kind| &kind.resource.kind),
            ),
        };
        let is_ancestor = |owner: &Owner| match ancestor {
            Ancestor::Uid(uid) => owner.uid == *uid,
            Ancestor::Named { name, .. } => owner.name == *name && owner.kind.eq_ignore_ascii_case(ancestor_kind),
        };
        // No index finds an object by a further owner, so the few that have any are read once, and kept as candidates.
        let candidates = self.owned(kinds, &Filter::Any(vec![first, Filter::Present(Field::OTHER_OWNERS)])).await?;
        let (mut generation, mut candidates): (Vec<Object>, Vec<Object>) =
            candidates.into_iter().partition(|object| object.owners.iter().any(is_ancestor));
        let (mut seen, mut ids) = (HashSet::default(), Vec::new());
        for _ in 0..=MAX_GENERATIONS {
            generation.retain(|object| seen.insert(object.id));
            if generation.is_empty() {
                return Ok(ids);
            }
            ids.extend(generation.iter().filter(|own| own.kind.name == wanted.name).map(|own| Value::Int(own.id)));
            candidates.extend(self.owned(kinds, &naming_as_owner(&generation)).await?);
            check_size(seen.len() + candidates.len())?;
            generation = take_children(&generation, &mut candidates);
        }
        Err(Invalid::new("ancestor", format!("its chain of owners is longer than {MAX_GENERATIONS}")).into())
    }

    async fn owned<'k>(&mut self, kinds: &[&'k Kind], filter: &Filter) -> Result<Vec<Object<'k>>, Error> {
        let mut objects = Vec::new();
        for kinds in kinds.chunks(KINDS_IN_A_STATEMENT) {
            let (mut compiler, mut selects) = (Compiler::new(self.tx.dialect()), Vec::new());
            for (index, kind) in kinds.iter().enumerate() {
                let source = self.source(&mut compiler, kind, filter, None)?;
                selects.push(format!(
                    "SELECT CAST({index} AS BIGINT), t.id, t.cluster_id, t.namespace, t.name, t.uid, t.owner_kind, \
                     t.owner_name, t.owner_uid, t.other_owners FROM {} WHERE {}",
                    source.from, source.condition
                ));
            }
            let sql = format!("{} LIMIT {}", selects.join(" UNION ALL "), MAX_OBJECTS + 1);
            objects.extend(self.tx.rows(&sql, &compiler.args).await?.iter().filter_map(|row| read(kinds, row)));
            check_size(objects.len())?;
        }
        Ok(objects)
    }
}

fn read<'k>(kinds: &[&'k Kind], row: &[Value]) -> Option<Object<'k>> {
    let [index, id, cluster_id, Value::Text(namespace), Value::Text(name), uid, owner @ .., others] = row else {
        return None;
    };
    let part = |index: usize| owner.get(index).and_then(Value::text).unwrap_or_default().to_owned();
    let mut owners: Vec<Owner> = others.text().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
    owners.push(Owner { kind: part(0), name: part(1), uid: part(2) });
    Some(Object {
        kind: kinds.get(usize::try_from(index.int()?).ok()?)?,
        id: id.int()?,
        cluster_id: cluster_id.int()?,
        namespace: namespace.clone(),
        name: name.clone(),
        uid: uid.clone(),
        owners,
    })
}

/// A filter that every object passes whose first owner is one of `parents`.
fn naming_as_owner(parents: &[Object]) -> Filter {
    let one_of = |field, texts: BTreeSet<&Arc<str>>| Filter::OneOf(field, texts.into_iter().map(Value::from).collect());
    let mut filters = vec![one_of(Field::OWNER_NAME, parents.iter().map(|parent| &parent.name).collect())];
    let namespaces: BTreeSet<&Arc<str>> = parents.iter().map(|parent| &parent.namespace).collect();
    if namespaces.len() <= MAX_NAMESPACES_TO_PROBE && namespaces.iter().all(|namespace| !namespace.is_empty()) {
        filters.push(one_of(Field::NAMESPACE, namespaces));
    }
    Filter::All(filters)
}

fn take_children<'k>(parents: &[Object], candidates: &mut Vec<Object<'k>>) -> Vec<Object<'k>> {
    let mut by_name: HashMap<(&str, &str), Vec<&Object>> = HashMap::default();
    for parent in parents {
        by_name.entry((&parent.namespace, &parent.name)).or_default().push(parent);
    }
    let is_child = |child: &mut Object| {
        child.owners.iter().any(|owner| {
            let namesakes = [&*child.namespace, ""].map(|namespace| by_name.get(&(namespace, &*owner.name)).cloned());
            namesakes.into_iter().flatten().flatten().any(|parent| parent.is(owner, child))
        })
    };
    candidates.extract_if(.., is_child).collect()
}

fn check_size(objects: usize) -> Result<(), Invalid> {
    let cause = || format!("following it takes more than {MAX_OBJECTS} objects; name a cluster or a namespace");
    if objects > MAX_OBJECTS { Err(Invalid::new("ancestor", cause())) } else { Ok(()) }
}
