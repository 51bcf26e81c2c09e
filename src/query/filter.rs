//! Conditions on rows. Logic has two values: a test of a missing value is false, and its negation true.

use super::{Field, Invalid};
use crate::model::Value;

/// Longer text would make a pattern that SQLite refuses.
const MAX_SOUGHT_BYTES: usize = 2048;

#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    All(Vec<Filter>),
    Any(Vec<Filter>),
    Not(Box<Filter>),
    /// The field equals one of the values or, if it is a list, has one of them.
    OneOf(Field, Vec<Value>),
    /// A label compared with an integer is read as one.
    Compare(Field, Order, Value),
    Contains {
        field: Field,
        text: String,
        ignore_case: bool,
    },
    Present(Field),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Order {
    pub fn symbol(self) -> &'static str {
        match self {
            Order::Less => "<",
            Order::AtMost => "<=",
            Order::Greater => ">",
            Order::AtLeast => ">=",
        }
    }
}

impl Filter {
    pub const EVERYTHING: Filter = Filter::All(Vec::new());

    pub fn equals(field: Field, value: impl Into<Value>) -> Filter {
        Filter::OneOf(field, vec![value.into()])
    }

    /// The tests that it is made of.
    pub fn tests(&self) -> Vec<(&Field, &Filter)> {
        match self {
            Filter::All(filters) | Filter::Any(filters) => filters.iter().flat_map(Filter::tests).collect(),
            Filter::Not(filter) => filter.tests(),
            Filter::OneOf(field, _)
            | Filter::Compare(field, ..)
            | Filter::Contains { field, .. }
            | Filter::Present(field) => vec![(field, self)],
        }
    }

    /// Refuses a search for too long a text. `parameter` is where the filter was given.
    pub fn check_sought(&self, parameter: &str) -> Result<(), Invalid> {
        let is_too_long =
            |test: &Filter| matches!(test, Filter::Contains { text, .. } if text.len() > MAX_SOUGHT_BYTES);
        if self.tests().into_iter().any(|(_, test)| is_too_long(test)) {
            let cause = format!("the text to look for is past the limit of {MAX_SOUGHT_BYTES} bytes");
            return Err(Invalid::new(parameter, cause));
        }
        Ok(())
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.tests().into_iter().map(|(field, _)| field)
    }
}

impl std::ops::Not for Filter {
    type Output = Filter;

    fn not(self) -> Filter {
        Filter::Not(Box::new(self))
    }
}
