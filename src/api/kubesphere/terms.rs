//! The conditions and orders that both versions have, in the terms of the query model.

use crate::kinds::Kind;
use crate::kinds::common::indexed_text;
use crate::model::value::quoted;
use crate::model::{Type, Value};
use crate::query::{Field, Filter, SortKey};

pub const NOTHING: Filter = Filter::Any(Vec::new());
pub const STATUS: Field = text("status");
pub const DISPLAY_NAME: Field = text("display_name");
pub const UPDATED_AT: Field = Field::Column("updated_at", Type::Time);
pub const LAST_SCHEDULED_AT: Field = Field::Column("last_scheduled_at", Type::Time);

pub const fn text(column: &'static str) -> Field {
    Field::Column(column, Type::Text)
}

/// None for a key that no label can have.
pub fn label(kind: &Kind, key: &str) -> Option<Field> {
    Field::find(kind, &format!("label.{key}"), "conditions").ok()
}

pub fn one_of<'a>(field: Field, values: impl IntoIterator<Item = &'a str>) -> Filter {
    Filter::OneOf(field, values.into_iter().map(|value| indexed_text(Some(value))).collect())
}

/// Every object contains the empty text, even in a field that it lacks.
pub fn contains(fields: impl IntoIterator<Item = Field>, text: &str) -> Filter {
    let test = |field| Filter::Contains { field, text: text.into(), ignore_case: false };
    if text.is_empty() { Filter::EVERYTHING } else { Filter::Any(fields.into_iter().map(test).collect()) }
}

pub fn is_blank(field: Field) -> Filter {
    Filter::Any(vec![!Filter::Present(field.clone()), Filter::equals(field, "")])
}

/// The empty name stands for pods that are not scheduled.
pub fn on_node(name: &str) -> Filter {
    if name.is_empty() { !Filter::Present(text("node")) } else { one_of(text("node"), [name]) }
}

pub fn uses_claim(name: &str) -> Filter {
    Filter::equals(Field::Column("claims", Type::List), name)
}

/// Some owner, not only the controller, has this kind and, if one is given, this name.
pub fn owned_by(kind: &str, name: Option<&str>) -> Filter {
    let first =
        [one_of(Field::OWNER_KIND, [kind])].into_iter().chain(name.map(|name| one_of(Field::OWNER_NAME, [name])));
    let name = name.map(|name| format!(r#","name":{}"#, quoted(name))).unwrap_or_default();
    let further = contains([Field::OTHER_OWNERS], &format!(r#""kind":{}{name}"#, quoted(kind)));
    Filter::Any(vec![Filter::All(first.collect()), further])
}

pub fn owned_by_uid(uid: &str) -> Filter {
    let further = contains([Field::OTHER_OWNERS], &format!(r#""uid":{}"#, quoted(uid)));
    Filter::Any(vec![Filter::equals(Field::OWNER_UID, Value::from(uid)), further])
}

pub fn order(fields: impl IntoIterator<Item = Field>, descending: bool) -> Vec<SortKey> {
    fields.into_iter().map(|field| SortKey { field, descending }).collect()
}

/// As Go reads a boolean, with anything else false.
pub fn is_true(text: Option<String>) -> bool {
    matches!(text.as_deref(), Some("1" | "t" | "T" | "true" | "TRUE" | "True"))
}
