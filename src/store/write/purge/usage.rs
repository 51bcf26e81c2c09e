//! Redacting the namespaces' labels and annotations in sealed usage, which no longer follows from the log.

use serde_json::json;

use super::Redact;
use crate::db::{Tx, args};
use crate::kinds::{Catalog, Kind};
use crate::model::{Json, Value};
use crate::store::Error;

const STEP: usize = 200;

pub(super) async fn rewrite(tx: &mut Tx, cluster_id: i64, catalog: &Catalog, redact: Redact<'_>) -> Result<(), Error> {
    let Some(kind) = catalog.get("namespaces") else { return Ok(()) };
    let sql = format!(
        "SELECT from_at, namespace, labels, annotations FROM kt_sealed_usage WHERE cluster_id = $1 \
         AND (from_at, namespace) > ($2, $3) AND labels IS NOT NULL ORDER BY from_at, namespace LIMIT {STEP}"
    );
    let mut after = (i64::MIN, String::new());
    loop {
        let rows: Vec<(i64, String, Option<String>, Option<String>)> =
            tx.fetch(&sql, &args![cluster_id, after.0, &after.1]).await?;
        if rows.is_empty() {
            return Ok(());
        }
        for (from_at, namespace, labels, annotations) in rows {
            let old = [labels, annotations].map(Value::from);
            let new = redacted(kind, &namespace, &old, redact)
                .ok_or_else(|| Error::DamagedDefinition(format!("the usage of namespace {namespace}")))?;
            if new != old {
                let sql = "UPDATE kt_sealed_usage SET labels = $4, annotations = $5 \
                           WHERE cluster_id = $1 AND from_at = $2 AND namespace = $3";
                let [labels, annotations] = new;
                tx.execute(sql, &args![cluster_id, from_at, &namespace, labels, annotations]).await?;
            }
            after = (from_at, namespace);
        }
    }
}

/// The labels and annotations that the row of a namespace with these has, once the namespace is redacted.
fn redacted(kind: &Kind, name: &str, stored: &[Value; 2], redact: Redact<'_>) -> Option<[Value; 2]> {
    let [labels, annotations] =
        stored.each_ref().map(|map| map.text().unwrap_or("{}").parse::<serde_json::Value>().ok());
    let metadata = json!({"name": name, "labels": labels?, "annotations": annotations?});
    let text = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}).to_string();
    let mut object = Json::parse(&text).ok()?;
    redact(&kind.resource, &mut object);
    let row = kind.rows(&object).main;
    let cell = |column| row.get(kind.layout.table.position(column)?).cloned();
    Some([cell("labels")?, cell("annotations")?])
}
