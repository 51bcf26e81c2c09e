//! Columns that no declaration has: a CRD's printer columns, and those of the configuration.
//!
//! Their values share the hidden JSON column `extra`, so a new one needs no change to a table.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::column::{Malformed, convert};
use super::path::{BadPath, Path};
use super::{Table, Visibility};
use crate::model::{Json, Type, Value};

/// With a suffix that tells it from a namesake, a name stays within the 63 bytes that Postgres keeps.
pub const MAX_NAME_BYTES: usize = 48;
/// What rows and views have besides a table's columns.
const RESERVED: [&str; 5] = ["cluster", "seq", "usage", "valid_from", "valid_to"];

/// A column as it is configured and stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    pub name: String,
    pub ty: Type,
    pub source: Source,
    pub help: String,
    pub visibility: Visibility,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Path(String),
    Label(String),
    Annotation(String),
}

/// A column as queries and views know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extra {
    pub name: String,
    /// Where `extra` has its value. The key includes the type, so a query never meets a value of another one.
    pub key: String,
    pub ty: Type,
    pub help: String,
    pub visibility: Visibility,
}

impl Source {
    pub(super) fn path(&self) -> Result<Path, BadPath> {
        match self {
            Source::Path(path) => path.parse(),
            Source::Label(key) => Ok(Path::in_metadata("labels", key)),
            Source::Annotation(key) => Ok(Path::in_metadata("annotations", key)),
        }
    }
}

impl Recipe {
    pub(super) fn key(&self) -> String {
        format!("{}:{}", self.name, type_name(self.ty))
    }
}

fn type_name(ty: Type) -> String {
    format!("{ty:?}").to_lowercase()
}

/// Whether a name is safe in SQL, in a URL and in a condition.
pub(super) fn is_safe_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'))
}

pub(super) fn is_declared(table: &Table, name: &str) -> bool {
    RESERVED.contains(&name) || table.column(name).is_some()
}

/// `name` or, if that is taken, the first free one of `name_2`, `name_3` and so on.
pub(super) fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// Adds a column unless it is there. One that has the name of another with a different type is named after its type.
pub(super) fn add(extras: &mut Vec<Arc<Extra>>, table: &Table, recipe: &Recipe) {
    let key = recipe.key();
    if extras.iter().any(|extra| extra.key == key) {
        return;
    }
    let is_taken = |name: &str| is_declared(table, name) || extras.iter().any(|extra| extra.name == name);
    let name = match &recipe.name {
        name if is_taken(name) => free_name(&format!("{name}_{}", type_name(recipe.ty)), is_taken),
        name => name.clone(),
    };
    extras.push(Arc::new(Extra { name, key, ty: recipe.ty, help: recipe.help.clone(), visibility: recipe.visibility }));
}

/// The value of the column `extra`. A field of the wrong form is left out, and the first such is the `problem`.
pub(super) fn extract(columns: &[(Arc<Extra>, Path)], object: &Json, problem: &mut Option<String>) -> Value {
    let mut values = BTreeMap::new();
    for (extra, path) in columns {
        match read(&path.find(object), extra.ty) {
            Ok(Value::Null) => {}
            Ok(value) => drop(values.insert(&extra.key, value)),
            Err(malformed) => drop(problem.get_or_insert_with(|| format!("{}: {malformed}", extra.name))),
        }
    }
    if values.is_empty() { Value::Null } else { Value::json(&values) }
}

/// A list takes every match. Any other type takes the first, as kubectl does.
fn read(matches: &[&Json], ty: Type) -> Result<Value, Malformed> {
    let as_text = |field: &Json| field.text().map_or_else(|| field.to_string(), String::from);
    match (ty, matches) {
        (_, []) => Ok(Value::Null),
        (Type::List, [Json::List(items)]) => Ok(Value::list(items.iter().map(as_text))),
        (Type::List, _) => Ok(Value::list(matches.iter().map(|field| as_text(field)))),
        (Type::Text, [first, ..]) => Ok(as_text(first).into()),
        // Labels and annotations are always text.
        (Type::Int | Type::Real | Type::Bool, [first @ Json::Text(text), ..]) => {
            let text = text.to_lowercase();
            convert(Json::parse(&text).as_ref().unwrap_or(first), ty)
        }
        (_, [first, ..]) => convert(first, ty),
    }
}
