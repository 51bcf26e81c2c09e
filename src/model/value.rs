//! Column types, and the few ways in which their values are stored.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// What a column means. It decides how values are parsed in conditions, and shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Type {
    Text,
    Int,
    Real,
    /// Stored as 0 or 1.
    Bool,
    /// Thousandths of a core.
    Millis,
    Bytes,
    /// A time that the cluster reported, in whole seconds. Stored as milliseconds since 1970.
    Time,
    /// A time that the worker observed, to the millisecond. Stored as milliseconds since 1970.
    Instant,
    /// A JSON array of strings.
    List,
    /// Any JSON.
    Json,
}

impl Type {
    pub fn is_text(self) -> bool {
        matches!(self, Type::Text | Type::List | Type::Json)
    }
}

/// One cell, as both databases hold it. Text never contains NUL, which Postgres refuses.
#[derive(Clone, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    #[default]
    Null,
    Int(i64),
    Real(f64),
    Text(#[serde(with = "shared_text")] Arc<str>),
    Blob(Vec<u8>),
}

impl Value {
    /// A [`Type::List`] value; null when there are no elements.
    pub fn list<T: AsRef<str>>(elements: impl IntoIterator<Item = T>) -> Value {
        let elements: Vec<String> = elements.into_iter().map(|text| text.as_ref().replace('\0', "\u{fffd}")).collect();
        if elements.is_empty() { Value::Null } else { Value::json(&elements) }
    }

    /// A [`Type::Json`] value.
    pub fn json(value: &impl Serialize) -> Value {
        let Ok(text) = serde_json::to_string(value) else { return Value::Null };
        if !text.contains(r"\u0000") {
            return text.into();
        }
        // Postgres cannot read JSON with an escaped NUL. After an escaped backslash, `u0000` is plain text.
        text.split(r"\\").map(|piece| piece.replace(r"\u0000", "\u{fffd}")).collect::<Vec<_>>().join(r"\\").into()
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }

    pub fn int(&self) -> Option<i64> {
        match self {
            Value::Int(number) => Some(*number),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn real(&self) -> Option<f64> {
        match self {
            Value::Real(number) => Some(*number),
            _ => None,
        }
    }

    pub fn blob(&self) -> Option<&[u8]> {
        match self {
            Value::Blob(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// The bytes that the value holds on the heap.
    pub fn heap_size(&self) -> usize {
        match self {
            Value::Text(text) => text.len(),
            Value::Blob(bytes) => bytes.len(),
            _ => 0,
        }
    }
}

/// Text as it stands in a JSON column.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl From<i64> for Value {
    fn from(number: i64) -> Value {
        Value::Int(number)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Value {
        i64::try_from(count).ok().into()
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Value {
        Value::Int(flag.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(if text.contains('\0') { text.replace('\0', "\u{fffd}").into() } else { text.into() })
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        text.as_str().into()
    }
}

impl From<&Arc<str>> for Value {
    fn from(text: &Arc<str>) -> Value {
        Value::Text(text.clone())
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Value {
        text.as_str().into()
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

mod shared_text {
    use super::*;

    pub fn serialize<S: serde::Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(text)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Arc<str>, D::Error> {
        String::deserialize(deserializer).map(|text| text.replace('\0', "\u{fffd}").into())
    }
}
