//! Conditions on how an object relates to others.

use super::{Field, Filter, Invalid, Params};
use crate::kinds::Kind;
use crate::kinds::common::indexed_text;
use crate::model::Value;

/// A relation that takes other objects to decide, so it is resolved anew in each page's snapshot.
#[derive(Clone, Debug, PartialEq)]
pub enum Relation {
    /// The pod is selected by the service of this name in its own namespace.
    Service(String),
    /// The object is owned by this one, directly or through any chain of owners.
    Ancestor(Ancestor),
}

impl Relation {
    pub fn parameter(&self) -> &'static str {
        match self {
            Relation::Service(_) => "service",
            Relation::Ancestor(_) => "ancestor",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ancestor {
    /// The kind is in any spelling that `kubetables get` takes, and need not be synced.
    Named {
        kind: String,
        name: String,
    },
    Uid(String),
}

/// The relations that an object states itself: each parameter, and the columns that can hold it.
const STATED: [(&str, &[&str]); 3] = [("node", &["node"]), ("claim", &["claims", "claim"]), ("role", &["roles"])];

/// Takes `node`, `claim` and `role`.
pub(super) fn parse_stated(kind: &Kind, params: &mut Params) -> Result<Vec<Filter>, Invalid> {
    let mut filters = Vec::new();
    for (parameter, columns) in STATED {
        let names: Vec<Value> = params.list(parameter).iter().map(Value::from).collect();
        if !names.is_empty() {
            let column = columns.iter().find_map(|name| kind.layout.table.column(name));
            let column = column.ok_or_else(|| not_for(kind, parameter))?;
            filters.push(Filter::OneOf(Field::from(column), names));
        }
    }
    Ok(filters)
}

/// Takes `service` and `ancestor`.
pub(super) fn parse_joined(kind: &Kind, params: &mut Params) -> Result<Vec<Relation>, Invalid> {
    let service = params.one("service")?.map(Relation::Service);
    if service.is_some() && *kind.name != *"pods" {
        return Err(not_for(kind, "service"));
    }
    let ancestor = params.one("ancestor")?.map(|text| parse_ancestor(&text).map(Relation::Ancestor));
    Ok(service.into_iter().chain(ancestor.transpose()?).collect())
}

fn parse_ancestor(text: &str) -> Result<Ancestor, Invalid> {
    let as_stored = |text| indexed_text(Some(text)).text().unwrap_or_default().to_owned();
    match text.split_once('/') {
        None => Ok(Ancestor::Uid(as_stored(text))),
        Some(("", _) | (_, "")) => {
            Err(Invalid::new("ancestor", format!("{text:?} is neither a uid nor of the form Deployment/web")))
        }
        Some((kind, name)) => Ok(Ancestor::Named { kind: kind.into(), name: as_stored(name) }),
    }
}

fn not_for(kind: &Kind, parameter: &str) -> Invalid {
    Invalid::new(parameter, format!("{} are not listed by {parameter}; leave it out", kind.name))
}
