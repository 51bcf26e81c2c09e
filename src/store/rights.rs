//! What a caller may list: which resources, in which namespaces, of which clusters.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::catalog;
use crate::model::Resource;

/// Where a resource may be listed.
#[derive(Clone, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Everywhere,
    /// In these namespaces, and only for as long as each has borne its name.
    In(BTreeSet<Arc<str>>),
}

static NOWHERE: Reach = Reach::In(BTreeSet::new());

impl Reach {
    pub fn covers(&self, namespace: &str) -> bool {
        self.namespaces().is_none_or(|namespaces| namespaces.contains(namespace))
    }

    pub fn is_nowhere(&self) -> bool {
        *self == NOWHERE
    }

    /// None for everywhere.
    pub fn namespaces(&self) -> Option<&BTreeSet<Arc<str>>> {
        if let Reach::In(namespaces) = self { Some(namespaces) } else { None }
    }
}

#[derive(Hash)]
pub(super) enum Grant {
    /// Every resource. With namespaces, that is what lies in them, and those namespaces themselves.
    All(Reach),
    /// By the names that the store knows resources by.
    Each(BTreeMap<Arc<str>, Reach>),
}

/// The rights of anyone but the admin.
pub struct Rights {
    holder: String,
    /// None for all.
    clusters: Option<BTreeSet<String>>,
    pub(super) grant: Grant,
    digest: u64,
    pub(super) catalog: catalog::Cache,
}

impl Rights {
    /// To every resource. An empty list means all.
    pub fn in_places(holder: &str, clusters: &[String], namespaces: &[String]) -> Rights {
        let reach = match namespaces {
            [] => Reach::Everywhere,
            _ => Reach::In(namespaces.iter().map(|name| name.as_str().into()).collect()),
        };
        Rights::new(holder, (!clusters.is_empty()).then(|| clusters.iter().cloned().collect()), Grant::All(reach))
    }

    /// To some resources of one cluster.
    pub fn in_cluster(holder: &str, cluster: &str, mut resources: BTreeMap<Arc<str>, Reach>) -> Rights {
        resources.retain(|_, reach| !reach.is_nowhere());
        Rights::new(holder, Some([cluster.into()].into()), Grant::Each(resources))
    }

    fn new(holder: &str, clusters: Option<BTreeSet<String>>, grant: Grant) -> Rights {
        let digest = Xxh3DefaultBuilder.hash_one((holder, &clusters, &grant));
        Rights { holder: holder.into(), clusters, grant, digest, catalog: catalog::Cache::default() }
    }

    /// A Kubernetes user, or the name of a token.
    pub fn holder(&self) -> &str {
        &self.holder
    }

    /// Differs between holders, and changes with their rights.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// None for all.
    pub fn clusters(&self) -> Option<&BTreeSet<String>> {
        self.clusters.as_ref()
    }

    pub fn has_cluster(&self, name: &str) -> bool {
        self.clusters().is_none_or(|clusters| clusters.contains(name))
    }

    /// `name` is the resource's name in the store.
    pub fn reach(&self, name: &str, resource: &Resource) -> &Reach {
        match &self.grant {
            Grant::Each(resources) => resources.get(name).unwrap_or(&NOWHERE),
            Grant::All(Reach::In(_)) if !resource.namespaced && name != "namespaces" => &NOWHERE,
            Grant::All(reach) => reach,
        }
    }
}
