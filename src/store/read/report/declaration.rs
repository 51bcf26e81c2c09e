//! What a report declares: its SELECT, its parameters, its order and the kinds that it reads.

use futures::future::BoxFuture;
use serde::Serialize;

use super::{Answer, ReportQuery, Sql};
use crate::db::Dialect;
use crate::kinds::Column;
use crate::model::time::Millis;
use crate::model::{Type, Value};
use crate::query::{Field, Invalid};
use crate::store::Error;
use crate::store::read::Snapshot;
use crate::store::schema::View;

/// Gives a report's name, help and columns, and the SQL behind them. The columns must not depend on the arguments.
pub(super) type Select = fn(&mut Sql) -> View;
pub(super) type Run = for<'a> fn(&'a mut Snapshot, &'a ReportQuery) -> BoxFuture<'a, Result<Answer, Error>>;

pub struct Report {
    pub name: String,
    pub help: String,
    pub parameters: Vec<Parameter>,
    pub columns: Vec<Column>,
    /// The default `sort`. Its columns also break the ties of any other, so together they must tell rows apart.
    pub sort: &'static str,
    /// The kinds that it reads. If the first is outside namespaces, `namespace` is refused.
    pub kinds: &'static [&'static str],
    /// Whether time alone can change its answer.
    pub(super) reads_clock: bool,
    /// Whether it reads all the history that is kept, so that retention can change its answer.
    pub(super) reads_past: bool,
    pub(super) select: Select,
    /// What answers it: by default [`Snapshot::select`] alone. Another can add notes to that, or work out rows itself.
    pub(super) run: Run,
}

#[derive(Clone, Debug, Serialize)]
pub struct Parameter {
    pub name: &'static str,
    #[serde(rename = "type")]
    pub ty: Type,
    /// As a user would type it. A time counts from the time of the answer. The view uses this too.
    pub default: Option<&'static str>,
    /// Empty if it takes any value of its type.
    pub choices: &'static [&'static str],
    pub help: &'static str,
}

impl Report {
    pub(super) fn new(
        select: Select,
        kinds: &'static [&'static str],
        sort: &'static str,
        parameters: Vec<Parameter>,
    ) -> Report {
        let mut sql = Sql::for_view(Dialect::Sqlite, &parameters);
        let View { name, help, columns, .. } = select(&mut sql);
        let columns = columns.into_iter().map(|(column, _)| column).collect();
        let (reads_clock, reads_past) = (sql.has_read_clock(), sql.has_read_past());
        let run: Run = |snapshot, query| Box::pin(snapshot.select(query));
        Report { name, help, parameters, columns, sort, kinds, reads_clock, reads_past, select, run }
    }

    /// The report with its default arguments, over all clusters as they are now.
    pub fn view(&self, dialect: Dialect) -> View {
        let mut view = (self.select)(&mut Sql::for_view(dialect, &self.parameters));
        for (column, expression) in view.columns.iter_mut().filter(|(column, _)| column.ty != Type::Real) {
            *expression = dialect.cast(expression, column.ty);
        }
        view
    }

    pub(super) fn field(&self, name: &str, parameter: &str) -> Result<Field, Invalid> {
        self.columns.iter().find(|column| column.name == name).map(Field::from).ok_or_else(|| {
            Invalid::new(parameter, format!("{} has no column {name:?}", self.name))
                .choose_from(self.columns.iter().map(|column| column.name))
        })
    }
}

impl Parameter {
    pub fn new(name: &'static str, ty: Type, default: Option<&'static str>, help: &'static str) -> Parameter {
        Parameter { name, ty, default, choices: &[], help }
    }

    /// A parameter that takes one of some words, and by default the first.
    pub fn choice(name: &'static str, choices: &'static [&'static str], help: &'static str) -> Parameter {
        Parameter { choices, ..Parameter::new(name, Type::Text, choices.first().copied(), help) }
    }

    /// Whether one of its choices is a form of name, so that they are not all that it takes.
    pub fn takes_cluster_label(&self) -> bool {
        self.choices.contains(&Field::ANY_CLUSTER_LABEL)
    }

    /// Null if it is not given and has no default.
    pub(super) fn parse(&self, given: Option<&str>, now: Millis) -> Result<Value, Invalid> {
        let Some(text) = given.or(self.default) else { return Ok(Value::Null) };
        let is_cluster_label =
            self.takes_cluster_label() && matches!(Field::keyed(text, self.name)?, Some(Field::ClusterLabel(_)));
        if !self.choices.is_empty() && !self.choices.contains(&text) && !is_cluster_label {
            return Err(Invalid::new(self.name, format!("{text:?} is not known")).choose_from(self.choices));
        }
        Field::Column(self.name, self.ty).parse_value(text, now).map_err(|cause| Invalid::new(self.name, cause))
    }
}
