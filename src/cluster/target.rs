//! What a list or a watch reads: its URL, and the type fields of its objects.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::model::{Json, Resource};

pub const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub resource: Resource,
    /// For `namespaces` it selects the one of that name. Other cluster-scoped resources ignore it.
    pub namespace: Option<String>,
}

impl Target {
    /// Whether the server reads it from etcd, and not from its watch cache.
    pub(super) fn is_uncached(&self) -> bool {
        self.resource.plural == "events"
    }

    pub(super) fn url(&self, parameters: &[(&str, &str)]) -> String {
        let Resource { group, version, plural, namespaced, .. } = &self.resource;
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(parameters);
        let mut path = group_path(group, version);
        match &self.namespace {
            Some(namespace) if *namespaced => {
                path += &format!("/namespaces/{}", utf8_percent_encode(namespace, ESCAPED));
            }
            Some(namespace) if self.resource.name() == "namespaces" => {
                query.append_pair("fieldSelector", &format!("metadata.name={namespace}"));
            }
            _ => {}
        }
        format!("{path}/{}?{}", utf8_percent_encode(plural, ESCAPED), query.finish())
    }
}

pub fn group_path(group: &str, version: &str) -> String {
    let version = utf8_percent_encode(version, ESCAPED);
    match group {
        "" => format!("/api/{version}"),
        _ => format!("/apis/{}/{version}", utf8_percent_encode(group, ESCAPED)),
    }
}

/// Puts `apiVersion` and `kind` first: built-in kinds lack them in lists, and have them in another order in watches.
pub fn with_type<'a>(mut object: Json<'a>, api_version: &'a str, kind: &'a str) -> Json<'a> {
    if let Json::Map(fields) = &mut object {
        fields.retain(|(key, _)| key != "apiVersion" && key != "kind");
        let front = [("apiVersion", api_version), ("kind", kind)];
        fields.splice(..0, front.map(|(key, value)| (key.into(), Json::Text(value.into()))));
    }
    object
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(group: &str, plural: &str, namespaced: bool, namespace: &str) -> String {
        let resource = Resource {
            group: group.into(),
            version: "v1".into(),
            plural: plural.into(),
            namespaced,
            ..Resource::default()
        };
        Target { resource, namespace: Some(namespace.into()) }.url(&[("limit", "1")])
    }

    #[test]
    fn a_namespace_narrows_what_it_can() {
        assert_eq!(url("batch", "jobs", true, "a-b"), "/apis/batch/v1/namespaces/a-b/jobs?limit=1");
        assert_eq!(url("", "pods", true, "a/b?"), "/api/v1/namespaces/a%2Fb%3F/pods?limit=1");
        assert_eq!(url("", "nodes", false, "a"), "/api/v1/nodes?limit=1");
        assert_eq!(url("", "namespaces", false, "a"), "/api/v1/namespaces?limit=1&fieldSelector=metadata.name%3Da");
    }
}
