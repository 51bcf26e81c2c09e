//! Reading the past: the state at a time, one object's changes, the difference between two times, and usage over time.

mod bodies;
mod coverage;
mod difference;
mod entries;
mod noise;
mod series;

pub use difference::DIFFERENCE_FIELDS;
pub use entries::ENTRY_FIELDS;
pub use noise::is_noisy_kind;
pub use series::{Point, Sampling};

use super::Snapshot;
use super::compile::{Compiler, all};
use crate::kinds::{Kind, Row, builtin};
use crate::query::{Bookmark, Filter, Invalid};

/// A page of a walk through the log.
#[derive(Debug, Default)]
pub struct Walk {
    pub rows: Vec<Row>,
    pub next: Option<Bookmark>,
}

/// The id of an object's last entry up to the entry `last`, or else of its first.
fn last_entry(cluster_id: &str, object_id: &str, last: &str) -> String {
    format!(
        "coalesce((SELECT e.id FROM kt_log e WHERE e.object_id = {object_id} AND e.op <> 'added' AND e.id <= {last} \
         AND e.cluster_id = {cluster_id} ORDER BY e.id DESC LIMIT 1), {object_id})"
    )
}

impl Snapshot {
    /// The condition that a row `t` with a cluster, a namespace and a name is about a selected object of this kind.
    fn selects(&self, compiler: &mut Compiler, kind: &Kind) -> Result<String, Invalid> {
        Ok(self.source(compiler, kind, &Filter::EVERYTHING, None)?.condition)
    }

    /// The condition that a row `t` has a selected cluster and namespace, where the caller may list pods.
    pub(super) fn selects_place(&self, compiler: &mut Compiler) -> Result<String, Invalid> {
        Ok(all([compiler.filter(&self.within_namespaces(builtin::pods())?), self.in_clusters(compiler)]))
    }
}
