//! The schema, declared once for both databases. The committed migrations and the SQL reference are drafted from it.
//!
//! Tables begin with `kt_` and are private to the store. Users read views, which give names, times and JSON their
//! proper form and stay the same when the tables change.

mod core_tables;
mod core_views;
pub(super) mod generated;
mod kind_tables;
mod kind_views;
mod leases;
pub(super) mod ledger;
mod reactors;
mod view;

pub(super) use core_tables::*;
pub(super) use core_views::living_worker;
pub(super) use kind_tables::*;
pub(super) use reactors::{LATEST_REACTOR, reactor_tasks};
pub use view::View;

use crate::db::{Dialect, Shape, Spread};
use crate::kinds::{Catalog, Kind, Origin, Table, common, custom};

/// Each distinct table of the catalog's kinds, and whether its objects live in namespaces.
fn kind_tables(catalog: &Catalog) -> impl Iterator<Item = (&Table, bool)> {
    let own =
        catalog.kinds().iter().flat_map(|kind| kind.layout.tables().map(|table| (table, kind.resource.namespaced)));
    own.chain([(&custom::layout().table, true)])
}

/// Every table whose rows follow from the log.
pub(super) fn projected() -> Vec<Shape> {
    let catalog = Catalog::builtin();
    let mut shapes = vec![objects(), versions(), gaps(), ledger::requests(), tally(None, &common::TOTALS)];
    for (table, namespaced) in kind_tables(&catalog) {
        shapes.extend([current(table, namespaced), past(table)]);
        shapes.extend(
            table.tallies.iter().filter(|own| own.name != common::TOTALS.name).map(|own| tally(Some(table), own)),
        );
    }
    shapes
}

/// The tables that have rows for a kind's objects.
pub(super) fn projected_from(kind: &Kind) -> Vec<Shape> {
    let mut shapes = vec![objects(), versions()];
    shapes.extend((*kind.name == *"pods").then(ledger::requests));
    for table in kind.layout.tables() {
        shapes.extend([current(table, kind.resource.namespaced), past(table)]);
        shapes.extend(table.tallies.iter().map(|own| tally(Some(table), own)));
    }
    shapes
}

/// Whether one of those holds other kinds too, which its column `resource` tells apart.
pub(super) fn is_shared(shape: &Shape, kind: &Kind) -> bool {
    let shared = [objects(), versions(), tally(None, &common::TOTALS)];
    kind.origin == Origin::Custom || shared.iter().any(|own| own.name == shape.name)
}

/// Every view, each after those that it reads.
pub fn views(dialect: Dialect) -> Vec<View> {
    let catalog = Catalog::builtin();
    let mut views = core_views::all(dialect);
    views
        .extend(kind_tables(&catalog).flat_map(|(table, namespaced)| kind_views::of_table(table, namespaced, dialect)));
    views.push(super::actions::view());
    views.extend(reactors::views());
    views.extend(kind_views::across_kinds(&catalog, dialect));
    views.push(ledger::daily_usage(dialect));
    views.extend(super::read::report::applications::all().map(|report| report.view(dialect)));
    views.extend(super::read::report::all().iter().map(|report| report.view(dialect)));
    views
}

/// Every table.
pub(super) fn tables() -> Vec<Shape> {
    let own = [
        store(),
        tokens(),
        super::actions::table(),
        clusters(),
        leases::workers(),
        leases::leases(),
        streams(),
        resources(),
        generated_views(),
        seen(),
        log(),
        ledger::sealed_usage(),
    ];
    own.into_iter().chain([reactors::reactors(), reactor_tasks()]).chain(projected()).collect()
}

/// Where each table lies on Citus, `kt_clusters` first. A cluster's row lies with its log and its other rows, so that
/// they commit together on one node.
pub(super) fn distribution() -> Vec<(Shape, Spread)> {
    let spread = |shape: &Shape| match &*shape.name {
        "kt_clusters" => Spread::By("id"),
        "kt_views" => Spread::Everywhere,
        _ if shape.required.contains(&"cluster_id") => Spread::By("cluster_id"),
        _ => Spread::Coordinator,
    };
    let mut tables: Vec<(Shape, Spread)> = tables().iter().map(|shape| (shape.clone(), spread(shape))).collect();
    tables.sort_by_key(|(_, spread)| *spread != Spread::By("id"));
    tables
}

/// The migration that makes an empty store.
pub fn draft_migration(dialect: Dialect) -> String {
    let tables = tables().into_iter().map(|shape| shape.ddl(dialect));
    let first_row = format!("INSERT INTO kt_store VALUES ({}, 0);\n", dialect.random());
    let statements = tables.chain([first_row]).chain(views(dialect).into_iter().map(|view| view.ddl(dialect)));
    let heading = "-- Drafted from src/store/schema by `UPDATE_GENERATED=1 cargo test --test generated`.\n".to_owned();
    std::iter::once(heading).chain(statements).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_of_a_cluster_can_be_distributed() {
        for (shape, spread) in distribution() {
            if shape.columns.iter().any(|(name, _)| *name == "cluster_id") {
                assert_eq!(spread, Spread::By("cluster_id"), "{} must require its cluster", shape.name);
                assert!(shape.key.is_empty() || shape.key.contains(&"cluster_id"), "the key of {}", shape.name);
                assert_eq!(shape.without_uniqueness_across("cluster_id"), "");
            }
        }
    }
}
