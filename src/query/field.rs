//! What a query can filter by, sort by, count by and show.

use std::sync::Arc;

use super::Invalid;
use super::selector::check_key;
use crate::kinds::extra::Extra;
use crate::kinds::{Column, Kind, Visibility};
use crate::model::time::{self, Millis};
use crate::model::{Quantity, Type, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Cluster,
    /// A label of the row's cluster.
    ClusterLabel(String),
    Column(&'static str, Type),
    /// A configured or printer column.
    Extra(Arc<Extra>),
    Label(String),
    Annotation(String),
}

impl From<&Column> for Field {
    fn from(column: &Column) -> Field {
        Field::Column(column.name, column.ty)
    }
}

impl Field {
    pub const ANY_CLUSTER_LABEL: &str = "cluster.label.KEY";
    /// The forms of the names that end in a key.
    pub const KEYED: [&str; 3] = ["label.KEY", "annotation.KEY", Field::ANY_CLUSTER_LABEL];

    pub const NAMESPACE: Field = Field::Column("namespace", Type::Text);
    pub const NAME: Field = Field::Column("name", Type::Text);
    pub const CREATED_AT: Field = Field::Column("created_at", Type::Time);
    pub const OWNER_KIND: Field = Field::Column("owner_kind", Type::Text);
    pub const OWNER_NAME: Field = Field::Column("owner_name", Type::Text);
    pub const OWNER_UID: Field = Field::Column("owner_uid", Type::Text);
    pub const OTHER_OWNERS: Field = Field::Column("other_owners", Type::Json);

    /// The fields of a kind's rows, in order.
    pub fn all(kind: &Kind) -> impl Iterator<Item = Field> {
        let shown = |column: &&Column| {
            column.visibility != Visibility::Hidden && (kind.resource.namespaced || column.name != "namespace")
        };
        let table = &kind.layout.table;
        let (own, common) = table.columns.split_at(table.position("created_at").unwrap_or_default());
        let [own, common] = [own, common].map(|columns| columns.iter().filter(shown).map(Field::from));
        std::iter::once(Field::Cluster).chain(own).chain(kind.extras.iter().cloned().map(Field::Extra)).chain(common)
    }

    /// Finds a column, or one of [`Field::KEYED`]. `parameter` is where the name was given.
    pub fn find(kind: &Kind, name: &str, parameter: &str) -> Result<Field, Invalid> {
        let column = || Field::all(kind).find(|field| field.name() == name);
        Field::keyed(name, parameter)?.or_else(column).ok_or_else(|| {
            let columns = Field::all(kind).map(|field| field.name().into_owned());
            Invalid::new(parameter, format!("{} have no column {name:?}", kind.name))
                .choose_from(columns.chain(Field::KEYED.map(String::from)))
        })
    }

    /// None unless the name has one of the forms in [`Field::KEYED`].
    pub fn keyed(name: &str, parameter: &str) -> Result<Option<Field>, Invalid> {
        let (field, key): (fn(String) -> Field, _) = match name.split_once('.') {
            Some(("label" | "labels", key)) => (Field::Label, key),
            Some(("annotation" | "annotations", key)) => (Field::Annotation, key),
            Some(("cluster", rest)) if let Some(("label" | "labels", key)) = rest.split_once('.') => {
                (Field::ClusterLabel, key)
            }
            _ => return Ok(None),
        };
        check_key(key).map(|()| Some(field(key.into()))).map_err(|cause| Invalid::new(parameter, cause))
    }

    pub fn name(&self) -> std::borrow::Cow<'_, str> {
        match self {
            Field::Cluster => "cluster".into(),
            Field::ClusterLabel(key) => format!("cluster.label.{key}").into(),
            Field::Column(name, _) => (*name).into(),
            Field::Extra(extra) => extra.name.as_str().into(),
            Field::Label(key) => format!("label.{key}").into(),
            Field::Annotation(key) => format!("annotation.{key}").into(),
        }
    }

    pub fn ty(&self) -> Type {
        match self {
            Field::Column(_, ty) => *ty,
            Field::Extra(extra) => extra.ty,
            Field::Cluster | Field::ClusterLabel(_) | Field::Label(_) | Field::Annotation(_) => Type::Text,
        }
    }

    /// The stored column that holds it.
    pub fn column(&self) -> &'static str {
        match self {
            Field::Cluster | Field::ClusterLabel(_) => "cluster_id",
            Field::Column(name, _) => name,
            Field::Extra(_) => "extra",
            Field::Label(_) => "labels",
            Field::Annotation(_) => "annotations",
        }
    }

    /// Reads a value as users type it for this field. Relative times count from `now`.
    pub fn parse_value(&self, text: &str, now: Millis) -> Result<Value, String> {
        let refuse = |expected: &str| format!("{} takes {expected}, not {text:?}", self.name());
        // A bare number is in the column's own unit, and a quantity must come to a whole number of those.
        let amount = |in_unit: fn(Quantity) -> Option<i64>, from_unit: fn(i64) -> Quantity| {
            let exact = |quantity: Quantity| in_unit(quantity).filter(|amount| from_unit(*amount) == quantity);
            text.parse().ok().or_else(|| exact(text.parse().ok()?)).map(Value::Int)
        };
        match self.ty() {
            Type::Text | Type::List | Type::Json => Ok(text.into()),
            Type::Int => amount(Quantity::whole, Quantity::from_whole).ok_or_else(|| refuse("a whole number")),
            Type::Bytes => amount(Quantity::whole, Quantity::from_whole).ok_or_else(|| refuse("bytes, such as 512Mi")),
            Type::Millis => {
                amount(Quantity::millis, Quantity::from_millis).ok_or_else(|| refuse("millicores, such as 500m"))
            }
            Type::Real => text
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .map(Value::Real)
                .ok_or_else(|| refuse("a number")),
            Type::Bool => text.to_lowercase().parse::<bool>().map(Value::from).map_err(|_| refuse("true or false")),
            Type::Time | Type::Instant => time::parse_typed(text, now).map(Value::Int),
        }
    }
}
