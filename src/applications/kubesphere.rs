//! KubeSphere's routes for listing and describing applications, as translations of the same rows.

use axum::http::HeaderMap;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value as Object, json};

use super::describe::{Reading, cell, records};
use super::reads::named_like;
use crate::api::extension::terms::text;
use crate::api::extension::{App, Path, Problem, Route, Scope, Validator, schemas as s, terms, v1alpha2};
use crate::model::time;
use crate::query::{Filter, Invalid, MAX_PAGE, Params, Window, digest};
use crate::store::read::report::ReportQuery;
use crate::store::read::report::applications::APPLICATIONS;

/// KubeSphere's word for each of Helm's statuses. Any other is the same in both.
const STATUSES: [(&str, &str); 6] = [
    ("active", "deployed"),
    ("creating", "pending-install"),
    ("upgrading", "pending-upgrade"),
    ("rollbacking", "pending-rollback"),
    ("deleting", "uninstalling"),
    ("deleted", "uninstalled"),
];

#[derive(Deserialize)]
struct Target {
    name: String,
}

/// As in KubeSphere, the workspace in a path narrows nothing.
pub fn routes() -> Vec<Route> {
    let path = |scope: &str| format!("/kapis/openpitrix.io/v1{scope}/applications");
    let item = || s::map([("name", s::text()), ("cluster", s::any_map()), ("app", s::any_map())]);
    let in_namespace = [
        "/workspaces/{workspace}/namespaces/{namespace}",
        "/workspaces/{workspace}/clusters/{cluster}/namespaces/{namespace}",
    ];
    let lists = ["", "/workspaces/{workspace}/clusters/{cluster}"].into_iter().chain(in_namespace).map(|scope| {
        let schema = s::map([("items", s::list(item())), ("total_count", s::integer())]);
        Route::get(&path(scope), list, "Applications, as KubeSphere lists them", schema).takes(&v1alpha2::PARAMETERS)
    });
    let descriptions = in_namespace.map(|scope| {
        Route::get(&(path(scope) + "/{name}"), describe, "One application, as KubeSphere describes it", item())
    });
    lists.chain(descriptions).collect()
}

async fn list(app: App, Scope(selection): Scope, headers: HeaderMap, mut params: Params) -> Result<Response, Problem> {
    let mut query = ReportQuery::new(&APPLICATIONS, &*app.store.catalog().await?, selection, time::now());
    query.filter = conditions(&params.last("conditions").unwrap_or_default())?;
    let sign = if terms::is_true(params.last("reverse")) { "-" } else { "" };
    let column = match params.last("orderBy").unwrap_or_default().as_str() {
        "" | "create_time" | "createTime" => "created_at",
        "status_time" | "upgrade_time" | "updateTime" => "updated_at",
        _ => "name",
    };
    query.sort_by([column, "name"].map(|column| format!("{sign}{column}")))?;
    let window = v1alpha2::window(&mut params)?;
    let limit = window.limit.unwrap_or(MAX_PAGE).min(MAX_PAGE);
    query.window = Window { limit: Some(limit), offset: window.offset.min(MAX_PAGE) };
    let mut snapshot = app.store.snapshot_for_report(&mut query).await?;
    let validator = Validator::new(&snapshot, digest(("openpitrix", query.digest())));
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let answer = snapshot.report(&query).await?;
    let items: Vec<Object> = records(&APPLICATIONS, &answer.rows).iter().map(item).collect();
    Ok(validator.json(json!({"items": items, "total_count": answer.total}).to_string().into()))
}

async fn describe(
    app: App,
    Scope(selection): Scope,
    Path(Target { name }): Path<Target>,
    headers: HeaderMap,
    params: Params,
) -> Result<Response, Problem> {
    params.finish()?;
    let question = digest(("openpitrix", &name, &selection));
    let mut reading = Reading::open(&app, selection).await?;
    let validator = Validator::new(&reading.snapshot, question);
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let application = reading.find(&name).await?;
    let mut body = item(&application);
    for (plural, objects) in reading.parts(&application, true).await? {
        let parent = if matches!(&*plural, "services" | "ingresses") { &mut body } else { &mut body["workloads"] };
        parent[plural] = objects;
    }
    Ok(validator.json(body.to_string().into()))
}

fn conditions(conditions: &str) -> Result<Filter, Invalid> {
    let (exact, fuzzy) = v1alpha2::split(conditions)?;
    let exact = exact.into_iter().filter(|(_, value)| !value.is_empty()).map(|(key, value)| match key {
        "keyword" => Ok(named_like(value)),
        "status" => Ok(terms::one_of(terms::STATUS, value.split('|').map(in_helm))),
        _ => Ok(terms::one_of(text(column(key)?), value.split('|'))),
    });
    let fuzzy = fuzzy.into_iter().map(|(key, value)| match key {
        "keyword" | "name" => Ok(named_like(value)),
        _ => Ok(terms::contains([text(column(key)?)], value)),
    });
    Ok(Filter::All(exact.chain(fuzzy).collect::<Result<_, Invalid>>()?))
}

fn in_helm(word: &str) -> &str {
    STATUSES.iter().find(|(own, _)| *own == word).map_or(word, |(_, status)| status)
}

fn column(key: &str) -> Result<&'static str, Invalid> {
    const COLUMNS: [(&str, &str); 6] = [
        ("name", "name"),
        ("cluster_id", "name"),
        ("app_id", "chart"),
        ("version_id", "chart_version"),
        ("zone", "namespace"),
        ("runtime_id", "cluster"),
    ];
    COLUMNS.iter().find(|(own, _)| *own == key).map(|(_, column)| *column).ok_or_else(|| {
        let keys = COLUMNS.iter().map(|(key, _)| *key).chain(["keyword", "status"]);
        Invalid::new("conditions", format!("applications cannot be matched by {key:?} in this way")).choose_from(keys)
    })
}

/// KubeSphere's `cluster` is the installed instance. Its `env` would be the values, which are never kept.
fn item(row: &Object) -> Object {
    let status = cell(row, "status");
    let status = STATUSES.iter().find(|(_, own)| *own == status).map_or(status, |(word, _)| word);
    let name = row["display_name"].as_str().unwrap_or(cell(row, "name"));
    let version = match row["app_version"].as_str() {
        Some(software) => format!("{} [{software}]", cell(row, "chart_version")).into(),
        None => row["chart_version"].clone(),
    };
    let filled = |mut map: Object| {
        map.as_object_mut().into_iter().for_each(|map| map.retain(|_, value| !value.is_null()));
        map
    };
    json!({
        "name": name,
        "cluster": filled(json!({
            "cluster_id": row["name"], "name": name, "description": row["description"], "status": status,
            "app_id": row["chart"], "version_id": row["chart_version"],
            "runtime_id": row["cluster"], "zone": row["namespace"],
            "create_time": row["created_at"], "status_time": row["updated_at"],
        })),
        "version": filled(json!({"version_id": row["chart_version"], "app_id": row["chart"], "name": version})),
        "app": filled(json!({
            "app_id": row["chart"], "name": row["chart"], "chart_name": row["chart"],
            "description": row["chart_description"], "home": row["chart_home"], "icon": row["chart_icon"],
        })),
    })
}
