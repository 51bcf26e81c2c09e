//! Helm releases, their revisions and the objects that those hold. They have routes of their own, not reports' routes.

use std::sync::LazyLock;

use super::{Report, Sql};
use crate::kinds::helm::{OWNED, REVISION};
use crate::model::Type::{Bool, Int, Text};
use crate::store::schema::View;

const KINDS: &[&str] = &["secrets", "configmaps", "deployments", "statefulsets", "daemonsets", "cronjobs", "services"];
const STORAGE: &[&str] = &["secrets", "configmaps"];

pub static APPLICATIONS: LazyLock<Report> =
    LazyLock::new(|| Report::new(applications, KINDS, "-created_at,namespace,name,cluster", Vec::new()));
pub static REVISIONS: LazyLock<Report> =
    LazyLock::new(|| Report::new(revisions, STORAGE, "cluster,namespace,name,-revision,driver", Vec::new()));
pub static OBJECTS: LazyLock<Report> = LazyLock::new(|| {
    let sort = "cluster,namespace,application,-revision,kind,object_namespace,name,api_version";
    Report::new(objects, STORAGE, sort, Vec::new())
});

pub fn all() -> [&'static Report; 3] {
    [&APPLICATIONS, &REVISIONS, &OBJECTS]
}

/// The columns of a revision, less its objects.
fn described() -> Vec<&'static str> {
    REVISION.iter().map(|(name, ..)| *name).filter(|name| *name != "objects").collect()
}

fn stored(sql: &mut Sql, columns: &str) -> String {
    let selects = ["secret", "configmap"].map(|driver| {
        let rows = sql.rows(&format!("{driver}_releases"));
        format!("SELECT cluster_id, namespace, '{driver}' AS driver, {columns} FROM {rows} r")
    });
    format!("({})", selects.join("\n    UNION ALL "))
}

fn with_revision(view: View) -> View {
    let view = view.plain("namespace", Text, "The release's namespace");
    let shown = REVISION.iter().filter(|(name, ..)| *name != "objects");
    let view = shown.fold(view, |view, (name, ty, _, help)| {
        let is_brief = *name == "chart_version" || !(name.starts_with("chart_") || *name == "created_at");
        if is_brief { view.plain(name, *ty, help) } else { view.plain(name, *ty, help).wide() }
    });
    view.plain("driver", Text, "Where Helm stores it: `secret` or `configmap`").wide()
}

fn applications(sql: &mut Sql) -> View {
    let columns = described().join(", ");
    let marks = described().into_iter().map(|column| match column {
        "name" => "helm_release",
        "status" => "'unknown'",
        "chart" => "max(helm_chart)",
        "chart_version" => "max(helm_chart_version)",
        "created_at" => "min(created_at)",
        _ => "NULL",
    });
    let owned = OWNED.map(|kind| {
        let columns = "cluster_id, namespace, helm_release, helm_chart, helm_chart_version, created_at";
        format!("SELECT {columns} FROM {} w WHERE helm_release IS NOT NULL", sql.rows(kind))
    });
    // Where Secrets are known, a marked object with no revision has only outlived its release.
    let source = format!(
        "(SELECT a.*, row_number() OVER (PARTITION BY cluster_id, namespace, name
    ORDER BY partial, revision DESC, driver DESC, updated_at DESC NULLS LAST) AS recency FROM (
    SELECT cluster_id, namespace, driver, 0 AS partial, {columns} FROM {stored} r
    UNION ALL SELECT cluster_id, namespace, NULL, 1, {marks} FROM (
      {owned}) o
    WHERE NOT {knows_secrets} GROUP BY cluster_id, namespace, helm_release) a)",
        stored = stored(sql, &columns),
        marks = marks.collect::<Vec<_>>().join(", "),
        owned = owned.join("\n      UNION ALL "),
        knows_secrets = sql.knows("o", "'secrets'"),
    );
    let rest = format!(
        "\n  LEFT JOIN {} n ON n.cluster_id = c.id AND n.namespace = t.namespace AND n.name = t.name\n\
         WHERE t.recency = 1",
        sql.rows("application_names")
    );
    with_revision(View::by_cluster("applications", "Each Helm release, at its latest revision", &source, &rest))
        .plain("partial", Bool, "Whether it is known only from its objects, since Secrets are not read")
        .wide()
        .computed("display_name", Text, "n.display_name", "The name given to it for people to read")
        .computed("description", Text, "n.description", "The description given to it")
        .wide()
}

fn revisions(sql: &mut Sql) -> View {
    let source = stored(sql, &described().join(", "));
    with_revision(View::by_cluster("application_revisions", "Each revision that Helm still stores", &source, ""))
}

fn objects(sql: &mut Sql) -> View {
    let source = stored(sql, "name, revision, objects");
    let elements = format!("\n  CROSS JOIN {}", sql.dialect.json_elements("t.objects", "e"));
    View::by_cluster("application_objects", "Each object in the manifest of each revision", &source, &elements)
        .plain("namespace", Text, "The release's namespace")
        .computed("application", Text, "t.name", "The release's name")
        .plain("revision", Int, "The revision's number")
        .computed("api_version", Text, "e.value ->> 'apiVersion'", "Such as `apps/v1`")
        .computed("kind", Text, "e.value ->> 'kind'", "Such as `Deployment`")
        .computed(
            "object_namespace",
            Text,
            "e.value ->> 'namespace'",
            "The object's namespace, if the manifest has one",
        )
        .computed("name", Text, "e.value ->> 'name'", "The object's name")
}
