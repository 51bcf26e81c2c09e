//! `abnormalworkloads`: how many workloads and claims are not as they should be.

use axum::http::HeaderMap;
use axum::response::Response;
use serde_json::{Map, json};

use super::Scope;
use crate::api::conditional::Validator;
use crate::api::{App, Problem, kinds};
use crate::model::Type;
use crate::query::{Field, Filter, Params, digest};

const ABNORMAL: [(&str, &[&str]); 5] = [
    ("daemonsets", &["updating"]),
    ("deployments", &["updating"]),
    ("jobs", &["failed"]),
    ("persistentvolumeclaims", &["pending", "lost"]),
    ("statefulsets", &["updating"]),
];

pub async fn count(app: App, Scope(selection): Scope, headers: HeaderMap, params: Params) -> Result<Response, Problem> {
    params.finish()?;
    let catalog = app.store.catalog().await?;
    let kinds = ABNORMAL.iter().map(|(name, _)| kinds::find(&catalog, name).map(|kind| &**kind));
    let kinds = kinds.collect::<Result<Vec<_>, _>>()?;
    let mut snapshot = app.store.snapshot(&selection, &kinds).await?;
    let validator = Validator::new(&snapshot, digest(&selection));
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let mut data = Map::new();
    for (kind, (name, statuses)) in kinds.into_iter().zip(ABNORMAL) {
        if !snapshot.may_list(kind) {
            continue;
        }
        let statuses = statuses.iter().map(|status| (*status).into()).collect();
        let filter = Filter::OneOf(Field::Column("status", Type::Text), statuses);
        let totals = snapshot.totals(kind, &filter, &[], &[]).await?;
        data.insert(name.into(), totals.first().map_or(0, |total| total.count).into());
    }
    Ok(validator.json(serde_json::to_vec(&json!({"namespace": selection.namespaces.concat(), "data": data}))?))
}
