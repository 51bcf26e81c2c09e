//! `GET /v1/applications`: the list, and one application described.

use axum::http::HeaderMap;
use axum::response::Response;
use serde_json::json;

use super::describe::{Reading, records};
use crate::api::extension::terms::text;
use crate::api::extension::{App, Parameter, Path, Problem, Route, Validator, columns, parameters as p, schemas as s};
use crate::model::time;
use crate::query::{Field, Filter, Invalid, Params, Selection, digest};
use crate::store::read::report::ReportQuery;
use crate::store::read::report::applications::APPLICATIONS;

pub fn routes() -> Vec<Route> {
    let rows = || s::list(s::any_map());
    let description = s::map([
        ("application", s::any_map()),
        ("revisions", rows()),
        ("objects", rows()),
        ("deployments", rows()),
        ("statefulsets", rows()),
        ("daemonsets", rows()),
        ("services", rows()),
        ("ingresses", rows()),
        ("position", s::text()),
        ("freshness", s::named("Freshness")),
    ]);
    vec![
        Route::get("/v1/applications", list, "Helm releases", s::report(&APPLICATIONS.columns))
            .takes(&[p::CLUSTER, p::CLUSTER_SELECTOR, p::NAMESPACE, p::AT, p::WHERE, p::SORT, p::ROWS, p::PAGE])
            .takes(&[Parameter::text("search", "Text that the name or the display name contains, in any case")]),
        Route::get("/v1/applications/{name}", describe, "One application, and what it runs", description)
            .takes(&[p::CLUSTER, p::CLUSTER_SELECTOR, p::NAMESPACE, p::VIEW])
            .takes(&[Parameter::number("revision", 1, u32::MAX as usize, "Whose `objects`; the latest by default")]),
    ]
}

pub fn named_like(sought: &str) -> Filter {
    let contains = |field| Filter::Contains { field, text: sought.into(), ignore_case: true };
    Filter::Any(vec![contains(Field::NAME), contains(text("display_name"))])
}

async fn list(app: App, headers: HeaderMap, mut params: Params) -> Result<Response, Problem> {
    let mut query = ReportQuery::parse(&APPLICATIONS, &*app.store.catalog().await?, &mut params, time::now())?;
    if let Some(search) = params.one("search")?.as_deref().map(named_like) {
        search.check_sought("search")?;
        query.filter = Filter::All(vec![query.filter, search]);
    }
    params.finish()?;
    let mut snapshot = app.store.snapshot_for_report(&mut query).await?;
    let validator = Validator::new(&snapshot, query.digest());
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let answer = snapshot.report(&query).await?;
    let body = json!({
        "name": APPLICATIONS.name,
        "columns": columns(&APPLICATIONS),
        "items": records(&APPLICATIONS, &answer.rows),
        "total": answer.total,
        "notes": answer.notes,
        "position": snapshot.position().to_string(),
        "freshness": snapshot.freshness(),
    });
    Ok(validator.json(body.to_string().into()))
}

async fn describe(
    app: App,
    Path(name): Path<String>,
    headers: HeaderMap,
    mut params: Params,
) -> Result<Response, Problem> {
    let selection = Selection::parse_present(&mut params)?;
    let whole = params.choice("view", &[("row", false), ("object", true)])?.unwrap_or(false);
    let revision = params.number("revision", 1..=i64::from(u32::MAX))?;
    params.finish()?;
    let question = digest(("application", &name, &selection, whole, revision));
    let mut reading = Reading::open(&app, selection).await?;
    let validator = Validator::new(&reading.snapshot, question);
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let application = reading.find(&name).await?;
    let revisions = reading.revisions(&application).await?;
    if let Some(revision) = revision.filter(|wanted| !revisions.iter().any(|own| own["revision"] == *wanted)) {
        let unknown = Invalid::new("revision", format!("{name} has no revision {revision}"));
        return Err(Problem::not_found(unknown.choose_from(revisions.iter().map(|own| &own["revision"]))));
    }
    let objects = reading.objects(&application, revision.or(application["revision"].as_i64())).await?;
    let mut body = json!({"application": application, "revisions": revisions, "objects": objects});
    for (plural, items) in reading.parts(&application, whole).await? {
        body[plural] = items;
    }
    body["position"] = reading.snapshot.position().to_string().into();
    body["freshness"] = json!(reading.snapshot.freshness());
    Ok(validator.json(body.to_string().into()))
}
