//! What a pod counts for in quotas, beyond its CPU and memory. For most pods all of it is null.

use super::column::{Malformed, amount};
use super::fields::latest;
use super::pod_resources::PodResources;
use crate::model::{Json, Quantity, Type, Value};

/// The bits of a pod's `quota_scopes`.
pub const TERMINATING: i64 = 1;
pub const BEST_EFFORT: i64 = 2;
pub const CROSS_NAMESPACE_AFFINITY: i64 = 4;

/// `amounts` are its CPU and memory requests and limits, which decide its class where its status has none.
pub fn scopes(pod: &Json, amounts: &[Option<Quantity>]) -> Value {
    let is_best_effort = match pod["status"]["qosClass"].text() {
        Some(class) => class == "BestEffort",
        None => amounts.iter().flatten().all(|amount| *amount == Quantity::ZERO),
    };
    let scopes = [
        (TERMINATING, !pod["spec"]["activeDeadlineSeconds"].is_null()),
        (BEST_EFFORT, is_best_effort),
        (CROSS_NAMESPACE_AFFINITY, looks_across_namespaces(&pod["spec"]["affinity"])),
    ];
    scopes.into_iter().filter_map(|(bit, holds)| holds.then_some(bit)).reduce(|a, b| a | b).into()
}

fn looks_across_namespaces(affinity: &Json) -> bool {
    ["podAffinity", "podAntiAffinity"].into_iter().any(|side| {
        let required = affinity[side]["requiredDuringSchedulingIgnoredDuringExecution"].items().iter();
        let preferred = affinity[side]["preferredDuringSchedulingIgnoredDuringExecution"].items().iter();
        let mut terms = required.chain(preferred.map(|weighted| &weighted["podAffinityTerm"]));
        terms.any(|term| !term["namespaces"].items().is_empty() || !term["namespaceSelector"].is_null())
    })
}

/// Kubernetes adds the grace period to the deletion time, although that is already the period's end.
pub fn counted_until(pod: &Json) -> Value {
    let metadata = &pod["metadata"];
    let until = |grace: i64| Some(latest([&metadata["deletionTimestamp"]])?.saturating_add(grace.saturating_mul(1000)));
    metadata["deletionGracePeriodSeconds"].int().and_then(until).into()
}

/// A list of `[quota key, units, thousandths]`: its other resources, and what rounding added to its `memory` request
/// and limit, taken off again.
pub fn extras(pod: &PodResources, memory: [Option<Quantity>; 2]) -> Result<Value, Malformed> {
    let mut extras: Vec<(String, i64, i64)> = Vec::new();
    for (key, exact) in ["requests.memory", "limits.memory"].into_iter().zip(memory) {
        extras.extend(exact.map(rounding).filter(|rounding| *rounding != 0).map(|rounding| (key.into(), 0, -rounding)));
    }
    for name in pod.other_resources()? {
        let limit = if name == "ephemeral-storage" { pod.limit(name)? } else { None };
        for (bound, exact) in [("requests", pod.request(name)?), ("limits", limit)] {
            if let Some((units, exact)) = amount(exact, Type::Bytes)?.int().zip(exact) {
                extras.push((format!("{bound}.{name}"), units, -rounding(exact)));
            }
        }
    }
    Ok(if extras.is_empty() { Value::Null } else { Value::json(&extras) })
}

/// The thousandths that rounding up to whole units adds.
fn rounding(exact: Quantity) -> i64 {
    exact.whole().and_then(|whole| (Quantity::from_whole(whole) - exact).millis()).unwrap_or(0)
}
