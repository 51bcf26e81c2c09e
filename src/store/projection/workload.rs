//! A pod's top owner: the owner of its ReplicaSet or Job where the store has one, and otherwise its own.
//!
//! This is the one column that depends on a second object, so pods are revised when that one arrives, changes
//! owner or goes.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::Book;
use super::sheet::Stamp;
use crate::db::{Tx, args};
use crate::kinds::{Kind, Row, builtin};
use crate::model::Value;
use crate::store::log::{Change, Op};
use crate::store::{Error, schema};

/// The resources between a pod and its workload.
pub const INTERMEDIATE_OWNERS: [&str; 2] = ["replicasets.apps", "jobs.batch"];
pub const WORKLOAD_COLUMNS: [&str; 2] = ["workload_kind", "workload_name"];

/// A ReplicaSet or Job as a pod refers to it: namespace, kind, name and uid.
type Reference = [std::sync::Arc<str>; 4];
/// A kind and a name.
type Owner = [Value; 2];

pub struct Workloads {
    /// The owner of each ReplicaSet and Job that matters to the batch and has one.
    owners: HashMap<Reference, Owner>,
    /// The pods in the batch's sheet, by what they refer to. It may name pods that have moved on since.
    pods: HashMap<Reference, BTreeSet<i64>>,
}

fn cells<const N: usize>(kind: &Kind, row: &Row, names: [&str; N]) -> [Value; N] {
    names.map(|name| kind.layout.table.position(name).map_or(Value::Null, |position| row[position].clone()))
}

fn reference(values: [Value; 4]) -> Option<Reference> {
    match values {
        [Value::Text(namespace), Value::Text(kind), Value::Text(name), Value::Text(uid)] => {
            Some([namespace, kind, name, uid])
        }
        _ => None,
    }
}

fn referred_to_by_pod(pods: &Kind, row: &Row) -> Option<Reference> {
    reference(cells(pods, row, ["namespace", "owner_kind", "owner_name", "owner_uid"]))
}

fn reference_to(kind: &Kind, row: &Row) -> Option<Reference> {
    let [namespace, name, uid] = cells(kind, row, ["namespace", "name", "uid"]);
    reference([namespace, kind.resource.kind.as_str().into(), name, uid])
}

fn owner_of(kind: &Kind, row: &Row) -> Option<Owner> {
    Some(cells(kind, row, ["owner_kind", "owner_name"])).filter(|owner| !owner[0].is_null())
}

fn is_intermediate(kind: &Kind) -> bool {
    INTERMEDIATE_OWNERS.contains(&&*kind.name)
}

fn owner_after(change: &Change) -> Option<Owner> {
    owner_of(&change.object.kind, &change.object.rows.main).filter(|_| change.op != Op::Deleted)
}

impl Workloads {
    /// Adds to the book the pods that the batch will revise, and the owners that its pods refer to.
    pub async fn load(tx: &mut Tx, book: &mut Book, changes: &[Change]) -> Result<Workloads, Error> {
        let pods = builtin::pods();
        let mut moved: HashSet<Reference> = HashSet::default();
        let mut wanted = HashSet::default();
        for change in changes {
            let (kind, row) = (&change.object.kind, &change.object.rows.main);
            if kind.name == pods.name {
                wanted.extend(referred_to_by_pod(pods, row));
            } else if is_intermediate(kind)
                && book.sheets(kind)[0].row(change.object_id).and_then(|old| owner_of(kind, old)) != owner_after(change)
            {
                moved.extend(reference_to(kind, row));
            }
        }
        if !moved.is_empty() {
            let owners: BTreeSet<[&str; 2]> =
                moved.iter().map(|[namespace, _, name, _]| [&**namespace, name]).collect();
            let condition = "t.namespace = k.value ->> 0 AND t.owner_name = k.value ->> 1";
            book.sheets(pods)[0].load(tx, Value::json(&owners), condition).await?;
        }
        let mut workloads = Workloads { owners: HashMap::default(), pods: HashMap::default() };
        for kind in builtin::all().iter().filter(|kind| is_intermediate(kind)) {
            let own = wanted.iter().filter(|reference| *reference[1] == kind.resource.kind);
            let keys: BTreeSet<[&str; 3]> = own.map(|[namespace, _, name, _]| [&*kind.name, namespace, name]).collect();
            if !keys.is_empty() {
                let its_row = "t.id = o.id AND t.cluster_id = $2 AND t.owner_kind IS NOT NULL";
                let sql = format!(
                    "SELECT t.namespace, $3, t.name, t.uid, t.owner_kind, t.owner_name FROM {} {}",
                    schema::objects_by_key(tx.dialect()),
                    tx.dialect().look_up(&format!("kt_{}", kind.layout.table.name), "t", its_row),
                );
                for row in tx.rows(&sql, &args![Value::json(&keys), book.cluster_id, &kind.resource.kind]).await? {
                    if let Ok([namespace, kind, name, uid, owner_kind, owner_name]) = <[Value; 6]>::try_from(row) {
                        workloads
                            .owners
                            .extend(reference([namespace, kind, name, uid]).zip(Some([owner_kind, owner_name])));
                    }
                }
            }
            let loaded = book.sheets(kind)[0].rows();
            workloads.owners.extend(loaded.filter_map(|(_, row)| reference_to(kind, row).zip(owner_of(kind, row))));
        }
        for (id, row) in book.sheets(pods)[0].rows() {
            if let Some(reference) = referred_to_by_pod(pods, row) {
                workloads.pods.entry(reference).or_default().insert(id);
            }
        }
        Ok(workloads)
    }

    /// Fills in the workload of a pod that is about to be applied, or revises the pods of a ReplicaSet or Job.
    pub fn follow(&mut self, book: &mut Book, change: &mut Change) {
        let (pods, kind) = (builtin::pods(), &change.object.kind);
        if kind.name == pods.name {
            if let Some(reference) = referred_to_by_pod(pods, &change.object.rows.main) {
                self.fill(&mut change.object.rows.main, &reference);
                self.pods.entry(reference).or_default().insert(change.object_id);
            }
        } else if let Some(reference) =
            is_intermediate(kind).then(|| reference_to(kind, &change.object.rows.main)).flatten()
        {
            let owner = owner_after(change);
            if self.owners.get(&reference) == owner.as_ref() {
                return;
            }
            self.owners.remove(&reference);
            self.owners.extend(owner.map(|owner| (reference.clone(), owner)));
            let stamp = Stamp { id: change.id, at: change.at };
            for id in self.pods.get(&reference).into_iter().flatten() {
                let sheet = &mut book.sheets(pods)[0];
                let row = sheet.row(*id).filter(|row| referred_to_by_pod(pods, row).as_ref() == Some(&reference));
                if let Some(mut row) = row.cloned() {
                    self.fill(&mut row, &reference);
                    sheet.put(*id, vec![row], stamp);
                    book.touch(pods, &reference[0], stamp);
                }
            }
        }
    }

    fn fill(&self, pod: &mut Row, reference: &Reference) {
        let workload =
            self.owners.get(reference).cloned().unwrap_or_else(|| [(&reference[1]).into(), (&reference[2]).into()]);
        set_workload(pod, workload);
    }
}

/// Writes a workload's kind and name in a pod's row.
pub fn set_workload(pod: &mut Row, workload: impl IntoIterator<Item = Value>) {
    for (name, value) in WORKLOAD_COLUMNS.into_iter().zip(workload) {
        if let Some(position) = builtin::pods().layout.table.position(name) {
            pod[position] = value;
        }
    }
}
