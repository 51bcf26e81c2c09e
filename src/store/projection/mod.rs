//! Turning log entries into tables. Live sync and `rebuild` both come through [`project`].
//!
//! A batch loads the rows that it will touch, applies its changes to them one by one in memory, and writes the result.
//! So the tables depend on the order of entries alone, never on where batches begin and end.

mod objects;
mod requests;
mod sheet;
mod tally;
mod workload;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::log::{Change, Gap, Op};
use super::{Error, schema};
use crate::db::{Args, OnConflict, Tx};
use crate::kinds::Kind;
use crate::model::Value;
use requests::Requests;
use sheet::{Sheet, Stamp};
use workload::Workloads;
pub use workload::{INTERMEDIATE_OWNERS, WORKLOAD_COLUMNS, set_workload};

pub async fn project(tx: &mut Tx, cluster_id: i64, changes: Vec<Change>) -> Result<(), Error> {
    objects::write(tx, cluster_id, &changes).await?;
    let mut book = Book { cluster_id, sheets: BTreeMap::new(), versions: BTreeMap::new() };
    book.load(tx, &changes).await?;
    let mut workloads = Workloads::load(tx, &mut book, &changes).await?;
    let mut requests = Requests::new();
    for mut change in changes {
        workloads.follow(&mut book, &mut change);
        requests.note(&mut book, &change);
        book.apply(change);
    }
    requests.write(tx, cluster_id).await?;
    book.write(tx).await
}

pub async fn project_gaps(tx: &mut Tx, cluster_id: i64, gaps: &[Gap]) -> Result<(), Error> {
    let row = |gap: &Gap| {
        let stream = [(&gap.resource).into(), (&gap.namespace).into()];
        [[gap.id.into(), cluster_id.into()], stream, [gap.from.into(), gap.to.into()]]
            .concat()
            .into_iter()
            .chain([(&gap.reason).into()])
            .collect()
    };
    Ok(tx.insert(&schema::gaps(), gaps.iter().map(row).collect(), OnConflict::Fail).await?)
}

/// The rows that a batch touches.
struct Book {
    cluster_id: i64,
    /// For each resource, its main table's sheet and then each part's.
    sheets: BTreeMap<Arc<str>, Vec<Sheet>>,
    /// The last entry to touch each resource and namespace.
    versions: BTreeMap<(Arc<str>, Arc<str>), i64>,
}

impl Book {
    fn sheets(&mut self, kind: &Kind) -> &mut [Sheet] {
        let sheets = || (0..=kind.layout.parts.len()).map(|index| Sheet::new(self.cluster_id, kind, index)).collect();
        self.sheets.entry(kind.name.clone()).or_insert_with(sheets)
    }

    async fn load(&mut self, tx: &mut Tx, changes: &[Change]) -> Result<(), Error> {
        let mut wanted: BTreeMap<&str, (&Kind, BTreeSet<i64>)> = BTreeMap::new();
        for change in changes.iter().filter(|change| !change.is_first) {
            let kind = &change.object.kind;
            wanted.entry(&kind.name).or_insert((kind, BTreeSet::new())).1.insert(change.object_id);
        }
        for (kind, ids) in wanted.into_values() {
            for sheet in self.sheets(kind) {
                sheet.load(tx, Value::json(&ids), "t.id = CAST(k.value AS BIGINT)").await?;
            }
        }
        Ok(())
    }

    fn apply(&mut self, change: Change) {
        let Change { object, .. } = change;
        let stamp = Stamp { id: change.id, at: change.at };
        self.touch(&object.kind, &object.namespace, stamp);
        let tables = std::iter::once(vec![object.rows.main]).chain(object.rows.parts);
        for (sheet, rows) in self.sheets(&object.kind).iter_mut().zip(tables) {
            sheet.put(change.object_id, if change.op == Op::Deleted { Vec::new() } else { rows }, stamp);
        }
    }

    fn touch(&mut self, kind: &Kind, namespace: &Arc<str>, stamp: Stamp) {
        self.versions.insert((kind.name.clone(), namespace.clone()), super::log::seq_of(stamp.id));
    }

    async fn write(mut self, tx: &mut Tx) -> Result<(), Error> {
        for sheet in self.sheets.into_values().flatten() {
            sheet.write(tx).await?;
        }
        for ((resource, _), seq) in self.versions.clone() {
            let latest = self.versions.entry((resource, "".into())).or_default();
            *latest = seq.max(*latest);
        }
        let row = |((resource, namespace), seq): ((Arc<str>, Arc<str>), i64)| {
            vec![Value::Text(resource), Value::Text(namespace), self.cluster_id.into(), seq.into()]
        };
        Ok(tx.insert(&schema::versions(), self.versions.into_iter().map(row).collect(), OnConflict::Replace).await?)
    }
}

/// Deletes the rows of a table that have one of `ids` and meet `condition`.
pub async fn delete(tx: &mut Tx, table: &str, cluster_id: i64, ids: &[Value], condition: &str) -> Result<(), Error> {
    if !ids.is_empty() {
        let mut args = Args::default();
        let (ids, cluster) = (args.one_of(tx.dialect(), "id", ids), args.bind(cluster_id));
        tx.execute(&format!("DELETE FROM {table} WHERE {ids} AND cluster_id = {cluster} AND {condition}"), &args)
            .await?;
    }
    Ok(())
}
