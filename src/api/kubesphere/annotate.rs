//! The annotations that KubeSphere adds to claims and nodes. Each takes one query for a whole page.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value as Json;

use super::list::Version;
use super::terms::{one_of, text};
use crate::kinds::{Catalog, Kind, builtin};
use crate::model::{Quantity, Type};
use crate::query::{Field, Filter, ListQuery, MAX_LIMIT, Output, Selection};
use crate::store::Error;
use crate::store::read::{Item, Snapshot};

const SNAPSHOT_CLASSES: &str = "volumesnapshotclasses.snapshot.storage.k8s.io";
const PROVISIONERS: [&str; 2] =
    ["volume.beta.kubernetes.io/storage-provisioner", "volume.kubernetes.io/storage-provisioner"];
/// The end of a node's annotation, and the column of its pods that it sums.
const SUMS: [(&str, &str); 4] = [
    ("cpu-requests", "cpu_request_millis"),
    ("cpu-limits", "cpu_limit_millis"),
    ("memory-requests", "memory_request_bytes"),
    ("memory-limits", "memory_limit_bytes"),
];

/// The other kinds that a kind's annotations are worked out from.
pub fn sources<'c>(catalog: &'c Catalog, kind: &Kind, version: Version) -> Vec<&'c Kind> {
    let names: &[&str] = match (&*kind.name, version) {
        ("persistentvolumeclaims", _) => &["pods", SNAPSHOT_CLASSES],
        ("nodes", Version::V1alpha3) => &["pods"],
        _ => &[],
    };
    names.iter().filter_map(|name| catalog.find(name)).map(|kind| &**kind).collect()
}

/// The snapshot must cover the kind's [`sources`]. An object gets none unless the caller may list the pods behind them.
pub async fn add(
    snapshot: &mut Snapshot,
    catalog: &Catalog,
    kind: &Kind,
    version: Version,
    items: &mut [Item],
) -> Result<(), Error> {
    match &*kind.name {
        _ if items.is_empty() || sources(catalog, kind, version).is_empty() => Ok(()),
        "nodes" if !snapshot.reach(builtin::pods()).covers("") => Ok(()),
        "nodes" => add_to_nodes(snapshot, items).await,
        _ => add_to_claims(snapshot, catalog, items).await,
    }
}

pub fn body(item: &Item) -> &str {
    item.values.first().and_then(|body| body.text()).unwrap_or("null")
}

async fn add_to_claims(snapshot: &mut Snapshot, catalog: &Catalog, claims: &mut [Item]) -> Result<(), Error> {
    let namespaces: BTreeSet<&str> = claims.iter().map(|claim| &*claim.namespace).collect();
    let by = [Field::Cluster, Field::NAMESPACE, Field::Column("claims", Type::List)];
    let users = Filter::All(vec![one_of(Field::NAMESPACE, namespaces), Filter::Present(by[2].clone())]);
    let mut in_use = BTreeSet::new();
    for group in snapshot.totals(builtin::pods(), &users, &by, &[]).await? {
        let [cluster, namespace, names] = [0, 1, 2].map(|index| group.by[index].text().unwrap_or_default());
        let names: Vec<String> = serde_json::from_str(names).unwrap_or_default();
        in_use.extend(names.iter().map(|name| [cluster, namespace, name].map(Arc::<str>::from)));
    }
    let drivers = snapshot_drivers(snapshot, catalog).await?;
    for claim in claims.iter_mut().filter(|claim| snapshot.reach(builtin::pods()).covers(&claim.namespace)) {
        let is_used = in_use.contains(&[&claim.cluster, &claim.namespace, &claim.name].map(Arc::clone));
        let cluster = claim.cluster.clone();
        annotate(claim, |claim| {
            let driver = PROVISIONERS.iter().find_map(|key| claim["metadata"]["annotations"][key].as_str());
            let can_snapshot = driver.is_some_and(|driver| drivers.contains(&(cluster, driver.into())));
            let flags = [("kubesphere.io/in-use", is_used), ("kubesphere.io/allow-snapshot", can_snapshot)];
            flags.map(|(key, flag)| (key.into(), flag.to_string())).into()
        });
    }
    Ok(())
}

/// The drivers that have a snapshot class, by cluster.
async fn snapshot_drivers(snapshot: &mut Snapshot, catalog: &Catalog) -> Result<BTreeSet<(Arc<str>, String)>, Error> {
    let Some(classes) = catalog.find(SNAPSHOT_CLASSES) else { return Ok(BTreeSet::new()) };
    let mut query = ListQuery::new(classes, Selection::default());
    (query.output, query.limit) = (Output::Objects, MAX_LIMIT);
    let driver = |class: &Item| {
        let driver = serde_json::from_str::<Json>(body(class)).ok()?["driver"].as_str()?.to_owned();
        Some((class.cluster.clone(), driver))
    };
    Ok(snapshot.list(&query).await?.items.iter().filter_map(driver).collect())
}

async fn add_to_nodes(snapshot: &mut Snapshot, nodes: &mut [Item]) -> Result<(), Error> {
    let names = one_of(text("node"), nodes.iter().map(|node| &*node.name));
    let unfinished = Filter::All(vec![names, !one_of(text("phase"), ["Succeeded", "Failed"])]);
    let by = [Field::Cluster, text("node")];
    let groups = snapshot.totals(builtin::pods(), &unfinished, &by, &SUMS.map(|(_, column)| column)).await?;
    let sums: BTreeMap<_, _> = groups.iter().map(|group| ([0, 1].map(|at| group.by[at].text()), &group.sums)).collect();
    for node in nodes {
        let sums = sums.get(&[Some(&*node.cluster), Some(&*node.name)]).map(|sums| sums.to_vec()).unwrap_or_default();
        annotate(node, |node| {
            let amounts = sums.into_iter().chain(std::iter::repeat(0));
            SUMS.iter().zip(amounts).flat_map(|((name, _), amount)| share(node, name, amount)).collect()
        });
    }
    Ok(())
}

/// An amount as a quantity, and as a percentage of what the node can allocate.
fn share(node: &Json, name: &str, amount: i64) -> [(String, String); 2] {
    let (resource, quantity) = if name.starts_with("cpu") {
        ("cpu", Quantity::from_millis(amount))
    } else {
        ("memory", Quantity::from_whole(amount))
    };
    let text = quantity.abbreviated(resource == "memory");
    let allocatable = node["status"]["allocatable"][resource].as_str().and_then(|text| text.parse::<Quantity>().ok());
    let percent = allocatable.and_then(|whole| (quantity.nanos() * 100).checked_div(whole.nanos())).unwrap_or(0);
    [
        (format!("node.kubesphere.io/{name}"), text),
        (format!("node.kubesphere.io/{name}-fraction"), format!("{percent}%")),
    ]
}

/// An object too malformed to take annotations is left as it is.
fn annotate(item: &mut Item, annotations: impl FnOnce(&Json) -> Vec<(String, String)>) {
    let Ok(mut object) = serde_json::from_str::<Json>(body(item)) else { return };
    let mut all = object["metadata"]["annotations"].as_object().cloned().unwrap_or_default();
    all.extend(annotations(&object).into_iter().map(|(key, value)| (key, value.into())));
    if let Some(metadata) = object.get_mut("metadata").and_then(Json::as_object_mut) {
        metadata.insert("annotations".into(), all.into());
        item.values = vec![object.to_string().into()];
    }
}
