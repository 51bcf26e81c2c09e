//! `/v1/usage`: what namespaces hold and request, against their quotas.

use axum::http::HeaderMap;
use axum::response::Response;
use serde::Serialize;

use super::conditional::Validator;
use super::{App, Problem};
use crate::model::time;
use crate::query::{Params, UsageQuery, digest};
use crate::store::read::Freshness;
use crate::store::read::usage::{self, Entry};

#[derive(Serialize)]
struct Body {
    items: Vec<Entry>,
    total: usize,
    position: String,
    freshness: Freshness,
}

pub async fn list(app: App, headers: HeaderMap, mut params: Params) -> Result<Response, Problem> {
    let now = time::now();
    let query = UsageQuery::parse(&mut params, &usage::columns(), now)?;
    params.finish()?;
    let mut reading = app.store.read_usage(&query.selection, now).await?;
    let lapsed = reading.lapsed_pods().await?;
    let validator = Validator::new(&reading.snapshot, digest((&query, lapsed)));
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let (position, freshness) = (reading.snapshot.position().to_string(), reading.snapshot.freshness());
    let (items, total) = reading.page(&query).await?;
    Ok(validator.json(serde_json::to_vec(&Body { items, total, position, freshness })?))
}
