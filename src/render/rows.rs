//! Stored values as JSON.

use serde::ser::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::model::{Type, Value, time};
use crate::query::Field;

/// A value in the form that its type has in the API.
pub struct Typed<'a>(pub &'a Value, pub Type);

impl Serialize for Typed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0, self.1) {
            (Value::Int(flag), Type::Bool) => serializer.serialize_bool(*flag != 0),
            (Value::Int(millis), Type::Time) => serializer.serialize_str(&time::format_seconds(*millis)),
            (Value::Int(millis), Type::Instant) => serializer.serialize_str(&time::format_millis(*millis)),
            (Value::Text(json), Type::List | Type::Json) => {
                serde_json::from_str::<&RawValue>(json).ok().serialize(serializer)
            }
            (value, _) => value.serialize(serializer),
        }
    }
}

/// A row as a map from its fields' names to their values.
pub struct Row<'a>(pub &'a [Field], pub &'a [Value]);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1).map(|(field, value)| (field.name(), Typed(value, field.ty()))))
    }
}
