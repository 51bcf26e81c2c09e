//! `/v1/usage`: what each namespace holds and requests.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Response;
use serde::Serialize;
use serde_json::json;

use super::conditional::Validator;
use super::{App, Problem};
use crate::model::time;
use crate::query::{Params, Selection, digest};
use crate::store::read::usage::{self, Usage};

#[derive(Serialize)]
struct Item<'a> {
    cluster: &'a str,
    namespace: &'a str,
    #[serde(flatten)]
    usage: &'a Usage,
}

pub async fn list(State(app): State<App>, headers: HeaderMap, mut params: Params) -> Result<Response, Problem> {
    let (catalog, selection) = (app.store.catalog().await?, Selection::parse(&mut params, time::now())?);
    params.finish()?;
    let mut kinds = usage::kinds(&catalog);
    kinds.extend(catalog.find("namespaces").map(|kind| &**kind));
    let mut snapshot = app.store.snapshot(&selection, &kinds).await?;
    let validator = Validator::new(&snapshot, digest(&selection));
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let usage = snapshot.usage(&catalog, None).await?;
    let items: Vec<Item> =
        usage.iter().map(|((cluster, namespace), usage)| Item { cluster, namespace, usage }).collect();
    let (position, freshness) = (snapshot.position().to_string(), snapshot.freshness());
    Ok(validator.json(serde_json::to_vec(
        &json!({"items": items, "total": items.len(), "position": position, "freshness": freshness}),
    )?))
}
