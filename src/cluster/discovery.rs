//! Finds the resources that a cluster can list and watch.

use std::collections::HashSet;

use futures::{StreamExt, stream};
use http::{HeaderValue, Request, StatusCode, header};
use kube::client::Body;
use kube::core::discovery::v2::ACCEPT_AGGREGATED_DISCOVERY_V2;
use serde_json::Value;
use tokio::sync::Mutex;

use super::client::JSON;
use super::target::group_path;
use super::{Cluster, Error};
use crate::model::Resource;
use crate::model::lenient::{items, text};

const CONCURRENT_REQUESTS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Discovery {
    /// Each resource that can be listed and watched, in the most preferred version that has it.
    pub resources: Vec<Resource>,
    /// Groups that did not answer. Their resources may be absent above and yet exist.
    pub unknown_groups: Vec<String>,
}

/// An answer of aggregated discovery, which the server need not send again while it holds.
pub struct Discovered {
    etag: HeaderValue,
    versions: Vec<GroupVersion>,
}

#[derive(Clone)]
struct GroupVersion {
    group: String,
    /// None if it did not answer.
    resources: Option<Vec<Resource>>,
}

impl Cluster {
    pub async fn discover(&self) -> Result<Discovery, Error> {
        let [core, named] = &*self.discovered;
        let (core, named) = tokio::join!(self.versions("/api", core), self.versions("/apis", named));
        // An upgrade of the server changes what it serves.
        if !matches!((&core, &named), (Ok((_, false)), Ok((_, false)))) {
            self.learn_version().await;
        }
        let (core, named) = (core?.0, named?.0);
        let mut found = Discovery::default();
        let mut seen = HashSet::new();
        for GroupVersion { group, resources } in core.into_iter().chain(named) {
            match resources {
                Some(all) => found.resources.extend(all.into_iter().filter(|r| seen.insert(r.name()))),
                None => found.unknown_groups.push(group),
            }
        }
        found.unknown_groups.dedup();
        Ok(found)
    }

    /// The group versions under a root, each group's in order of preference, and whether they may have changed.
    async fn versions(&self, root: &str, last: &Mutex<Option<Discovered>>) -> Result<(Vec<GroupVersion>, bool), Error> {
        let mut last = last.lock().await;
        let mut request = Request::get(root).header(header::ACCEPT, ACCEPT_AGGREGATED_DISCOVERY_V2);
        if let Some(last) = &*last {
            request = request.header(header::IF_NONE_MATCH, &last.etag);
        }
        let response = match (self.send(request, Body::empty(), self.tuning.request_silence).await, &*last) {
            (Err(error), Some(last)) if error.is(StatusCode::NOT_MODIFIED) => {
                return Ok((last.versions.clone(), false));
            }
            (response, _) => response?,
        };
        let (etag, answer) = (response.etag.clone(), response.json().await?);
        let names: Vec<(String, String)> = match text(&answer["kind"]) {
            "APIGroupDiscoveryList" => {
                let versions: Vec<_> = items(&answer["items"]).iter().flat_map(aggregated).collect();
                *last = etag.map(|etag| Discovered { etag, versions: versions.clone() });
                return Ok((versions, true));
            }
            "APIVersions" => texts(&answer["versions"]).map(|v| (String::new(), v.into())).collect(),
            "APIGroupList" => items(&answer["groups"]).iter().flat_map(plain_names).collect(),
            _ => return Err(Error::Malformed("an answer that is not a discovery document")),
        };
        let requests = stream::iter(names).map(|(group, version)| self.plain(group, version));
        Ok((requests.buffered(CONCURRENT_REQUESTS).collect().await, true))
    }

    /// Asks for one group version, as servers without aggregated discovery need.
    async fn plain(&self, group: String, version: String) -> GroupVersion {
        let answer = self.fetch(&group_path(&group, &version), JSON).await.ok();
        let resources = answer.map(|answer| {
            let entries = items(&answer["resources"]).iter();
            let read = |entry: &Value| {
                let namespaced = entry["namespaced"] == true;
                watchable(&group, &version, entry, &entry["name"], &entry["kind"], namespaced)
            };
            entries.filter_map(read).collect()
        });
        GroupVersion { group, resources }
    }
}

fn aggregated(group: &Value) -> impl Iterator<Item = GroupVersion> {
    let name = text(&group["metadata"]["name"]);
    items(&group["versions"]).iter().map(move |version| {
        let resources = items(&version["resources"]).iter().filter_map(|entry| {
            let (plural, kind) = (&entry["resource"], &entry["responseKind"]["kind"]);
            let namespaced = entry["scope"] == "Namespaced";
            watchable(name, text(&version["version"]), entry, plural, kind, namespaced)
        });
        let resources = (version["freshness"] != "Stale").then(|| resources.collect());
        GroupVersion { group: name.into(), resources }
    })
}

fn plain_names(group: &Value) -> Vec<(String, String)> {
    let mut versions: Vec<_> = items(&group["versions"]).iter().map(|v| &v["version"]).collect();
    versions.sort_by_key(|version| **version != group["preferredVersion"]["version"]);
    versions.into_iter().map(|version| (text(&group["name"]).into(), text(version).into())).collect()
}

fn watchable(
    group: &str,
    version: &str,
    entry: &Value,
    plural: &Value,
    kind: &Value,
    namespaced: bool,
) -> Option<Resource> {
    let allows = |wanted| texts(&entry["verbs"]).any(|verb| verb == wanted);
    let is_subresource = text(plural).contains('/');
    (allows("list") && allows("watch") && !is_subresource).then(|| Resource {
        group: group.into(),
        version: version.into(),
        kind: text(kind).into(),
        plural: text(plural).into(),
        short_names: texts(&entry["shortNames"]).map(String::from).collect(),
        namespaced,
    })
}

fn texts(value: &Value) -> impl Iterator<Item = &str> {
    items(value).iter().map(text)
}
