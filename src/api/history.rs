//! `/v1/history`, `/v1/diff` and `/v1/usage/series`: how things came to be as they are.

use axum::http::HeaderMap;
use axum::response::Response;
use serde::Serialize;
use serde_json::json;

use super::conditional::Validator;
use super::{App, Path, Problem, kinds};
use crate::kinds::Kind;
use crate::model::time::{self, Millis};
use crate::query::{Bookmark, Field, Invalid, Params, Period, Selection, Stride, digest};
use crate::render::rows::Row;
use crate::store::read::history::{DIFFERENCE_FIELDS, ENTRY_FIELDS, Sampling, Walk, is_noisy_kind};
use crate::store::read::{Freshness, Snapshot};

#[derive(Serialize)]
struct Body<'a> {
    items: Vec<Row<'a>>,
    next_cursor: Option<String>,
    /// The answer has what happened after this time.
    from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    freshness: Freshness,
}

fn body(
    app: &App,
    snapshot: Snapshot,
    fields: &[Field],
    walk: Walk,
    times: [Option<Millis>; 2],
) -> Result<Vec<u8>, Problem> {
    let [from, to] = times.map(|time| time.map(time::format_millis));
    let items = walk.rows.iter().map(|row| Row(fields, row)).collect();
    let next_cursor = walk.next.map(|next| app.bind_cursor(next.encode()));
    Ok(serde_json::to_vec(&Body { items, next_cursor, from, to, freshness: snapshot.freshness() })?)
}

pub async fn of_name(
    app: App,
    Path((kind, name)): Path<(String, String)>,
    headers: HeaderMap,
    params: Params,
) -> Result<Response, Problem> {
    entries(app, &kind, Some(&name), headers, params).await
}

pub async fn deleted(
    app: App,
    Path(kind): Path<String>,
    headers: HeaderMap,
    params: Params,
) -> Result<Response, Problem> {
    entries(app, &kind, None, headers, params).await
}

/// The changes under a name or, with none, the kind's deletions.
async fn entries(
    app: App,
    kind: &str,
    name: Option<&str>,
    headers: HeaderMap,
    mut params: Params,
) -> Result<Response, Problem> {
    let catalog = app.store.catalog().await?;
    let kind = kinds::find(&catalog, kind)?;
    let (selection, stride) = (Selection::parse_present(&mut params)?, Stride::parse(&mut params)?);
    params.finish()?;
    let mut snapshot = app.store.snapshot(&selection, &[kind]).await?;
    let from = snapshot.history_begins(kind).await?;
    let validator = Validator::new(&snapshot, digest((&kind.name, name, &selection, stride)));
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let walk = match name {
        None => snapshot.deletions(kind, stride).await?,
        Some(name) => snapshot.history(kind, name, stride).await?.ok_or_else(|| {
            let since = from.map(|from| format!(", nor was any since {}", time::format_millis(from)));
            let cause = format!("none of the {} is named {name:?}{}", kind.name, since.unwrap_or_default());
            Problem::not_found(Invalid::new("name", cause))
        })?,
    };
    Ok(validator.json(body(&app, snapshot, &ENTRY_FIELDS, walk, [from, None])?))
}

pub async fn diff(app: App, headers: HeaderMap, mut params: Params) -> Result<Response, Problem> {
    let catalog = app.store.catalog().await?;
    let (selection, stride) = (Selection::parse_present(&mut params)?, Stride::parse(&mut params)?);
    // A cursor carries the time that relative times counted from on the first page.
    let now = stride.after.map_or(Millis::MAX, |after| after.time).min(time::now());
    let period = Period::parse(&mut params, None, now)?;
    let with_noise = params.choice("noise", &[("false", false), ("true", true)])?.unwrap_or(false);
    let named = params.list("kind");
    params.finish()?;
    let mut kinds: Vec<&Kind> = Vec::new();
    for name in &named {
        kinds.push(kinds::find(&catalog, name)?);
    }
    if named.is_empty() {
        kinds.extend(catalog.kinds().iter().map(|kind| &**kind).filter(|kind| with_noise || !is_noisy_kind(kind)));
    }
    let mut snapshot = app.store.snapshot(&selection, &kinds).await?;
    snapshot.compare_over(period, &kinds).await?;
    let validator = Validator::new(&snapshot, digest((&selection, period, &named, with_noise, stride)));
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let mut walk = snapshot.difference(period, &kinds, with_noise, stride).await?;
    walk.next = walk.next.map(|next| Bookmark { time: now, ..next });
    Ok(validator.json(body(&app, snapshot, &DIFFERENCE_FIELDS, walk, [period.from, period.to].map(Some))?))
}

pub async fn usage_series(app: App, headers: HeaderMap, mut params: Params) -> Result<Response, Problem> {
    let catalog = app.store.catalog().await?;
    let (selection, sampling) = (Selection::parse_present(&mut params)?, Sampling::parse(&mut params, time::now())?);
    params.finish()?;
    let quotas = kinds::find(&catalog, "resourcequotas")?;
    let mut kinds: Vec<&Kind> = vec![kinds::find(&catalog, "pods")?];
    if !selection.namespaces.is_empty() {
        kinds.push(quotas);
    }
    let mut snapshot = app.store.snapshot(&selection, &kinds).await?;
    let points = snapshot.usage_series(sampling, quotas).await?;
    let validator = Validator::new(&snapshot, digest((&selection, sampling)));
    let [from, to] = [sampling.period.from, sampling.period.to].map(time::format_millis);
    let body = json!({"items": points, "from": from, "to": to, "step_millis": sampling.step, "freshness": snapshot.freshness()});
    let body = serde_json::to_vec(&body)?;
    Ok(validator.not_modified(&headers).unwrap_or_else(|| validator.json(body)))
}
