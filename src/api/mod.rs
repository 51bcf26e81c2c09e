//! The HTTP interface. The CLI's read commands call the same router, so each answer is written once.

mod auth;
mod caller;
mod changes;
mod clusters;
mod conditional;
mod export;
pub mod extension;
mod history;
pub mod kinds;
mod kubesphere;
mod monitoring;
mod openapi;
mod problem;
mod pull;
mod reports;
mod resources;
mod route;
mod routes;
mod session;
mod sql;
mod status;
mod usage;
mod watch;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::{Router, middleware};
use tower_http::compression::{CompressionLayer, CompressionLevel};

use crate::query::Params;
use crate::store::Store;
use auth::Gate;
pub use auth::{App, Auth, Caller, Refusal, Reviewer};
pub use monitoring::{measured, monitoring_only};
use problem::Problem;
use route::{Audience, Route};
pub use watch::{MAX_WATCHES, MAX_WATCHES_EACH, Shutdown};

pub fn router(store: Store, auth: Auth) -> Router {
    router_with(store, auth, Vec::new())
}

/// Like [`router`], with further routes behind the same guard.
pub fn router_with(store: Store, auth: Auth, extensions: Vec<Route>) -> Router {
    let gate = Gate::new(store, auth, extensions.clone());
    let (open, guarded): (Vec<Route>, Vec<Route>) =
        routes::all().into_iter().chain(extensions).partition(|route| route.operation.audience == Audience::Anyone);
    let guarded = guarded
        .into_iter()
        .fold(Router::new(), Route::mount)
        .fallback(problem::no_route)
        .layer(middleware::from_fn_with_state(gate.clone(), auth::admit));
    open.into_iter()
        .fold(guarded, Route::mount)
        .method_not_allowed_fallback(problem::wrong_method)
        .layer(CompressionLayer::new().quality(CompressionLevel::Fastest))
        .with_state(gate)
}

impl<S: Sync> FromRequestParts<S> for Params {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Params, Problem> {
        let mut params = Params::parse(parts.uri.query().unwrap_or_default())?;
        parts.extensions.get::<App>().map(|app| app.unbind_cursor(&mut params)).transpose()?;
        Ok(params)
    }
}

/// Like axum's `Path`, but it refuses as every other error is refused.
pub struct Path<T>(pub T);

impl<S: Send + Sync, T: serde::de::DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Path<T>, Problem> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Path(path.0))
            .map_err(|rejection| crate::query::Invalid::new("path", rejection.body_text()).into())
    }
}
