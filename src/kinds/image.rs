//! Image references, split as container runtimes normalise them.

use std::borrow::Cow;

const DOCKER_HUB: &str = "docker.io";

#[derive(Debug, PartialEq, Eq)]
pub struct Image<'a> {
    pub registry: &'a str,
    pub repository: Cow<'a, str>,
    /// None only for an image that is named by its digest alone.
    pub tag: Option<&'a str>,
    pub digest: Option<&'a str>,
}

impl Image<'_> {
    pub fn parse(reference: &str) -> Image<'_> {
        let (name, digest) = match reference.split_once('@') {
            Some((name, digest)) => (name, Some(digest)),
            None => (reference, None),
        };
        let (registry, path) = match name.split_once('/') {
            Some(("index.docker.io", path)) => (DOCKER_HUB, path),
            Some((host, path)) if is_host(host) => (host, path),
            _ => (DOCKER_HUB, name),
        };
        let (repository, tag) = match path.rsplit_once(':') {
            Some((repository, tag)) => (repository, Some(tag)),
            None => (path, digest.is_none().then_some("latest")),
        };
        let is_official = registry == DOCKER_HUB && !repository.contains('/');
        let repository = if is_official { ["library/", repository].concat().into() } else { repository.into() };
        Image { registry, repository, tag, digest }
    }
}

/// Repositories are in lower case, so a capital marks a host as surely as a dot or a port does.
fn is_host(segment: &str) -> bool {
    segment == "localhost" || segment.bytes().any(|byte| matches!(byte, b'.' | b':' | b'A'..=b'Z'))
}

/// The digest in the `imageID` of a container's status. An id with no repository is local to its node, and gives none.
pub fn running_digest(image_id: &str) -> Option<&str> {
    image_id.rsplit_once('@').map(|(_, digest)| digest)
}
