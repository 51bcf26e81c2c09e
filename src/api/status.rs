//! `/v1/status`, and the probes.

use std::sync::atomic::Ordering::Relaxed;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;

use super::{App, Problem};
use crate::query::Params;
use crate::store::read::Status;

pub async fn status(State(app): State<App>, params: Params) -> Result<Json<Status>, Problem> {
    params.finish()?;
    Ok(Json(app.store.status().await?))
}

pub async fn health() -> &'static str {
    "ok\n"
}

/// It is open to anyone, so it gives no details.
pub async fn readiness(State(app): State<App>) -> Result<&'static str, Problem> {
    if app.store.status().await.is_ok_and(|status| app.was_ready.load(Relaxed) || status.is_ready()) {
        app.was_ready.store(true, Relaxed);
        return Ok("ok\n");
    }
    Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, "the store is not ready; `kubetables status` says why"))
}
