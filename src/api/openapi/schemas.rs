//! JSON Schemas of answers. Those of rows follow from their columns.

use serde_json::{Map, Value, json};

use crate::api::kinds;
use crate::kinds::{Catalog, Column, Kind};
use crate::model::Type;
use crate::query::Field;
use crate::store::read::usage;

pub(super) fn components(catalog: &Catalog) -> Map<String, Value> {
    let problem = map([("title", text()), ("status", integer()), ("detail", text())]);
    let stream = map([
        ("cluster", text()),
        ("resource", text()),
        ("namespace", of(Type::Text)),
        ("state", text()),
        ("error", of(Type::Text)),
        ("synced_at", of(Type::Instant)),
    ]);
    let freshness = map([("current", boolean()), ("as_of", of(Type::Instant)), ("behind", list(named("Stream")))]);
    let gap = map([("cluster", text()), ("resource", text()), ("namespace", of(Type::Text)), ("reason", text())]);
    let gap = with_optional(gap, ["from", "to"].map(|end| (end, of(Type::Instant))));
    let shared = [
        ("Problem", with_optional(problem, [("parameter", text()), ("choices", list(text()))])),
        ("Stream", stream),
        ("Freshness", with_optional(freshness, [("at", of(Type::Instant)), ("gaps", list(gap))])),
        ("Column", map([("name", text()), ("type", text()), ("help", text())])),
        ("Object", map([("metadata", any_map())])),
    ];
    let rows = catalog.kinds().iter().map(|kind| (row_name(kind), kind_row(kind)));
    shared.into_iter().map(|(name, schema)| (name.to_owned(), schema)).chain(rows).collect()
}

pub fn named(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

pub fn text() -> Value {
    json!({"type": "string"})
}

pub fn integer() -> Value {
    json!({"type": "integer"})
}

pub fn boolean() -> Value {
    json!({"type": "boolean"})
}

pub fn any_map() -> Value {
    json!({"type": "object"})
}

pub fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

/// A map that has all of these keys.
pub fn map<const N: usize>(keys: [(&str, Value); N]) -> Value {
    let required: Vec<&str> = keys.iter().map(|(key, _)| *key).collect();
    with_optional(json!({"type": "object", "required": required}), keys)
}

/// A map whose keys are data.
pub fn map_of(values: Value) -> Value {
    json!({"type": "object", "additionalProperties": values})
}

pub fn with_optional<K: AsRef<str>>(mut schema: Value, keys: impl IntoIterator<Item = (K, Value)>) -> Value {
    for (key, value) in keys {
        schema["properties"][key.as_ref()] = value;
    }
    schema
}

/// A column's value, which can be null.
fn of(ty: Type) -> Value {
    match ty {
        Type::Text => json!({"type": ["string", "null"]}),
        Type::Int | Type::Millis | Type::Bytes => json!({"type": ["integer", "null"], "format": "int64"}),
        Type::Real => json!({"type": ["number", "null"]}),
        Type::Bool => json!({"type": ["boolean", "null"]}),
        Type::Time | Type::Instant => json!({"type": ["string", "null"], "format": "date-time"}),
        Type::List => json!({"type": ["array", "null"], "items": text()}),
        Type::Json => json!({}),
    }
}

fn described(ty: Type, help: &str) -> Value {
    let mut schema = of(ty);
    schema["description"] = help.into();
    schema
}

fn row_name(kind: &Kind) -> String {
    format!("{}.Row", kind.name)
}

/// No column is required, since `fields` can leave any out.
fn kind_row(kind: &Kind) -> Value {
    let columns = kinds::describe(kind).columns;
    with_optional(any_map(), columns.iter().map(|column| (&column.name, described(column.ty, &column.help))))
}

pub fn row_or_object(kind: &Kind) -> Value {
    json!({"anyOf": [named(&row_name(kind)), named("Object")]})
}

/// Items, and how current they are.
fn answer<const N: usize>(item: Value, rest: [(&str, Value); N]) -> Value {
    json!({"allOf": [map([("items", list(item)), ("freshness", named("Freshness"))]), map(rest)]})
}

pub fn page(item: Value) -> Value {
    let page = answer(item, [("total", integer()), ("next_cursor", of(Type::Text)), ("position", text())]);
    with_optional(page, [("facets", map_of(map_of(integer())))])
}

fn row_of(fields: &[Field]) -> Value {
    with_optional(any_map(), fields.iter().map(|field| (field.name(), of(field.ty()))))
}

pub fn clusters() -> Value {
    map([("items", list(row_of(&crate::store::read::CLUSTER_FIELDS)))])
}

pub fn walk(fields: &[Field]) -> Value {
    let page = answer(row_of(fields), [("next_cursor", of(Type::Text)), ("from", of(Type::Instant))]);
    with_optional(page, [("to", of(Type::Instant))])
}

pub fn series() -> Value {
    let point = map([("at", of(Type::Instant)), ("observed", boolean()), ("hard", map_of(of(Type::Int)))]);
    let requested = ["pods", "cpu_request_millis", "memory_request_bytes", "gpu_request"].map(|name| (name, integer()));
    let period = [("from", of(Type::Instant)), ("to", of(Type::Instant)), ("step_millis", integer())];
    answer(with_optional(point, requested), period)
}

pub fn kinds() -> Value {
    let kind = map([
        ("name", text()),
        ("group", text()),
        ("version", text()),
        ("kind", text()),
        ("plural", text()),
        ("short_names", list(text())),
        ("namespaced", boolean()),
        ("columns", list(named("Column"))),
    ]);
    map([("items", list(kind))])
}

pub fn changes() -> Value {
    let entry = map([
        ("cluster", text()),
        ("seq", integer()),
        ("observed_at", of(Type::Instant)),
        ("op", json!({"enum": ["added", "modified", "deleted", "gap"]})),
        ("resource", text()),
        ("diff", of(Type::Json)),
    ]);
    let texts = ["namespace", "name", "uid", "resource_version", "manager"].map(|key| (key, of(Type::Text)));
    let gap = map([("from", of(Type::Instant)), ("reason", text())]);
    let entry = with_optional(entry, texts.into_iter().chain([("gap", gap), ("object", named("Object"))]));
    answer(entry, [("next_cursor", of(Type::Text)), ("position", text())])
}

pub fn usage() -> Value {
    let amounts = ["hard", "used", "left", "percent", "unlimited"].map(|key| (key, of(Type::Real)));
    let entry = map([
        ("cluster", of(Type::Text)),
        ("namespace", of(Type::Text)),
        ("group", of(Type::Text)),
        ("quota_percent", of(Type::Real)),
        ("quota_resource", of(Type::Text)),
        ("resources", map_of(with_optional(map(amounts), [("quota", of(Type::Text))]))),
    ]);
    let counts = usage::columns().into_iter().filter(|name| entry["properties"][name].is_null());
    let entry = with_optional(entry.clone(), counts.map(|name| (name, of(Type::Int))));
    answer(entry, [("total", integer()), ("position", text())])
}

pub fn reports() -> Value {
    let report = map([
        ("name", text()),
        ("help", text()),
        ("parameters", list(named("Column"))),
        ("columns", list(named("Column"))),
        ("sort", text()),
        ("kinds", list(text())),
    ]);
    map([("items", list(report))])
}

pub fn report(columns: &[Column]) -> Value {
    let row = with_optional(any_map(), columns.iter().map(|column| (column.name, described(column.ty, column.help))));
    let (columns, notes) = (("columns", list(named("Column"))), ("notes", list(text())));
    answer(row, [("name", text()), columns, ("total", integer()), notes, ("position", text())])
}

pub fn sql_result() -> Value {
    map([("columns", list(text())), ("rows", list(list(json!({})))), ("current", boolean())])
}

pub fn sql_views() -> Value {
    let view = map([("name", text()), ("help", text()), ("columns", list(named("Column")))]);
    map([("dialect", json!({"enum": ["sqlite", "postgres"]})), ("views", list(view))])
}

pub fn status() -> Value {
    let own =
        map([("objects", integer()), ("worker", of(Type::Text)), ("drift", integer()), ("audited_at", of(Type::Time))]);
    let stream = json!({"allOf": [named("Stream"), own]});
    let problem = map([
        ("cluster", text()),
        ("resource", text()),
        ("namespace", of(Type::Text)),
        ("name", text()),
        ("problem", text()),
    ]);
    let failure = map([
        ("cluster", text()),
        ("reactor", text()),
        ("subject", of(Type::Text)),
        ("task", of(Type::Text)),
        ("attempts", of(Type::Int)),
        ("error", text()),
    ]);
    map([("current", boolean()), ("streams", list(stream)), ("problems", list(problem)), ("failures", list(failure))])
}
