//! Stored values as JSON, and JSON values as CSV.

use serde::ser::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::cell;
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

/// A line for each record, safe to open in a spreadsheet.
pub fn csv_lines(records: impl IntoIterator<Item = Vec<serde_json::Value>>) -> std::io::Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for record in records {
        csv.write_record(record.iter().map(cell::for_csv))?;
    }
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}
