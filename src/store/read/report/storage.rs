//! Storage that is paid for and not mounted.

use super::sql::UNFINISHED;
use super::{Report, Sql};
use crate::model::Type::{Bytes, Text, Time};
use crate::store::schema::View;

const KINDS: &[&str] =
    &["persistentvolumeclaims", "persistentvolumes", "pods", "deployments", "statefulsets", "daemonsets", "cronjobs"];

pub fn unused() -> Report {
    Report::new(select, KINDS, "-size_bytes,cluster,kind,namespace,name", Vec::new())
}

fn select(sql: &mut Sql) -> View {
    let claims = sql.dialect.json_texts("u.claims", "e");
    let templates = KINDS[3..].iter().map(|kind| {
        let source = sql.rows(kind);
        format!("\n      UNION ALL SELECT cluster_id, namespace, claims, 0, '{kind}/' || name FROM {source} w WHERE claims IS NOT NULL")
    });
    let source = format!(
        "(SELECT v.cluster_id, 'PersistentVolumeClaim' AS kind, v.namespace, v.name, 'unmounted' AS reason,
    coalesce(v.capacity_bytes, v.request_bytes) AS size_bytes, v.storage_class, u.named_by, v.created_at
  FROM {claim_rows} v LEFT JOIN (
    SELECT cluster_id, namespace, e.value AS claim, max(mounted) AS mounted, min(named_by) AS named_by FROM (
      SELECT cluster_id, namespace, claims, 1 AS mounted, NULL AS named_by
      FROM {pods} p WHERE claims IS NOT NULL AND {UNFINISHED}{templates}
    ) u CROSS JOIN {claims} GROUP BY 1, 2, 3
  ) u ON u.cluster_id = v.cluster_id AND u.namespace = v.namespace AND u.claim = v.name
  WHERE v.status = 'bound' AND coalesce(u.mounted, 0) = 0 AND {knows_pods}
  UNION ALL SELECT cluster_id, 'PersistentVolume', claim_namespace, name, status, capacity_bytes, storage_class, NULL, created_at
  FROM {volumes} v WHERE status IN ('available', 'released', 'failed'))",
        templates = templates.collect::<String>(),
        claim_rows = sql.rows("persistentvolumeclaims"),
        pods = sql.rows("pods"),
        knows_pods = sql.knows("v", "'pods'"),
        volumes = sql.rows("persistentvolumes"),
    );
    View::by_cluster(
        "unused_storage",
        "Bound claims that no unfinished pod mounts, and volumes that no claim holds",
        &source,
        "",
    )
    .plain("kind", Text, "PersistentVolumeClaim or PersistentVolume")
    .plain("namespace", Text, "The claim's namespace, or that of the volume's last claim")
    .plain("name", Text, "Its name")
    .plain("reason", Text, "`unmounted` for a claim; `available`, `released` or `failed` for a volume")
    .plain("size_bytes", Bytes, "Its size")
    .plain("storage_class", Text, "Its class")
    .plain("named_by", Text, "A workload whose pod template names the claim, and so may need it again")
    .plain("created_at", Time, "When it was created")
}
