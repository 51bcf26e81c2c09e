//! `/v1/clusters`: the clusters in the store, with their labels.

use axum::Json;
use serde_json::{Value, json};

use super::{App, Problem};
use crate::query::{Params, Selection};
use crate::render::rows::Row;
use crate::store::read::CLUSTER_FIELDS;

pub async fn list(app: App, mut params: Params) -> Result<Json<Value>, Problem> {
    let selection = Selection::parse_clusters(&mut params)?;
    params.finish()?;
    let rows = app.store.snapshot(&selection, &[]).await?.cluster_rows().await?;
    Ok(Json(json!({"items": rows.iter().map(|row| Row(&CLUSTER_FIELDS, row)).collect::<Vec<_>>()})))
}
