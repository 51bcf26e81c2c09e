//! Reading a `serde_json` value of unknown shape, in which a field of the wrong type counts as empty.

use serde_json::Value;

pub fn text(field: &Value) -> &str {
    field.as_str().unwrap_or_default()
}

pub fn items(field: &Value) -> &[Value] {
    field.as_array().map_or(&[], Vec::as_slice)
}
