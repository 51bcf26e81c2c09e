//! `/metrics`, and the timing of requests.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Router};

use super::{App, Problem};
use crate::metrics::Metrics;
use crate::query::Params;

pub const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const MONITORING_PATHS: [&str; 3] = ["/metrics", "/healthz", "/readyz"];

pub async fn scrape(app: App, metrics: Option<Extension<Metrics>>, params: Params) -> Result<Response, Problem> {
    params.finish()?;
    let text = metrics.map(|metrics| metrics.0).unwrap_or_default().scrape(app.store.whole()?).await;
    let text = text.map_err(|error| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?;
    Ok(([(header::CONTENT_TYPE, OPEN_METRICS)], text).into_response())
}

/// Counts the router's requests in `metrics`, and makes those the ones that it serves.
pub fn measured(router: Router, metrics: Metrics) -> Router {
    router.layer(middleware::from_fn_with_state(metrics, measure))
}

async fn measure(State(metrics): State<Metrics>, mut request: Request, next: Next) -> Response {
    let (started, route) = (Instant::now(), request.extensions().get::<MatchedPath>().cloned());
    request.extensions_mut().insert(metrics.clone());
    let response = next.run(request).await;
    let route = route.as_ref().map_or("unmatched", MatchedPath::as_str);
    metrics.requests().note(route, response.status().as_str(), started.elapsed());
    response
}

/// Leaves the router its metrics and probes, and nothing else.
pub fn monitoring_only(router: Router) -> Router {
    router.layer(middleware::from_fn(async |request: Request, next: Next| {
        if MONITORING_PATHS.contains(&request.uri().path()) {
            return Ok(next.run(request).await);
        }
        let detail = format!("a worker serves only {}; `kubetables serve` has the rest", MONITORING_PATHS.join(", "));
        Err(Problem::new(StatusCode::NOT_FOUND, detail))
    }))
}
