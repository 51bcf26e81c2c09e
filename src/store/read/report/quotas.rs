//! Quotas against what objects use, counted as Kubernetes counts it. All arithmetic is on whole thousandths.

use super::sql::{UNFINISHED, percent};
use super::{Parameter, Report, Sql};
use crate::model::Type::{Real, Text};
use crate::store::schema::View;

const KINDS: &[&str] = &["resourcequotas", "pods", "persistentvolumeclaims", "services"];

pub fn usage() -> Report {
    Report::new(each_limit, KINDS, "cluster,namespace,quota,resource", Vec::new())
}

pub fn headroom() -> Report {
    let help = "`all` adds the resources that a namespace uses with no quota on them";
    let resources = Parameter::choice("resources", &["limited", "all"], help);
    Report::new(tightest_limits, KINDS, "-highest_percent,cluster,namespace,resource", vec![resources])
}

fn each_limit(sql: &mut Sql) -> View {
    let help = "Each key of each quota's `spec.hard`, with its usage, in cores, bytes or counts";
    let view = View::by_cluster("quota_usage", help, &limits(sql, false), "")
        .plain("namespace", Text, "The quota's namespace")
        .plain("quota", Text, "The quota's name")
        .computed("resource", Text, "t.key", "The key, as the quota spells it");
    let reported = sql.dialect.of_thousandths("t.reported_used");
    with_figures(view, sql).computed("reported_used", Real, reported, "The cluster's own figure; null with `at`").wide()
}

fn tightest_limits(sql: &mut Sql) -> View {
    let source = format!(
        "(SELECT t.*, row_number() OVER w AS place, max({percent}) OVER w AS highest_percent
  FROM {limits} t
  WINDOW w AS (PARTITION BY cluster_id, namespace, measure ORDER BY hard - used NULLS LAST, hard NULLS LAST, quota
    ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING))",
        percent = fullness(),
        limits = limits(sql, sql.argument("resources").text() == Some("all")),
    );
    let help = "For each namespace and resource, the quota that has least left, in cores, bytes or counts";
    let view = View::by_cluster("quota_headroom", help, &source, "\nWHERE t.place = 1")
        .plain("namespace", Text, "The namespace")
        .computed("resource", Text, "t.measure", "The key in its full form, such as `requests.cpu` for `cpu`")
        .plain("quota", Text, "The quota that has least left");
    with_figures(view, sql).plain("highest_percent", Real, "The highest `percent` of any quota on the resource").wide()
}

/// A limit of 0 is a ban, which is full only if it is broken.
fn fullness() -> String {
    format!("CASE WHEN t.hard = 0 AND t.used > 0 THEN 100 ELSE {} END", percent("t.used", "t.hard"))
}

fn with_figures(view: View, sql: &Sql) -> View {
    let left = "(CASE WHEN t.used > t.hard THEN 0 ELSE t.hard - t.used END)";
    let [hard, used, left] = ["t.hard", "t.used", left].map(|amount| sql.dialect.of_thousandths(amount));
    view.computed("hard", Real, hard, "The limit")
        .computed("used", Real, used, "What the stored objects use; null if their kind is not synced")
        .computed("left", Real, left, "The limit less that, and at least 0; SQL needs this name in double quotes")
        .computed("percent", Real, fullness(), "Usage as a share of the limit")
        .plain("scopes", Text, "The quota's scopes and scope selector")
}

/// Each limit with its usage, in thousandths; `with_unlimited` adds each namespace's whole usage, under no quota.
fn limits(sql: &mut Sql, with_unlimited: bool) -> String {
    let used = "CAST(coalesce(sum(m.units), 0) AS NUMERIC) * 1000 + coalesce(sum(m.thousandths), 0)";
    let unlimited = match with_unlimited {
        false => String::new(),
        true => format!(
            " UNION ALL SELECT cluster_id, namespace, NULL, NULL, measure, NULL, NULL, NULL, {used} FROM measures m \
             GROUP BY cluster_id, namespace, measure, counts HAVING {used} > 0 AND {}",
            sql.knows("m", "m.counts")
        ),
    };
    let limits = sql.rows("quota_limits");
    let reported_used = if sql.is_past() { "NULL" } else { "max(q.reported_used)" };
    format!(
        "(WITH {measures}
  SELECT q.cluster_id, q.namespace, q.quota, q.key, q.measure, q.scopes, CAST(q.hard AS NUMERIC) AS hard,
    CAST({reported_used} AS NUMERIC) AS reported_used,
    CASE WHEN {is_known} THEN {used} END AS used
  FROM {limits} q LEFT JOIN measures m
    ON m.cluster_id = q.cluster_id AND m.namespace = q.namespace AND m.measure = q.measure
    AND (m.scopes & q.required_scopes) = q.required_scopes AND (m.scopes & q.excluded_scopes) = 0
    AND (q.class_tests IS NULL OR NOT EXISTS (SELECT 1 FROM {tests} WHERE NOT EXISTS (
      SELECT 1 FROM {classes} WHERE ({is_listed}) = (test.value ->> 0 = 'in'))))
  GROUP BY q.cluster_id, q.namespace, q.quota, q.key, q.measure, q.counts, q.scopes, q.hard{unlimited})",
        limits = sql.dialect.apart(&format!("SELECT * FROM {limits} q")),
        measures = measures(sql),
        is_known = sql.knows("q", "q.counts"),
        tests = sql.dialect.json_elements("q.class_tests", "test"),
        classes = sql.dialect.json_texts("coalesce(m.classes, '[\"\"]')", "class"),
        is_listed = sql.dialect.holds("test.value ->> 1", "',' || class.value || ','"),
    )
}

/// Table expressions that end in `measures`: what the objects of each namespace, scope and class add to each key.
fn measures(sql: &mut Sql) -> String {
    let of_pods = |measure: &str, units: &str, thousandths: &str, rest: &str| {
        format!("'pods', {measure}, scopes, classes, {units}, {thousandths} FROM pod_groups{rest}")
    };
    let of_claims = |measure: &str, units: &str, rest: &str| {
        format!("'persistentvolumeclaims', {measure}, 0, attributes_classes, {units}, 0 FROM claim_groups{rest}")
    };
    let of_services = |measure: &str, units: &str, rest: &str| {
        format!("'services', {measure}, 0, NULL, {units}, 0 FROM service_groups{rest}")
    };
    let (active, classed) = (" WHERE is_active", " WHERE storage_class IS NOT NULL");
    let extra = |index: usize| format!("n * CAST(extra.value ->> {index} AS BIGINT)");
    let extras = format!(" CROSS JOIN {}{active}", sql.dialect.json_elements("quota_extras", "extra"));
    let measures = [
        of_pods("'count/pods'", "n", "0", ""),
        of_pods("'pods'", "n", "0", active),
        of_pods("'requests.cpu'", "0", "cpu_request", active),
        of_pods("'limits.cpu'", "0", "cpu_limit", active),
        of_pods("'requests.memory'", "memory_request", "0", active),
        of_pods("'limits.memory'", "memory_limit", "0", active),
        of_pods("extra.value ->> 0", &extra(1), &extra(2), &extras),
        of_claims("'count/persistentvolumeclaims'", "n", ""),
        of_claims("'requests.storage'", "request_bytes", ""),
        of_claims("storage_class || '.storageclass.storage.k8s.io/persistentvolumeclaims'", "n", classed),
        of_claims("storage_class || '.storageclass.storage.k8s.io/requests.storage'", "request_bytes", classed),
        of_services("'services.nodeports'", "node_ports", " WHERE node_ports > 0"),
        of_services("'services.loadbalancers'", "n", " WHERE type = 'LoadBalancer'"),
        format!(
            "resource, 'count/' || resource, 0, NULL, n, 0 FROM {} t",
            sql.counts(&["pods", "persistentvolumeclaims"])
        ),
    ];
    format!(
        "pod_groups AS (SELECT cluster_id, namespace, coalesce(quota_scopes, 0) AS scopes, {classes} AS classes, quota_extras,
    {UNFINISHED} AND (quota_ends_at IS NULL OR quota_ends_at >= {now}) AS is_active, sum(n) AS n,
    sum(cpu_request_millis) AS cpu_request, sum(cpu_limit_millis) AS cpu_limit,
    sum(memory_request_bytes) AS memory_request, sum(memory_limit_bytes) AS memory_limit
    FROM {pods} p GROUP BY cluster_id, namespace, quota_scopes, priority_class, quota_extras, 6),
  claim_groups AS (SELECT * FROM {claims} t),
  service_groups AS (SELECT * FROM {services} t),
  measures (cluster_id, namespace, counts, measure, scopes, classes, units, thousandths) AS (
    {measures})",
        classes = sql.dialect.json_list("coalesce(priority_class, '')"),
        now = sql.now(),
        pods = sql.tally("pods_by_namespace"),
        claims = sql.tally("claims_by_class"),
        services = sql.tally("services_by_type"),
        measures = measures.map(|rest| format!("SELECT cluster_id, namespace, {rest}")).join("\n    UNION ALL "),
    )
}
