//! `/v1/status`, and the probes.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;

use super::{App, Gate, Problem};
use crate::query::Params;
use crate::store::read::Status;

pub async fn status(app: App, params: Params) -> Result<Json<Status>, Problem> {
    params.finish()?;
    Ok(Json(app.store.status().await?))
}

pub async fn health() -> &'static str {
    "ok\n"
}

/// It is open to anyone, so it gives no details.
pub async fn readiness(State(gate): State<Gate>) -> Result<&'static str, Problem> {
    if gate.is_ready().await {
        return Ok("ok\n");
    }
    Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, "the store is not ready; `kubetables status` says why"))
}
