//! The selected clusters themselves.

use super::{Snapshot, WORKER_SILENCE_MILLIS};
use crate::db::args;
use crate::model::{Type, Value};
use crate::query::Field;
use crate::store::Error;

pub const CLUSTER_FIELDS: [Field; 7] = [
    Field::NAME,
    Field::Column("source", Type::Text),
    Field::Column("worker_alive", Type::Bool),
    Field::Column("last_change_at", Type::Instant),
    Field::Column("labels", Type::Json),
    Field::Column("horizon_at", Type::Instant),
    Field::Column("identity", Type::Text),
];

impl Snapshot {
    /// Rows of [`CLUSTER_FIELDS`], by name.
    pub async fn cluster_rows(&mut self) -> Result<Vec<Vec<Value>>, Error> {
        let mut args = args![WORKER_SILENCE_MILLIS];
        let ids: Vec<Value> = self.clusters.keys().copied().map(Value::Int).collect();
        // It is the uid of a namespace that other callers need not be able to list.
        let identity = if self.rights.is_none() { "identity" } else { "CAST(NULL AS TEXT)" };
        let sql = format!(
            "SELECT name, source, CAST(CASE WHEN {} < $1 THEN 1 ELSE 0 END AS BIGINT), \
             NULLIF(observed_at, 0), labels, NULLIF(horizon_at, 0), {identity} FROM kt_clusters c WHERE {} ORDER BY name",
            super::freshness::silence(self.tx.dialect()),
            args.one_of(self.tx.dialect(), "id", &ids)
        );
        Ok(self.tx.rows(&sql, &args).await?)
    }
}
