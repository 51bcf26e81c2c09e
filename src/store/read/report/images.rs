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
    Report::new(periods, &["pods"], "cluster,image,namespace", vec![image()])
}

fn is_wanted(sql: &mut Sql) -> String {
    match sql.argument("image").text() {
        Some(text) => sql.dialect.contains_ignoring_case("image", text, &mut sql.compiler.args),
        None => "image IS NOT NULL".into(),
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
        is_wanted = is_wanted(sql),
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
    // SQLite groups by sorting, so it is given few rows: a workload's pods are mostly first seen together.
    let source = format!(
        "(SELECT cluster_id, namespace, image, min(since_at) AS first_at, max(until_at) AS last_at,
    sum(n) AS containers, count(until_at) AS past_containers
  FROM (SELECT namespace, image, cluster_id, since_at, until_at, 0 AS n FROM {ended} t WHERE {is_wanted}
    UNION ALL SELECT namespace, image, cluster_id, NULL, NULL, n FROM {counts} t WHERE {is_wanted}
    UNION ALL SELECT t.*, NULL, 0 FROM (SELECT DISTINCT namespace, image, cluster_id, since_at
      FROM {containers} t WHERE {is_wanted}) t) t
  GROUP BY namespace, image, cluster_id)",
        ended = sql.ended("containers"),
        counts = sql.rewound_tally("containers_by_image"),
        containers = sql.rows("containers"),
        is_wanted = is_wanted(sql),
    );
    let first = sql.dialect.greatest("t.first_at", "c.horizon_at");
    View::by_cluster(
        "image_runs",
        "When each image was in the pods of each namespace, as far as history goes",
        &source,
        "",
    )
    .plain("image", Text, "The image, as pods spell it")
    .plain("namespace", Text, "The namespace")
    .computed("first_seen_at", Instant, first, "When a pod was first seen with it")
    .computed(
        "last_seen_at",
        Instant,
        "CASE WHEN t.containers = 0 THEN t.last_at END",
        "When the last such pod went; null if one is left",
    )
    .plain("containers", Int, "How many containers have it")
    .plain("past_containers", Int, "How many had it before they were deleted or changed")
}
