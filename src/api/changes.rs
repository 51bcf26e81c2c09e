//! `/v1/changes`: pages of the log.

use axum::Json;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::{App, Problem};
use crate::query::{ChangeQuery, Invalid, Params};
use crate::store::read::{Freshness, LogEntry, Since};

#[derive(Serialize)]
struct Changes {
    items: Vec<LogEntry>,
    next_cursor: Option<String>,
    /// Where to go on from for newer entries.
    position: String,
    freshness: Freshness,
}

pub async fn list(app: App, mut params: Params) -> Result<Response, Problem> {
    let query = ChangeQuery::parse_page(&*app.store.catalog().await?, &mut params)?;
    let (cursor, position) = (params.one("cursor")?, params.one("position")?);
    params.finish()?;
    // A cursor is a position further along, so a walk may keep sending the one that it began with.
    let since = match (cursor, position) {
        (Some(cursor), _) => {
            Since::Position(cursor.parse().map_err(|invalid| Invalid { parameter: "cursor".into(), ..invalid })?)
        }
        (None, Some(position)) => Since::Position(position.parse()?),
        (None, None) if query.newest_first => Since::Now,
        (None, None) => Since::Horizon,
    };
    let batch = app.store.changes(&query, &since).await?;
    let changes = Changes {
        items: batch.items.into_iter().map(|(_, entry)| entry).collect(),
        next_cursor: batch.has_more.then(|| app.bind_cursor(batch.position.to_string())),
        position: if query.newest_first { batch.start } else { batch.position }.to_string(),
        freshness: batch.freshness,
    };
    Ok(([(header::CACHE_CONTROL, "private, no-cache")], Json(changes)).into_response())
}
