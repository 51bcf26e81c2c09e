//! A kind: a resource, and the layout of the tables that its objects are projected into.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::extra::{self, Extra};
use super::path::Path;
use super::table::{Layout, Rows};
use super::{common, custom, helm};
use crate::model::{Json, Resource, Value};

#[derive(Clone)]
pub struct Kind {
    pub resource: Resource,
    /// The resource's name in the store, such as `deployments.apps`.
    pub name: Arc<str>,
    pub layout: Arc<Layout>,
    pub origin: Origin,
    /// Its configured and printer columns.
    pub extras: Vec<Arc<Extra>>,
    /// Where an object has those. A kind that stands for many clusters has none, since each has its own.
    pub(super) extractors: Vec<(Arc<Extra>, Path)>,
    /// Why printer columns are lacking.
    pub notes: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Declared here, and expected of every cluster.
    Builtin,
    /// Declared here, and synced only while a cluster serves it.
    Optional,
    /// Found in a cluster or a file.
    Custom,
}

impl Kind {
    fn new(resource: Resource, layout: Arc<Layout>, origin: Origin) -> Kind {
        let name = resource.name().into();
        Kind { name, resource, layout, origin, extras: Vec::new(), extractors: Vec::new(), notes: BTreeSet::new() }
    }

    pub fn custom(resource: Resource) -> Kind {
        Kind::new(resource, custom::layout().clone(), Origin::Custom)
    }

    /// The rows of an object, which must be redacted already.
    pub fn rows(&self, object: &Json) -> Rows {
        let mut rows = self.layout.rows(object);
        if self.origin == Origin::Custom {
            self.fill(&mut rows, custom::RESOURCE_COLUMN, (&self.name).into());
        }
        if !self.extractors.is_empty() {
            let values = extra::extract(&self.extractors, object, &mut rows.problem);
            self.fill(&mut rows, "extra", values);
        }
        rows
    }

    fn fill(&self, rows: &mut Rows, column: &str, value: Value) {
        if let Some(position) = self.layout.table.position(column) {
            rows.main[position] = value;
        }
    }
}

/// What a built-in kind declares before its columns.
pub struct Declaration {
    pub api_version: &'static str,
    pub kind: &'static str,
    pub plural: &'static str,
    pub short_names: &'static [&'static str],
    pub namespaced: bool,
    pub help: &'static str,
}

impl Declaration {
    /// Completes the kind. `own` adds its particular columns between those that every kind has.
    pub fn with(self, own: impl FnOnce(Layout) -> Layout) -> Kind {
        let (group, version) = self.api_version.split_once('/').unwrap_or(("", self.api_version));
        let resource = Resource {
            group: group.into(),
            version: version.into(),
            kind: self.kind.into(),
            plural: self.plural.into(),
            short_names: self.short_names.iter().map(|name| name.to_string()).collect(),
            namespaced: self.namespaced,
        };
        let layout = common::trailing(helm::extend(own(common::leading(Layout::new(self.plural, self.help)))));
        Kind::new(resource, Arc::new(layout), Origin::Builtin)
    }

    /// Like [`Declaration::with`], for a kind that only some clusters serve. The others do not report it as missing.
    pub fn optional(self, own: impl FnOnce(Layout) -> Layout) -> Kind {
        Kind { origin: Origin::Optional, ..self.with(own) }
    }
}
