//! One column: its name, type and meaning.

use crate::model::{Json, Quantity, Type, Value, time};

/// Amounts past this are refused as malformed. It is the largest integer that every JSON reader holds exactly.
const MAX_AMOUNT: i64 = 1 << 53;

#[derive(Clone, Debug)]
pub struct Column {
    pub name: &'static str,
    pub ty: Type,
    pub help: &'static str,
    pub visibility: Visibility,
    /// Whether a change to it makes a new row in the history. Other columns exist for the present only.
    pub versioned: bool,
    pub required: bool,
}

/// Where a column shows. Each level also shows wherever the later ones do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Visibility {
    /// In the default table of the CLI and the dashboard.
    Brief,
    /// In `-o wide`.
    Wide,
    /// In API rows, CSV and SQL.
    Detail,
    /// Only to the store itself.
    Hidden,
}

/// A field that has the wrong form for its column. The text never quotes the field.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(pub &'static str);

impl Column {
    pub fn new(name: &'static str, ty: Type, help: &'static str) -> Column {
        Column { name, ty, help, visibility: Visibility::Detail, versioned: true, required: false }
    }

    pub fn brief(self) -> Column {
        Column { visibility: Visibility::Brief, ..self }
    }

    pub fn wide(self) -> Column {
        Column { visibility: Visibility::Wide, ..self }
    }

    pub fn hidden(self) -> Column {
        Column { visibility: Visibility::Hidden, ..self }
    }

    /// Keeps the column out of the history.
    pub fn unversioned(self) -> Column {
        Column { versioned: false, ..self }
    }

    pub(super) fn required(self) -> Column {
        Column { required: true, ..self }
    }
}

/// Reads a field as a value of the given type. A missing field is null.
pub fn convert(field: &Json, ty: Type) -> Result<Value, Malformed> {
    let (value, expected) = match (ty, field) {
        (_, Json::Null) => return Ok(Value::Null),
        (Type::Json, _) => return Ok(Value::json(field)),
        (Type::Millis | Type::Bytes, _) => return amount(quantity(field)?, ty),
        (Type::Text, Json::Number(_) | Json::Bool(_)) => return Ok(field.to_string().into()),
        (Type::Bool, Json::Bool(flag)) => return Ok((*flag).into()),
        (Type::Real, Json::Number(number)) => {
            return Ok(number.as_f64().map_or(Value::Null, Value::Real));
        }
        (Type::List, Json::List(items)) => {
            return Ok(Value::list(items.iter().filter_map(Json::text)));
        }
        (Type::Text, _) => (field.text().map(Value::from), "not text"),
        (Type::Int, _) => (field.int().map(Value::Int), "not an integer"),
        (Type::Time | Type::Instant, _) => {
            let millis = field.text().and_then(time::parse_rfc3339);
            (millis.map(|millis| Value::Int(millis - millis.rem_euclid(1000))), "not a time")
        }
        (Type::Bool, _) => (None, "not true or false"),
        (Type::Real, _) => (None, "not a number"),
        (Type::List, _) => (None, "not a list"),
    };
    value.ok_or(Malformed(expected))
}

/// Reads a quantity, written as text or as a bare number.
pub fn quantity(field: &Json) -> Result<Option<Quantity>, Malformed> {
    let parsed = match field {
        Json::Null => return Ok(None),
        Json::Text(text) => text.parse(),
        _ => field.to_string().parse(),
    };
    parsed.map(Some).map_err(|_| Malformed("not a quantity"))
}

/// A quantity in the unit of a column: thousandths for [`Type::Millis`], otherwise whole units.
pub fn amount(quantity: Option<Quantity>, ty: Type) -> Result<Value, Malformed> {
    let Some(quantity) = quantity else { return Ok(Value::Null) };
    let amount = if ty == Type::Millis { quantity.millis() } else { quantity.whole() };
    amount.filter(|amount| (-MAX_AMOUNT..=MAX_AMOUNT).contains(amount)).map(Value::Int).ok_or(Malformed("too large"))
}
