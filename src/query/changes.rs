//! A request for entries of the log.

use std::sync::Arc;

use super::list::DEFAULT_LIMIT;
use super::{Invalid, MAX_LIMIT, Params, Selection};
use crate::kinds::{Catalog, Kind};

const OPS: [&str; 4] = ["added", "modified", "deleted", "gap"];

/// Each empty list means all.
#[derive(Clone)]
pub struct ChangeQuery {
    pub selection: Selection,
    pub kinds: Vec<Arc<Kind>>,
    pub names: Vec<String>,
    pub ops: Vec<String>,
    /// Whether each entry comes with the whole object.
    pub with_objects: bool,
    pub newest_first: bool,
    pub limit: usize,
}

impl Default for ChangeQuery {
    /// Every entry, oldest first, in the largest pages.
    fn default() -> ChangeQuery {
        ChangeQuery {
            selection: Selection::default(),
            kinds: Vec::new(),
            names: Vec::new(),
            ops: Vec::new(),
            with_objects: false,
            newest_first: false,
            limit: MAX_LIMIT,
        }
    }
}

impl ChangeQuery {
    /// Takes the parameters that say which entries are wanted, and in what form.
    pub fn parse(catalog: &Catalog, params: &mut Params) -> Result<ChangeQuery, Invalid> {
        let mut kinds = Vec::new();
        for parameter in ["resource", "kind"] {
            for name in params.list(parameter) {
                let unknown = || Invalid::new(parameter, format!("there is no kind {name:?}"));
                kinds.push(catalog.find(&name).ok_or_else(|| unknown().choose_from(catalog.names()))?.clone());
            }
        }
        let ops = params.list("op");
        if let Some(op) = ops.iter().find(|op| !OPS.contains(&op.as_str())) {
            return Err(Invalid::new("op", format!("{op:?} is not known")).choose_from(OPS));
        }
        Ok(ChangeQuery {
            selection: Selection::parse_present(params)?,
            kinds,
            names: params.list("name"),
            ops,
            with_objects: params.choice("view", &[("row", false), ("object", true)])?.unwrap_or(false),
            ..ChangeQuery::default()
        })
    }

    /// Takes the parameters of a page too.
    pub fn parse_page(catalog: &Catalog, params: &mut Params) -> Result<ChangeQuery, Invalid> {
        Ok(ChangeQuery {
            newest_first: params.choice("order", &[("oldest", false), ("newest", true)])?.unwrap_or(false),
            limit: params.number("limit", 1..=MAX_LIMIT)?.unwrap_or(DEFAULT_LIMIT),
            ..ChangeQuery::parse(catalog, params)?
        })
    }
}
