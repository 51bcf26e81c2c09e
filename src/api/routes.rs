//! Every route, with what it takes and answers. The router and `/openapi.json` are both made from this list.

use serde_json::Value;

use super::openapi::{self, Operation, Parameter, parameters as p, schemas as s};
use super::route::Route;
use super::{
    caller, changes, clusters, history, kinds, kubesphere, monitoring, reports, resources, session, sql, status, usage,
    watch,
};
use crate::kinds::Catalog;
use crate::store::read::history::{DIFFERENCE_FIELDS, ENTRY_FIELDS};
use crate::store::read::report::{self, Report};

pub fn all() -> Vec<Route> {
    let scoped = [objects(), log(), past(), figures(), server(), login(), kubesphere::routes()].into_iter().flatten();
    scoped.map(Route::for_tenants).chain(for_the_admin()).chain(for_anyone()).collect()
}

fn objects() -> Vec<Route> {
    vec![
        Route::get("/v1/kinds", kinds::list, "The kinds that can be listed, and their columns", s::kinds())
            .takes(&[Parameter::text("kind", "Only this kind")]),
        Route::get("/v1/resources/{kind}", resources::list, "A page of any kind", s::page(s::any_map()))
            .takes(&[p::CLUSTER, p::CLUSTER_SELECTOR, p::NAMESPACE, p::AT])
            .takes(&p::FILTERS)
            .takes(&p::PAGES)
            .or_as("text/csv")
            .or_as("application/jsonl")
            .described_as(each_kind),
        Route::get("/v1/resources/{kind}/{name}", resources::get, "One object", s::any_map())
            .takes(&[p::CLUSTER, p::CLUSTER_SELECTOR, p::NAMESPACE, p::AT])
            .takes(&[Parameter::choice("view", &["object", "row"], "The whole object, or its columns")]),
    ]
}

fn log() -> Vec<Route> {
    vec![
        Route::get("/v1/changes", changes::list, "A page of the log", s::changes())
            .takes(&p::ENTRIES)
            .takes(&[p::CLUSTER, p::CLUSTER_SELECTOR, p::NAMESPACE, p::VIEW, p::POSITION, p::CURSOR, p::LIMIT])
            .takes(&[Parameter::choice("order", &["oldest", "newest"], "Which entries come first")]),
        Route::get("/v1/watch", watch::watch, "Changes to the list of a `kind`, or else log entries", Value::Null)
            .takes(&p::ENTRIES)
            .takes(&[p::CLUSTER, p::CLUSTER_SELECTOR, p::NAMESPACE, p::POSITION])
            .takes(&p::FILTERS)
            .or_as("text/event-stream"),
    ]
}

fn past() -> Vec<Route> {
    let walk = [p::CLUSTER, p::CLUSTER_SELECTOR, p::NAMESPACE, p::CURSOR, p::LIMIT];
    let to = Parameter::text("to", "The end of the period; now by default");
    vec![
        Route::get("/v1/history/{kind}/{name}", history::of_name, "Each change under a name", s::walk(&ENTRY_FIELDS))
            .takes(&walk),
        Route::get("/v1/deleted/{kind}", history::deleted, "The deleted objects", s::walk(&ENTRY_FIELDS)).takes(&walk),
        Route::get("/v1/diff", history::diff, "What changed between two times", s::walk(&DIFFERENCE_FIELDS))
            .takes(&walk)
            .takes(&[Parameter::text("from", "The start of the period, such as `-1h`; required"), to])
            .takes(&[Parameter::text("kind", "Kinds, joined by commas")])
            .takes(&[Parameter::choice("noise", &["false", "true"], "Whether status and heartbeats count")]),
        Route::get("/v1/usage/series", history::usage_series, "Requests and quotas over time", s::series())
            .takes(&[
                p::CLUSTER,
                p::CLUSTER_SELECTOR,
                p::NAMESPACE,
                Parameter::text("from", "The start of the period; `-24h` by default"),
            ])
            .takes(&[to, Parameter::text("step", "The time between points, such as `5m`")]),
    ]
}

fn figures() -> Vec<Route> {
    vec![
        Route::get("/v1/usage", usage::list, "What namespaces hold and request", s::usage())
            .takes(&[p::CLUSTER, p::CLUSTER_SELECTOR, p::NAMESPACE, p::AT, p::SORT, p::ROWS, p::PAGE])
            .takes(&[Parameter::text("by", "`namespace` by default, `cluster`, `label.KEY` or `cluster.label.KEY`")]),
        Route::get("/v1/reports", reports::list, "The shipped reports", s::reports()),
        Route::get("/v1/reports/{name}", reports::get, "A report", Value::Null)
            .takes(&[p::CLUSTER, p::CLUSTER_SELECTOR, p::NAMESPACE, p::AT, p::WHERE, p::SORT, p::TABLE_FORMAT])
            .takes(&[p::ROWS, p::PAGE])
            .or_as("text/csv")
            .described_as(each_report),
    ]
}

fn for_the_admin() -> Vec<Route> {
    vec![
        Route::post("/v1/sql", sql::run, "Runs a read-only query", s::map([("query", s::text())]), s::sql_result())
            .takes(&[p::TABLE_FORMAT])
            .or_as("text/csv"),
        Route::get("/v1/schema", sql::schema, "The views that SQL can read", s::sql_views()),
        Route::get("/metrics", monitoring::scrape, "Metrics for Prometheus", Value::Null)
            .or_as(monitoring::OPEN_METRICS),
    ]
}

fn server() -> Vec<Route> {
    vec![
        Route::get("/v1/clusters", clusters::list, "The clusters, with their labels", s::clusters())
            .takes(&[p::CLUSTER, p::CLUSTER_SELECTOR]),
        Route::get("/v1/status", status::status, "How current each stream is", s::status()),
        // It needs the token, since a cluster's custom kinds are in it.
        Route::get("/openapi.json", openapi::serve, "This description", s::any_map()),
    ]
}

fn for_anyone() -> Vec<Route> {
    vec![
        Route::get("/v1/session", session::state, "Whether the caller sent a token, and how to log in", s::any_map())
            .open(),
        Route::post("/v1/logout", session::close, "Removes the login cookie", Value::Null, s::any_map()).open(),
        Route::get("/healthz", status::health, "Whether the server runs", Value::Null).or_as("text/plain").open(),
        Route::get("/readyz", status::readiness, "Whether it can answer", Value::Null).or_as("text/plain").open(),
    ]
}

fn login() -> Vec<Route> {
    vec![
        Route::post("/v1/login", session::open, "Puts the bearer token in a cookie", Value::Null, s::any_map()),
        Route::get("/v1/caller", caller::describe, "Who the caller is, and what it may list", s::any_map()),
    ]
}

fn each_kind(template: &Operation, catalog: &Catalog) -> Vec<Operation> {
    let each = catalog.kinds().iter().map(|kind| Operation {
        path: template.path.replace("{kind}", &kind.name),
        summary: format!("A page of {}", kind.name),
        schema: s::page(s::row_or_object(kind)),
        ..template.clone()
    });
    std::iter::once(template.clone()).chain(each).collect()
}

fn each_report(template: &Operation, _: &Catalog) -> Vec<Operation> {
    let describe = |report: &Report| {
        let own = report.parameters.iter().map(|own| {
            Parameter::choice(own.name, if own.takes_cluster_label() { &[] } else { own.choices }, own.help)
        });
        Operation {
            path: template.path.replace("{name}", &report.name),
            summary: report.help.to_string(),
            parameters: template.parameters.iter().copied().chain(own).collect(),
            schema: s::report(&report.columns),
            ..template.clone()
        }
    };
    report::all().iter().map(describe).collect()
}
