//! A kind: a resource, and the layout of the tables that its objects are projected into.

use std::sync::Arc;

use super::common;
use super::table::Layout;
use crate::model::Resource;

#[derive(Clone)]
pub struct Kind {
    pub resource: Resource,
    /// The resource's name in the store, such as `deployments.apps`.
    pub name: Arc<str>,
    pub layout: Arc<Layout>,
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
        let layout = common::trailing(own(common::leading(Layout::new(self.plural, self.help))));
        Kind { name: resource.name().into(), resource, layout: Arc::new(layout) }
    }
}
