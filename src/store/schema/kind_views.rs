//! The views that follow from the kinds' declarations.

use std::sync::Arc;

use super::{View, versions_of};
use crate::db::Dialect;
use crate::kinds::{Catalog, Column, Kind, Origin, Table, Visibility, custom};
use crate::model::Type::{Instant, Int, Text};
use crate::store::log::SEQ_MASK;

const WORKLOADS: [&str; 6] = ["deployments", "statefulsets", "daemonsets", "cronjobs", "jobs", "replicasets"];
const WORKLOAD_COLUMNS: [&str; 14] = [
    "namespace",
    "name",
    "status",
    "desired",
    "ready",
    "images",
    "updated_at",
    "created_at",
    "owner_kind",
    "owner_name",
    "uid",
    "resource_version",
    "labels",
    "annotations",
];

fn with_columns<'a>(view: View, columns: impl Iterator<Item = &'a Column>) -> View {
    let has_both_scopes = view.name.starts_with(custom::layout().table.name);
    columns.fold(view, |view, column| match column.name {
        "namespace" if has_both_scopes => view.optional_namespace("Null for an object outside namespaces"),
        name => view.plain(name, column.ty, column.help),
    })
}

/// The view of a table's current rows, and that of its history.
pub fn of_table(table: &Table, namespaced: bool, dialect: Dialect) -> [View; 2] {
    let shown = || {
        let columns = table.columns.iter().filter(|column| column.visibility != Visibility::Hidden);
        columns.filter(move |column| namespaced || column.name != "namespace")
    };
    let numbered = |view| table.ordinal.iter().fold(view, |view: View, help| view.plain("ordinal", Int, help));
    let current = View::by_cluster(table.name, table.help, &format!("kt_{}", table.name), "");
    let help = format!("Each version of each row of `{}`, the current one included", table.name);
    let history = View::by_cluster(format!("{}_history", table.name), help, &versions_of(table, "", ""), "");
    let history = numbered(with_columns(history, shown().filter(|column| column.versioned)))
        .computed("valid_from", Instant, dialect.greatest("t.since_at", "c.horizon_at"), "When this version began")
        .computed("valid_to", Instant, "t.until_at", "When it ended; null for the current one")
        .computed(
            "seq",
            Int,
            format!("CASE WHEN t.since_at > c.horizon_at THEN t.since_id & {SEQ_MASK} END"),
            "The log entry that began it; null if that is before the horizon",
        );
    [numbered(with_columns(current, shown())), history]
}

pub fn across_kinds(catalog: &Catalog, dialect: Dialect) -> [View; 2] {
    [workloads(catalog), labels(catalog, dialect)]
}

fn union<'a>(kinds: impl Iterator<Item = &'a Arc<Kind>>, columns: impl Fn(&Kind) -> String) -> String {
    let selects: Vec<String> =
        kinds.map(|kind| format!("SELECT cluster_id, {} FROM kt_{}", columns(kind), kind.layout.table.name)).collect();
    format!("(\n    {})", selects.join("\n    UNION ALL "))
}

fn workloads(catalog: &Catalog) -> View {
    let kinds = || WORKLOADS.into_iter().filter_map(|name| catalog.find(name));
    let source = union(kinds(), |kind| format!("'{}' AS kind, {}", kind.resource.kind, WORKLOAD_COLUMNS.join(", ")));
    let help = "Deployments, stateful sets, daemon sets, cron jobs, jobs and replica sets together";
    let view = View::by_cluster("workloads", help, &source, "").plain("kind", Text, "Such as `Deployment`");
    let first = kinds().take(1);
    with_columns(
        view,
        first.flat_map(|kind| WORKLOAD_COLUMNS.into_iter().filter_map(|name| kind.layout.table.column(name))),
    )
}

fn labels(catalog: &Catalog, dialect: Dialect) -> View {
    let generic = Arc::new(Kind::custom(Default::default()));
    let source = union(catalog.kinds().iter().chain([&generic]), |kind| match kind.origin {
        Origin::Custom => "resource, namespace, name, uid, labels".into(),
        _ => format!("'{}' AS resource, namespace, name, uid, labels", kind.name),
    });
    let entries = format!("\n  CROSS JOIN {}", dialect.json_entries("t.labels", "e"));
    View::by_cluster("labels", "Each label of each object", &source, &entries)
        .plain("resource", Text, "Such as `pods` or `deployments.apps`")
        .optional_namespace("Null for an object outside namespaces")
        .plain("name", Text, "The object's name")
        .plain("uid", Text, "The object's uid")
        .computed("key", Text, "e.key", "The label's key")
        .computed("value", Text, "e.value", "The label's value")
}
