//! The values bound to a statement.

use sqlx::postgres::PgArguments;
use sqlx::sqlite::SqliteArguments;
use sqlx::{Arguments, error::BoxDynError};

use super::Dialect;
use crate::model::Value;

#[derive(Clone, Debug, Default)]
pub struct Args(Vec<Value>);

/// The arguments `$1`, `$2`, ... of a fixed statement. A null is bound as text.
macro_rules! args {
    ($($value:expr),* $(,)?) => {
        $crate::db::Args::from(vec![$($crate::model::Value::from($value)),*])
    };
}
pub(crate) use args;

impl From<Vec<Value>> for Args {
    fn from(values: Vec<Value>) -> Args {
        Args(values)
    }
}

impl Args {
    /// Binds a value, and returns what stands for it in the statement.
    pub fn bind(&mut self, value: impl Into<Value>) -> String {
        match value.into() {
            Value::Null => "NULL".into(),
            value => {
                self.0.push(value);
                format!("${}", self.0.len())
            }
        }
    }

    /// The condition that `expression` equals one of `values`, as the same text however many there are.
    pub fn one_of(&mut self, dialect: Dialect, expression: &str, values: &[Value]) -> String {
        match values {
            [] => "FALSE".into(),
            [value] => format!("{expression} = {}", self.bind(value.clone())),
            [first, ..] => dialect.in_json_array(expression, &self.bind(Value::json(&values)), first),
        }
    }

    /// A statement's text, marked with the types of these values. The driver finds a prepared statement by its text
    /// alone, so Postgres would otherwise read a number's bytes as the type that an earlier caller had bound.
    pub(super) fn typed(&self, sql: &str) -> String {
        let letter = |value: &Value| match value {
            Value::Null | Value::Text(_) => 't',
            Value::Int(_) => 'i',
            Value::Real(_) => 'r',
            Value::Blob(_) => 'b',
        };
        format!("{sql} -- {}", self.0.iter().map(letter).collect::<String>())
    }

    pub(super) fn for_sqlite(&self) -> Result<SqliteArguments, sqlx::Error> {
        sqlite_arguments(self.0.iter().cloned())
    }

    pub(super) fn for_postgres(&self) -> Result<PgArguments, sqlx::Error> {
        let mut arguments = PgArguments::default();
        let added: Result<(), BoxDynError> = self.0.iter().try_for_each(|value| match value {
            Value::Null | Value::Text(_) => arguments.add(value.text()),
            Value::Int(number) => arguments.add(number),
            Value::Real(number) => arguments.add(number),
            Value::Blob(bytes) => arguments.add(bytes),
        });
        added.map(|()| arguments).map_err(sqlx::Error::Encode)
    }
}

pub(super) fn sqlite_arguments(mut values: impl Iterator<Item = Value>) -> Result<SqliteArguments, sqlx::Error> {
    let mut arguments = SqliteArguments::default();
    let added = values.try_for_each(|value| match value {
        Value::Null => arguments.add(None::<i64>),
        Value::Int(number) => arguments.add(number),
        Value::Real(number) => arguments.add(number),
        Value::Text(text) => arguments.add(text),
        Value::Blob(bytes) => arguments.add(bytes),
    });
    added.map(|()| arguments).map_err(sqlx::Error::Encode)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_is_shared_only_by_values_of_the_same_types() {
        let typed = |value: Value| args![value].typed("SELECT * FROM t WHERE ratio > $1");
        assert_eq!(typed(Value::Int(1)), typed(Value::Int(2)));
        assert_ne!(typed(Value::Int(1)), typed(Value::Real(1.0)));
    }
}
