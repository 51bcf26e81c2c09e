//! The one model of a question to the store. Every interface parses into it; it validates, and knows no SQL.

mod changes;
pub mod conditions;
mod cursor;
mod field;
mod filter;
mod list;
mod params;
mod period;
mod relation;
mod selection;
pub mod selector;
mod usage;
mod window;

pub use changes::ChangeQuery;
pub use cursor::{Cursor, Extent};
pub use field::Field;
pub use filter::{Filter, Order};
pub use list::{ListQuery, MAX_LIMIT, MAX_PAGE, Output, SortKey, Start};
pub use params::Params;
pub use period::{Bookmark, Period, Stride, check_past};
pub use relation::{Ancestor, Relation};
pub use selection::Selection;
pub use usage::{Grouping, UsageQuery};
pub use window::Window;

/// A parameter that cannot be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{parameter}: {cause}{}", if choices.is_empty() { String::new() } else { format!("; use one of: {}", choices.join(", ")) })]
pub struct Invalid {
    pub parameter: String,
    pub cause: String,
    /// What would have been valid, where that is a list.
    pub choices: Vec<String>,
}

impl Invalid {
    pub fn new(parameter: &str, cause: impl Into<String>) -> Invalid {
        Invalid { parameter: parameter.into(), cause: cause.into(), choices: Vec::new() }
    }

    pub fn choose_from<T: ToString>(self, choices: impl IntoIterator<Item = T>) -> Invalid {
        Invalid { choices: choices.into_iter().map(|choice| choice.to_string()).collect(), ..self }
    }
}

/// A digest of the parts of a question.
pub fn digest(parts: impl std::fmt::Debug) -> u64 {
    xxhash_rust::xxh3::xxh3_64(format!("{parts:?}").as_bytes())
}
