//! Which streams a cluster has, and what to ask its API server for.

use std::sync::Arc;

use super::{Error, Settings};
use crate::cluster::{Discovery, Target};
use crate::kinds::{Catalog, Kind};
use crate::store::write::Stream;

pub fn streams(catalog: &Catalog, settings: &Settings) -> Result<Vec<Arc<Stream>>, Error> {
    if let Some(name) = settings.kinds.iter().find(|name| catalog.find(name).is_none()) {
        return Err(Error::UnknownKind { name: name.clone(), valid: catalog.names().collect::<Vec<_>>().join(", ") });
    }
    if let Some(name) = settings.namespaces.iter().find(|name| !is_namespace_name(name)) {
        return Err(Error::BadNamespace(name.clone()));
    }
    let mut namespaces = settings.namespaces.clone();
    namespaces.sort();
    namespaces.dedup();
    let is_named =
        |kind: &Kind| settings.kinds.iter().filter_map(|name| catalog.find(name)).any(|named| named.name == kind.name);
    let mut streams = Vec::new();
    for kind in catalog.kinds().iter().filter(|kind| settings.kinds.is_empty() || is_named(kind)) {
        let stream = |namespace: &str| Arc::new(Stream { kind: kind.clone(), namespace: namespace.into() });
        if !namespaces.is_empty() && (kind.resource.namespaced || *kind.name == *"namespaces") {
            streams.extend(namespaces.iter().map(|namespace| stream(namespace)));
        } else if namespaces.is_empty() || is_named(kind) {
            // Someone who names namespaces often has no rights outside them.
            streams.push(stream(""));
        }
    }
    Ok(streams)
}

/// An empty name would stand for all namespaces, and two streams that overlap would overwrite each other's changes.
fn is_namespace_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

/// The version is the one that the cluster prefers. For a resource that discovery did not show it is the declared
/// one, so that the stream reports what is wrong, and recovers when that is mended.
pub fn target(stream: &Stream, discovery: &Discovery) -> Target {
    let declared = &stream.kind.resource;
    let served =
        discovery.resources.iter().find(|served| served.group == declared.group && served.plural == declared.plural);
    let namespace = Some(stream.namespace.to_string()).filter(|namespace| !namespace.is_empty());
    Target { resource: served.unwrap_or(declared).clone(), namespace }
}
