//! Entries of the log.
//!
//! An entry's id is its cluster's id and its sequence number in one integer, so that ids are unique in the store and
//! ordered within a cluster. An object's id is the id of the entry that added it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::write::Observation;
use crate::model::Value;
use crate::model::time::Millis;

pub const SEQ_BITS: u32 = 40;
pub const SEQ_MASK: i64 = (1 << SEQ_BITS) - 1;
/// An object is logged whole after this many entries that are relative to the one before.
pub const MAX_DEPTH: i64 = 32;

pub fn entry_id(cluster_id: i64, seq: i64) -> i64 {
    cluster_id << SEQ_BITS | seq
}

pub fn cluster_of(id: i64) -> i64 {
    id >> SEQ_BITS
}

pub fn seq_of(id: i64) -> i64 {
    id & SEQ_MASK
}

/// Every id that a cluster's entries and objects can have.
pub fn ids_of(cluster_id: i64) -> RangeInclusive<i64> {
    entry_id(cluster_id, 0)..=entry_id(cluster_id, SEQ_MASK)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Added,
    Modified,
    Deleted,
}

impl Op {
    pub fn name(self) -> &'static str {
        match self {
            Op::Added => "added",
            Op::Modified => "modified",
            Op::Deleted => "deleted",
        }
    }

    pub fn from_name(name: &str) -> Option<Op> {
        [Op::Added, Op::Modified, Op::Deleted].into_iter().find(|op| op.name() == name)
    }
}

/// An entry about an object: all that projection needs, whether it has just happened or is replayed.
pub struct Change {
    pub id: i64,
    pub at: Millis,
    pub op: Op,
    pub object_id: i64,
    /// Whether the tables have nothing of this object yet.
    pub is_first: bool,
    /// How many entries back the object's last whole body is.
    pub depth: i64,
    pub object: Observation,
}

impl Change {
    /// The row of `kt_log`.
    pub fn row(&self, cluster_id: i64, diff: Option<String>, packed: Vec<u8>) -> Vec<Value> {
        let object = &self.object;
        let mut row = Vec::with_capacity(15);
        row.extend([self.id.into(), cluster_id.into(), self.at.into(), self.object_id.into()]);
        row.extend([self.depth.into(), object.body.len().into(), self.op.name().into()]);
        row.extend(object.identity());
        row.extend([object.manager.clone(), diff.into(), Value::Blob(packed)]);
        row
    }
}

/// An entry that says that a stream was not followed for a while.
pub struct Gap {
    pub id: i64,
    pub resource: Arc<str>,
    pub namespace: Arc<str>,
    pub from: Millis,
    pub to: Millis,
    pub reason: String,
}

impl Gap {
    pub const OP: &str = "gap";

    /// The row of `kt_log`. Where a change has its differences, a gap has its start and reason.
    pub fn row(&self, cluster_id: i64) -> Vec<Value> {
        let mut row = vec![self.id.into(), cluster_id.into(), self.to.into(), Value::Null, Value::Null, 0_i64.into()];
        row.extend([Self::OP.into(), (&self.resource).into(), (&self.namespace).into()]);
        row.resize(row.len() + 4, Value::Null);
        row.extend([Value::json(&serde_json::json!({"from": self.from, "reason": self.reason})), Value::Null]);
        row
    }
}

/// Splits ids with sizes into runs of a bounded total size, so that memory does not depend on how large objects are.
pub fn runs_by_size(sized_ids: &[(i64, i64)]) -> impl Iterator<Item = Vec<Value>> {
    const RUN_BYTES: i64 = 4 << 20;
    let mut rest = sized_ids.iter().peekable();
    std::iter::from_fn(move || {
        let (mut run, mut bytes) = (Vec::new(), 0);
        while let Some((id, size)) = rest.next_if(|_| bytes < RUN_BYTES) {
            run.push(Value::Int(*id));
            bytes += size;
        }
        (!run.is_empty()).then_some(run)
    })
}
