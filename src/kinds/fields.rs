//! Ways of reading an object that many kinds share.

use std::collections::BTreeMap;

use super::column::{Malformed, convert, quantity};
use crate::model::{Json, Quantity, Type, Value};

/// The condition of the given type; null if the object does not report it.
pub fn condition<'j, 'a>(object: &'j Json<'a>, ty: &str) -> &'j Json<'a> {
    let conditions = object["status"]["conditions"].items();
    conditions.iter().find(|condition| condition["type"] == ty).unwrap_or(&Json::Null)
}

/// Whether the object reports the condition as true.
pub fn holds(object: &Json, ty: &str) -> bool {
    condition(object, ty)["status"] == "True"
}

/// A field's text. Kubernetes means the same by an empty string as by none.
pub fn filled<'j>(field: &'j Json) -> Option<&'j str> {
    field.text().filter(|text| !text.is_empty())
}

/// A counter, which Kubernetes leaves out when it is zero.
pub fn count(field: &Json) -> i64 {
    field.int().unwrap_or(0)
}

/// The latest of some times, passing over fields that hold none.
pub fn latest<'j, 'a: 'j>(times: impl IntoIterator<Item = &'j Json<'a>>) -> Option<i64> {
    times.into_iter().filter_map(|time| convert(time, Type::Time).ok()?.int()).max()
}

/// A list with each element once, in order of spelling.
pub fn distinct<T: AsRef<str> + Ord>(elements: impl IntoIterator<Item = T>) -> Value {
    let mut elements: Vec<T> = elements.into_iter().collect();
    elements.sort_unstable();
    elements.dedup();
    Value::list(elements)
}

/// A sum that is unset only if both terms are.
pub fn plus(left: Option<Quantity>, right: Option<Quantity>) -> Option<Quantity> {
    left.map(|left| left + right.unwrap_or_default()).or(right)
}

/// The GPUs of every vendor in a map of resources.
pub fn gpus(resources: &Json) -> Result<Option<Quantity>, Malformed> {
    let mut gpus = resources.fields().iter().filter(|(name, _)| name.ends_with("/gpu"));
    gpus.try_fold(None, |sum, (_, count)| Ok(plus(sum, quantity(count)?)))
}

/// A map of resources as JSON, with each quantity as a plain decimal that SQL can cast. Null if it is empty.
pub fn quantities(resources: &Json) -> Result<[Value; 1], Malformed> {
    let mut plain = BTreeMap::new();
    for (name, field) in resources.fields() {
        plain.extend(quantity(field)?.map(|quantity| (name, quantity.to_string())));
    }
    Ok([if plain.is_empty() { Value::Null } else { Value::json(&plain) }])
}

/// The addresses and host names that a load balancer has given to a service or an ingress.
pub fn balancer_addresses<'j>(object: &'j Json) -> impl Iterator<Item = &'j str> {
    let entries = object["status"]["loadBalancer"]["ingress"].items().iter();
    entries.filter_map(|entry| filled(&entry["ip"]).or(filled(&entry["hostname"])))
}

/// Who KubeSphere's annotations, present or past, say created the object.
pub fn creator(object: &Json) -> Value {
    let annotations = &object["metadata"]["annotations"];
    filled(&annotations["kubesphere.io/creator"]).or(filled(&annotations["creator"])).into()
}

/// The reason that a condition gives, or else its type, provided that it has the given status.
pub fn reason<'j>(object: &'j Json, ty: &'j str, status: &str) -> Option<&'j str> {
    let condition = condition(object, ty);
    (condition["status"] == status).then(|| filled(&condition["reason"]).unwrap_or(ty))
}
