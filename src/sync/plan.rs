//! Which streams a cluster has, and what to ask its API server for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Error, Settings};
use crate::cluster::{Discovery, Target};
use crate::kinds::{Definition, Kind, Origin, Pattern, builtin};
use crate::model::Resource;
use crate::store::write::Stream;

/// What to follow in one cluster. A resource leaves it only on proof that it is gone, and its rows then go too.
#[derive(Clone, Default, PartialEq)]
pub struct Plan {
    /// By the names of their resources.
    pub wanted: BTreeMap<String, Wanted>,
    /// The names in the settings that match nothing.
    pub unmatched: BTreeSet<String>,
}

#[derive(Clone, PartialEq)]
pub struct Wanted {
    pub definition: Definition,
    /// The resource as discovery shows it, if it does.
    pub served: Option<Resource>,
}

impl Settings {
    /// An empty name would stand for all namespaces, and two streams that overlap would overwrite each other's changes.
    pub(super) fn check_namespaces(&self) -> Result<(), Error> {
        let is_valid =
            |name: &str| !name.is_empty() && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        self.namespaces
            .iter()
            .find(|name| !is_valid(name))
            .map_or(Ok(()), |name| Err(Error::BadNamespace(name.clone())))
    }

    pub(super) fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.kinds.iter().chain(&self.extra_kinds)
    }

    fn names(&self, resource: &Resource) -> bool {
        self.patterns().any(|pattern| pattern.matches(resource))
    }

    /// Whether a resource is synced wherever it is served.
    pub(super) fn chooses(&self, resource: &Resource) -> bool {
        // Someone who names namespaces often has no rights outside them.
        let is_in_reach = self.namespaces.is_empty() || is_split_by_namespace(resource);
        self.names(resource) || (self.kinds.is_empty() && is_in_reach && origin(resource) != Origin::Custom)
    }
}

pub fn origin(resource: &Resource) -> Origin {
    let declared = builtin::all().iter().find(|kind| is_same(&kind.resource, resource));
    declared.map_or(Origin::Custom, |kind| kind.origin)
}

fn is_same(a: &Resource, b: &Resource) -> bool {
    a.plural == b.plural && a.group == b.group
}

fn is_split_by_namespace(resource: &Resource) -> bool {
    resource.namespaced || resource.name() == "namespaces"
}

impl Plan {
    /// What is known without asking the cluster: the kinds that every cluster has, and those that were `followed`.
    pub fn initial(settings: &Settings, followed: Vec<Definition>) -> Plan {
        let declared = builtin::all().iter().filter(|kind| kind.origin == Origin::Builtin);
        let mut plan = Plan::default();
        for definition in followed.into_iter().chain(declared.map(|kind| Definition::of(kind.resource.clone()))) {
            if settings.chooses(&definition.resource) {
                let definition = Definition { configured: settings.columns.of(&definition.resource), ..definition };
                plan.wanted.insert(definition.resource.name(), Wanted { definition, served: None });
            }
        }
        plan
    }

    pub fn has(&self, pattern: &Pattern) -> bool {
        self.wanted.values().any(|wanted| pattern.matches(&wanted.definition.resource))
    }

    /// A misspelt kind would otherwise leave a column out, or a value unmasked, without a word.
    pub fn warn_of_idle_settings(&self, cluster: &str, settings: &Settings) {
        for kind in settings.columns.kinds().filter(|kind| !self.has(kind)) {
            tracing::warn!(cluster, "a column is configured for {kind}, but no such kind is synced");
        }
        let resources: Vec<&Resource> = self.wanted.values().map(|wanted| &wanted.definition.resource).collect();
        for kind in settings.rules.idle_names(&resources) {
            tracing::warn!(cluster, "redact.fields names {kind}, but no such kind is synced");
        }
    }

    pub fn streams(&self, settings: &Settings) -> Vec<Arc<Stream>> {
        self.wanted.values().flat_map(|wanted| wanted.streams(settings)).chain(self.placeholders()).collect()
    }

    /// A stream for each unmatched name, which is never followed and shows it as missing.
    pub fn placeholders(&self) -> impl Iterator<Item = Arc<Stream>> {
        self.unmatched.iter().map(|name| {
            let kind = Kind::custom(Resource { plural: name.clone(), ..Resource::default() });
            Arc::new(Stream { kind: Arc::new(kind), namespace: "".into() })
        })
    }
}

impl Wanted {
    pub fn streams(&self, settings: &Settings) -> Vec<Arc<Stream>> {
        let kind = Arc::new(self.definition.kind());
        let mut namespaces: BTreeSet<&str> = settings.namespaces.iter().map(String::as_str).collect();
        if namespaces.is_empty() || !is_split_by_namespace(&kind.resource) {
            namespaces = [""].into();
        }
        namespaces.into_iter().map(|name| Arc::new(Stream { kind: kind.clone(), namespace: name.into() })).collect()
    }
}

pub fn served<'d>(resource: &Resource, discovery: &'d Discovery) -> Option<&'d Resource> {
    discovery.resources.iter().find(|served| is_same(served, resource))
}

/// The version is the one that the cluster prefers. For a resource that discovery did not show it is the last known
/// one, so that the stream reports what is wrong, and recovers when that is mended.
pub fn target(stream: &Stream, served: Option<&Resource>) -> Target {
    let namespace = Some(stream.namespace.to_string()).filter(|namespace| !namespace.is_empty());
    Target { resource: served.unwrap_or(&stream.kind.resource).clone(), namespace }
}
