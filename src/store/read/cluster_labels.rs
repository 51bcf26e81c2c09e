//! Choosing and grouping clusters by their labels. Labels have no history, so the present ones count at any time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Snapshot;
use super::compile::Compiler;
use super::source::check_size;
use crate::db::Tx;
use crate::query::{Field, Filter, Invalid};
use crate::store::Error;

/// A row for each cluster, in the form that the compiler's fields expect.
const CLUSTERS: &str = "(SELECT id AS cluster_id, name FROM kt_clusters) t";

/// The ids of the clusters that a selector matches.
pub(super) async fn matching(tx: &mut Tx, selector: &Filter) -> Result<BTreeSet<i64>, Error> {
    check_size(selector).map_err(|_| Invalid::new("clusterSelector", "it has too many requirements"))?;
    let mut compiler = Compiler::new(tx.dialect());
    let sql = format!("SELECT t.cluster_id FROM {CLUSTERS} WHERE {}", compiler.filter(selector));
    let ids: Vec<(i64,)> = tx.fetch(&sql, &compiler.args).await?;
    Ok(ids.into_iter().map(|(id,)| id).collect())
}

impl Snapshot {
    /// The value of a label, by the name of each cluster that has it.
    pub(super) async fn cluster_labels(&mut self, key: &str) -> Result<BTreeMap<String, Arc<str>>, Error> {
        let mut compiler = Compiler::new(self.tx.dialect());
        let sql = format!("SELECT t.name, {} FROM {CLUSTERS}", compiler.field(&Field::ClusterLabel(key.into())));
        let rows: Vec<(String, Option<String>)> = self.tx.fetch(&sql, &compiler.args).await?;
        Ok(rows.into_iter().filter_map(|(name, value)| Some((name, value?.into()))).collect())
    }
}
