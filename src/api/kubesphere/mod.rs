//! KubeSphere's resource routes, as translations into the one query model.

mod abnormal;
mod annotate;
mod list;
mod quotas;
mod terms;
mod v1alpha2;
mod v1alpha3;

use std::collections::HashMap;

use axum::Router;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::routing::get;

use super::{App, Path, Problem};
use crate::query::{Invalid, Selection};
use list::Version;

/// Each route answers for all clusters or for one, and for all namespaces or for one.
pub fn routes() -> Router<App> {
    let mut router = Router::new();
    for clusters in ["", "/clusters/{cluster}"] {
        for namespaces in ["", "/namespaces/{namespace}"] {
            let path = |version, rest| format!("/kapis{clusters}/resources.kubesphere.io/{version}{namespaces}/{rest}");
            router = router.route(&path("v1alpha2", "abnormalworkloads"), get(abnormal::count));
            for (name, version) in [("v1alpha2", Version::V1alpha2), ("v1alpha3", Version::V1alpha3)] {
                let list =
                    move |app, scope, target, headers, params| list::list(version, app, scope, target, headers, params);
                router = router.route(&path(name, "{resources}"), get(list));
            }
            router = router.route(&path("v1alpha3", "{resources}/{name}"), get(list::get));
            router = router.route(&path("v1alpha2", "quotas"), get(quotas::get));
        }
    }
    router
}

/// The cluster and the namespace that the path names, if it does.
struct Scope(Selection);

impl<S: Send + Sync> FromRequestParts<S> for Scope {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Scope, Problem> {
        let Path(mut segments) = Path::<HashMap<String, String>>::from_request_parts(parts, state).await?;
        if let Some((name, _)) = segments.iter().find(|(_, value)| value.contains('\0')) {
            return Err(Invalid::new(name, "it contains a NUL character").into());
        }
        let mut named = |name| segments.remove(name).into_iter().collect();
        Ok(Scope(Selection { clusters: named("cluster"), namespaces: named("namespace"), at: None }))
    }
}
