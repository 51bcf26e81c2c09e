//! `/v1/caller`: who the caller is, and what it may list.

use std::collections::BTreeSet;

use axum::Json;
use serde_json::{Map, Value, json};

use super::{App, Caller, Problem};
use crate::query::Params;
use crate::store::{Reach, Rights};

pub async fn describe(app: App, params: Params) -> Result<Json<Value>, Problem> {
    params.finish()?;
    let (catalog, rights) = (app.store.catalog().await?, app.store.rights());
    let (mut kinds, mut namespaces) = (Map::new(), BTreeSet::new());
    for kind in catalog.kinds() {
        let reach = rights.map_or(&Reach::Everywhere, |rights| rights.reach(&kind.name, &kind.resource));
        if !reach.is_nowhere() {
            let names = reach.namespaces().map(|names| names.iter().map(|name| &**name).collect::<Vec<_>>());
            namespaces.extend(names.iter().flatten().copied());
            kinds.insert(kind.name.to_string(), json!(names));
        }
    }
    let role = match app.caller {
        Caller::Admin => "admin",
        Caller::Token(_) => "token",
        Caller::Kubernetes { .. } => "kubernetes",
    };
    let (name, clusters) = (rights.map_or("admin", Rights::holder), rights.and_then(Rights::clusters));
    Ok(Json(json!({"name": name, "role": role, "clusters": clusters, "namespaces": namespaces, "kinds": kinds})))
}
