//! Parses list and watch bodies as they arrive, into objects that borrow from the receive buffer.

mod buffer;
mod list;
#[cfg(any(test, feature = "fuzzing"))]
pub mod properties;
#[cfg(test)]
mod tests;
mod watch;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

pub use list::{ListMeta, ListParser};
pub use watch::{Event, WatchParser};

use crate::model::Json;

/// An API server accepts bodies of 3 MiB, and JSON escapes can make one six times as long.
pub const MAX_OBJECT_BYTES: usize = 32 << 20;

/// The value that the text starts with, and its length.
fn leading<'a, T: Deserialize<'a>>(text: &'a str) -> Option<(T, usize)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, values.byte_offset()))
}

/// The object that the text starts with, and its length.
///
/// Fields that embed raw JSON can hold what no tree can, such as a lone surrogate or `1e999`. Such a field stays
/// unparsed, since refusing the object would stop its stream for good.
fn leading_object(text: &str) -> Option<(Json<'_>, usize)> {
    leading(text).or_else(|| {
        let (fields, length) = leading::<BTreeMap<String, &RawValue>>(text)?;
        let fields = fields
            .into_iter()
            .map(|(key, raw)| (key.into(), Json::parse(raw.get()).unwrap_or(Json::Unparsed(raw.get()))));
        Some((Json::Map(fields.collect()), length))
    })
}
