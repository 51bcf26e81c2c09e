//! KubeSphere's resource routes, as translations into the one query model.

mod abnormal;
mod annotate;
mod list;
mod quotas;
pub mod terms;
pub mod v1alpha2;
mod v1alpha3;

use std::collections::HashMap;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::openapi::schemas as s;
use super::route::Route;
use super::{Path, Problem};
use crate::query::{Invalid, Selection};
use list::Version;

/// Each route answers for all clusters or for one, and for all namespaces or for one.
pub fn routes() -> Vec<Route> {
    let mut routes = Vec::new();
    for clusters in ["", "/clusters/{cluster}"] {
        for namespaces in ["", "/namespaces/{namespace}"] {
            let path = |version, rest| format!("/kapis{clusters}/resources.kubesphere.io/{version}{namespaces}/{rest}");
            let counts = s::map([("namespace", s::text()), ("data", s::map_of(s::integer()))]);
            let quotas = s::map([("namespace", s::text()), ("data", s::map_of(s::map_of(s::text())))]);
            routes.extend([
                Route::get(&path("v1alpha2", "quotas"), quotas::get, "Limits, usage and what is left", quotas),
                Route::get(
                    &path("v1alpha2", "abnormalworkloads"),
                    abnormal::count,
                    "Counts of abnormal workloads",
                    counts,
                ),
                list_route(&path("v1alpha2", "{resources}"), Version::V1alpha2).takes(&v1alpha2::PARAMETERS),
                list_route(&path("v1alpha3", "{resources}"), Version::V1alpha3).takes(&v1alpha3::parameters()),
                Route::get(&path("v1alpha3", "{resources}/{name}"), list::get, "One object", s::named("Object")),
            ]);
        }
    }
    routes
}

fn list_route(path: &str, version: Version) -> Route {
    let list = move |app, scope, target, headers, params| list::list(version, app, scope, target, headers, params);
    let schema = s::map([("items", s::list(s::named("Object"))), (version.total_key(), s::integer())]);
    Route::get(path, list, "Objects of a kind, as KubeSphere lists them", schema)
}

/// The cluster and the namespace that the path names, if it does.
pub struct Scope(pub Selection);

impl<S: Send + Sync> FromRequestParts<S> for Scope {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Scope, Problem> {
        let Path(mut segments) = Path::<HashMap<String, String>>::from_request_parts(parts, state).await?;
        if let Some((name, _)) = segments.iter().find(|(_, value)| value.contains('\0')) {
            return Err(Invalid::new(name, "it contains a NUL character").into());
        }
        let mut named = |name| segments.remove(name).into_iter().collect();
        Ok(Scope(Selection { clusters: named("cluster"), namespaces: named("namespace"), ..Selection::default() }))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::kinds::Catalog;
    use crate::query::{ListQuery, Params};

    #[test]
    fn lists_read_exactly_their_documented_parameters() {
        let parsers = [v1alpha2::parse, v1alpha3::parse];
        for (parse, documented) in parsers.into_iter().zip([v1alpha2::PARAMETERS.to_vec(), v1alpha3::parameters()]) {
            let mut query = ListQuery::new(Catalog::builtin().find("pods").unwrap(), Selection::default());
            let mut params = Params::parse("unknown=1").unwrap();
            parse(&mut query, &mut params).unwrap();
            let read = BTreeSet::from_iter(params.finish().unwrap_err().choices);
            assert_eq!(read, documented.iter().map(|parameter| parameter.name.to_owned()).collect());
        }
    }
}
