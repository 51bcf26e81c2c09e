//! The one compiler from fields and filters to SQL, for a table called `t`.

use crate::db::{Args, Dialect, Storage};
use crate::kinds::common::label_bits;
use crate::model::value::quoted;
use crate::model::{Type, Value};
use crate::query::{Field, Filter};

pub struct Compiler {
    pub dialect: Dialect,
    pub args: Args,
}

impl Compiler {
    pub fn new(dialect: Dialect) -> Compiler {
        Compiler { dialect, args: Args::default() }
    }

    pub fn one_of(&mut self, expression: &str, values: &[Value]) -> String {
        self.args.one_of(self.dialect, expression, values)
    }

    pub fn field(&mut self, field: &Field) -> String {
        match field {
            Field::Cluster => "(SELECT c.name FROM kt_clusters c WHERE c.id = t.cluster_id)".into(),
            Field::ClusterLabel(key) => {
                let value = self.dialect.label("c.labels", key, &mut self.args);
                format!("(SELECT {value} FROM kt_clusters c WHERE c.id = t.cluster_id)")
            }
            Field::Column(name, _) => format!("t.{name}"),
            Field::Extra(extra) => self.dialect.json_field("t.extra", &extra.key, extra.ty.into(), &mut self.args),
            Field::Label(key) => self.dialect.label("t.labels", key, &mut self.args),
            Field::Annotation(key) => self.dialect.json_field("t.annotations", key, Storage::Text, &mut self.args),
        }
    }

    /// Like [`Compiler::field`], but the cluster comes as its id, to be named by the caller.
    pub fn output(&mut self, field: &Field) -> String {
        if *field == Field::Cluster { "t.cluster_id".into() } else { self.field(field) }
    }

    pub fn filter(&mut self, filter: &Filter) -> String {
        match filter {
            Filter::All(filters) => {
                let bits = self.has_bits(filters.iter().fold(0, |bits, filter| bits | required_bits(filter)));
                all(std::iter::once(bits).chain(filters.iter().map(|filter| self.filter(filter))))
            }
            Filter::Any(filters) => any(filters.iter().map(|filter| self.filter(filter))),
            Filter::Not(filter) => format!("({}) IS NOT TRUE", self.filter(filter)),
            Filter::OneOf(Field::Label(key), values) => {
                any(values.iter().filter_map(Value::text).map(|value| self.has_label(key, value)))
            }
            Filter::OneOf(field, values) if field.ty() == Type::List => {
                // With a comma before each element, neither a separator nor the tail of an element can pass for one.
                let list = format!("(',' || substr({}, 2))", self.field(field));
                any(values
                    .iter()
                    .filter_map(Value::text)
                    .map(|element| self.dialect.contains(&list, &format!(",{}", quoted(element)), &mut self.args)))
            }
            Filter::OneOf(field, values) => {
                let field = self.field(field);
                self.one_of(&field, values)
            }
            Filter::Compare(field, order, value) => {
                let mut operand = self.field(field);
                if field.ty().is_text() && value.int().is_some() {
                    operand = self.dialect.digits(&operand);
                }
                format!("{operand} {} {}", order.symbol(), self.args.bind(value.clone()))
            }
            Filter::Contains { field, text, ignore_case } => {
                let field = self.field(field);
                let contains = if *ignore_case { Dialect::contains_ignoring_case } else { Dialect::contains };
                contains(self.dialect, &field, text, &mut self.args)
            }
            Filter::Present(Field::Label(key)) => {
                self.dialect.contains("t.labels", &format!("{}:", quoted(key)), &mut self.args)
            }
            Filter::Present(field) => format!("{} IS NOT NULL", self.field(field)),
        }
    }

    /// Labels are canonical JSON, so a pair is a substring.
    fn has_label(&mut self, key: &str, value: &str) -> String {
        let pair = self.dialect.contains("t.labels", &format!("{}:{}", quoted(key), quoted(value)), &mut self.args);
        all([self.has_bits(label_bits(key, value)), pair])
    }

    /// A test that comes before those of labels, and turns most rows away for less.
    fn has_bits(&mut self, bits: i64) -> String {
        if bits == 0 { "TRUE".into() } else { format!("(t.label_bits & {0}) = {0}", self.args.bind(bits)) }
    }
}

fn required_bits(filter: &Filter) -> i64 {
    match filter {
        Filter::OneOf(Field::Label(key), values) if let [Value::Text(value)] = &values[..] => label_bits(key, value),
        _ => 0,
    }
}

pub fn all(conditions: impl IntoIterator<Item = String>) -> String {
    join(conditions, " AND ", "TRUE")
}

pub fn any(conditions: impl IntoIterator<Item = String>) -> String {
    join(conditions, " OR ", "FALSE")
}

fn join(conditions: impl IntoIterator<Item = String>, operator: &str, neutral: &str) -> String {
    let conditions: Vec<String> = conditions.into_iter().filter(|condition| condition != neutral).collect();
    if conditions.is_empty() { neutral.into() } else { format!("({})", conditions.join(operator)) }
}
