//! `quotas`: a namespace's limits and usage, or the counts of objects in all namespaces.

use std::collections::BTreeMap;

use axum::http::HeaderMap;
use axum::response::Response;
use serde_json::json;

use super::Scope;
use crate::api::conditional::Validator;
use crate::api::{App, Problem, kinds};
use crate::model::{Quantity, time};
use crate::query::{Filter, Params, digest};

/// The keys that `used` has whether or not a quota names them, and the kinds that they count.
const COUNTED: [(&str, &str); 9] = [
    ("count/pods", "pods"),
    ("count/services", "services"),
    ("count/deployments.apps", "deployments"),
    ("count/daemonsets.apps", "daemonsets"),
    ("count/statefulsets.apps", "statefulsets"),
    ("count/jobs.batch", "jobs"),
    ("count/cronjobs.batch", "cronjobs"),
    ("count/ingresses.extensions", "ingresses"),
    ("persistentvolumeclaims", "persistentvolumeclaims"),
];

pub async fn get(app: App, Scope(selection): Scope, headers: HeaderMap, params: Params) -> Result<Response, Problem> {
    params.finish()?;
    let (catalog, mut reading) = (app.store.catalog().await?, app.store.read_usage(&selection, time::now()).await?);
    let lapsed = reading.lapsed_pods().await?;
    let validator = Validator::new(&reading.snapshot, digest((&selection, lapsed)));
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let mut data: BTreeMap<&str, BTreeMap<String, String>> = BTreeMap::new();
    let mut note = |section, key: &str, amount: Quantity| {
        data.entry(section).or_default().entry(key.into()).or_insert(amount.abbreviated(Quantity::is_in_bytes(key)));
    };
    if !selection.namespaces.is_empty() {
        for (key, allowance) in reading.allowances_by_key().await? {
            for (section, amount) in [("hard", allowance.hard), ("used", allowance.used), ("left", allowance.left)] {
                amount.into_iter().for_each(|amount| note(section, &key, amount));
            }
        }
    }
    for (key, kind) in COUNTED {
        let kind = kinds::find(&catalog, kind)?;
        if !reading.snapshot.may_list(kind) {
            continue;
        }
        let totals = reading.snapshot.totals(kind, &Filter::EVERYTHING, &[], &[]).await?;
        note("used", key, Quantity::from_whole(totals.first().map_or(0, |total| total.count)));
    }
    // For all namespaces, KubeSphere writes two quotation marks.
    let namespace = selection.namespaces.first().map_or("\"\"", String::as_str);
    Ok(validator.json(serde_json::to_vec(&json!({"namespace": namespace, "data": data}))?))
}
