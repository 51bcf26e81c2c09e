//! Which images are in use, and when each was.

use super::{Parameter, Report, Sql};
use crate::model::Type::{Instant, Int, Text};
use crate::store::schema::View;

const KINDS: &[&str] = &["pods", "deployments", "statefulsets", "daemonsets", "cronjobs"];

fn image() -> Parameter {
    Parameter::new("image", Text, None, "Text that the image's name contains, in any case")
}

pub fn inventory() -> Report {
    Report::new(in_use, KINDS, "-containers,cluster,image", vec![image()])
}

pub fn runs() -> Report {
    Report::new(periods, &["pods"], "cluster,image,namespace,workload_kind,workload_name", vec![image()])
}

fn has_wanted(sql: &mut Sql, column: &str) -> String {
    match sql.argument("image").text() {
        Some(text) => sql.dialect.contains_ignoring_case(column, text, &mut sql.compiler.args),
        None => format!("{column} IS NOT NULL"),
    }
}

fn in_use(sql: &mut Sql) -> View {
    let images = sql.dialect.json_texts("w.images", "e");
    let templates = KINDS[1..].iter().map(|kind| {
        format!(
            "\n    UNION ALL SELECT cluster_id, namespace, e.value, NULL, NULL, NULL, 0, 1 FROM {} w CROSS JOIN {images}",
            sql.rows(kind)
        )
    });
    let source = format!(
        "(SELECT cluster_id, image, max(image_registry) AS registry, max(image_repository) AS repository,
    max(image_tag) AS tag, count(DISTINCT namespace) AS namespaces, sum(n) AS containers, sum(workloads) AS workloads
  FROM (SELECT cluster_id, namespace, image, image_registry, image_repository, image_tag, n, 0 AS workloads
    FROM {containers} t{templates}) t
  WHERE {is_wanted} GROUP BY 1, 2)",
        templates = templates.collect::<String>(),
        containers = sql.rewound_tally("containers_by_image"),
        is_wanted = has_wanted(sql, "image"),
    );
    View::by_cluster("images", "Each image that a pod has, or that a workload would start", &source, "")
        .plain("image", Text, "The image, as pods spell it")
        .plain("containers", Int, "How many containers of stored pods have it")
        .plain("workloads", Int, "How many deployments, stateful sets, daemon sets and cron jobs name it")
        .plain("namespaces", Int, "How many namespaces those are in")
        .plain("registry", Text, "Its registry; null, like the next two, if no pod has it")
        .wide()
        .plain("repository", Text, "Its repository")
        .wide()
        .plain("tag", Text, "Its tag")
        .wide()
}

fn periods(sql: &mut Sql) -> View {
    let source = if sql.argument("image").text().is_some() { by_workload(sql) } else { by_namespace(sql) };
    let first = sql.dialect.greatest("t.first_at", "c.horizon_at");
    let help = "When each image ran in each namespace and, given `image`, in each workload";
    View::by_cluster("image_runs", help, &source, "")
        .plain("image", Text, "The image, as pods spell it")
        .plain("namespace", Text, "The namespace")
        .plain("workload_kind", Text, "The kind of the pods' top owner; null without the parameter `image`")
        .plain("workload_name", Text, "Its name")
        .computed("first_seen_at", Instant, first, "When a pod was first seen with it, as far as history goes")
        .computed(
            "last_seen_at",
            Instant,
            "CASE WHEN t.containers = 0 THEN t.last_at END",
            "When the last such pod went; null if one is left",
        )
        .plain("containers", Int, "How many containers have it")
        .plain("past_containers", Int, "How many had it before they were deleted or changed")
}

const FIGURES: &str =
    "min(since_at) AS first_at, max(until_at) AS last_at, sum(n) AS containers, count(until_at) AS past_containers";

fn by_namespace(sql: &mut Sql) -> String {
    // SQLite groups by sorting, so it is given few rows: a workload's pods are mostly first seen together.
    format!(
        "(SELECT cluster_id, namespace, image, NULL AS workload_kind, NULL AS workload_name,
    {FIGURES}
  FROM (SELECT namespace, image, cluster_id, since_at, until_at, 0 AS n FROM {ended} t
    UNION ALL SELECT namespace, image, cluster_id, NULL, NULL, n FROM {counts} t
    UNION ALL SELECT t.*, NULL, 0 FROM (SELECT DISTINCT namespace, image, cluster_id, since_at FROM {containers} t) t) t
  WHERE image IS NOT NULL GROUP BY namespace, image, cluster_id)",
        ended = sql.ended("containers"),
        counts = sql.rewound_tally("containers_by_image"),
        containers = sql.rows("containers"),
    )
}

/// This joins each container to its pod, which would be too slow for all images at once.
fn by_workload(sql: &mut Sql) -> String {
    // A pod can be seen before its owners are, so its last version names its workload.
    format!(
        "(SELECT t.cluster_id, namespace, image, workload_kind, workload_name, {FIGURES}
  FROM {containers} t LEFT JOIN (SELECT id, cluster_id, workload_kind, workload_name,
      row_number() OVER (PARTITION BY cluster_id, id ORDER BY n DESC, until_at DESC, since_id DESC) AS place
    FROM {pods} t) p ON p.cluster_id = t.cluster_id AND p.id = t.id AND p.place = 1
  GROUP BY 1, 2, 3, 4, 5)",
        containers = versions(sql, "containers", "image", "namespace, image, since_at"),
        pods = versions(sql, "pods", "images", "workload_kind, workload_name, since_id"),
    )
}

/// Each version of a table's rows that has the wanted image in `column`. `n` is 1 for one that has not ended.
fn versions(sql: &mut Sql, table: &str, column: &str, others: &str) -> String {
    format!(
        "(SELECT id, cluster_id, {others}, until_at, 0 AS n FROM {ended} t WHERE {is_wanted}
    UNION ALL SELECT id, cluster_id, {others}, NULL, 1 FROM {current} t WHERE {is_wanted})",
        ended = sql.ended(table),
        current = sql.rows(table),
        is_wanted = has_wanted(sql, column),
    )
}
