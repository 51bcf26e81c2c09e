//! Which resource an object belongs to, with no cluster to ask.

use std::sync::Arc;

use crate::kinds::{Catalog, builtin};
use crate::model::{Json, Resource};

pub struct Resolver {
    catalog: Arc<Catalog>,
    /// What the imported CustomResourceDefinitions have defined.
    defined: Vec<Resource>,
}

impl Resolver {
    pub fn new(catalog: Arc<Catalog>) -> Resolver {
        Resolver { catalog, defined: Vec::new() }
    }

    pub fn learn(&mut self, definition: &Json) {
        let (spec, names) = (&definition["spec"], &definition["spec"]["names"]);
        let text = |value: &Json| value.text().unwrap_or_default().to_owned();
        let resource = Resource {
            group: text(&spec["group"]),
            version: String::new(),
            kind: text(&names["kind"]),
            plural: text(&names["plural"]),
            short_names: names["shortNames"].items().iter().map(text).filter(|name| is_name(name, "-")).collect(),
            namespaced: spec["scope"] != "Cluster",
        };
        if is_name(&resource.plural, "-") && self.catalog.names().all(|name| name != resource.name()) {
            self.defined.push(resource);
        }
    }

    /// `has_namespace` decides the scope of a kind that nothing else tells of.
    pub fn resolve(&self, api_version: &str, kind: &str, has_namespace: bool) -> Result<Resource, String> {
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        if !is_name(kind, "-") || !is_name(version, "-") || !(group.is_empty() || is_name(group, "-.")) {
            return Err("its apiVersion or kind is malformed".into());
        }
        let mut built_in = builtin::all().iter().map(|kind| &kind.resource);
        if let Some(namesake) = built_in.find(|own| own.kind.eq_ignore_ascii_case(kind)) {
            // Workloads and ingresses began in the group `extensions`.
            if namesake.kind == kind && (namesake.group == group || group == "extensions") {
                return Ok(namesake.clone());
            }
            // A custom group has a dot. A misspelt Secret must not be stored as an unknown kind.
            if !group.contains('.') || namesake.group == group {
                return Err(format!("write its type as apiVersion {}, kind {}", namesake.api_version(), namesake.kind));
            }
        }
        let mut known = self.catalog.kinds().iter().map(|kind| &kind.resource).chain(&self.defined);
        let known = known.find(|known| known.group == group && known.kind == kind).cloned();
        let resource = known.unwrap_or_else(|| Resource {
            group: group.into(),
            kind: kind.into(),
            plural: plural(kind),
            namespaced: has_namespace,
            ..Resource::default()
        });
        Ok(Resource { version: version.into(), ..resource })
    }
}

fn is_name(text: &str, marks: &str) -> bool {
    (1..=253).contains(&text.len()) && text.chars().all(|each| each.is_ascii_alphanumeric() || marks.contains(each))
}

fn plural(kind: &str) -> String {
    let word = kind.to_ascii_lowercase();
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if word == "endpoints" => word,
        _ if ["s", "x", "ch", "sh"].iter().any(|ending| word.ends_with(ending)) => word + "es",
        _ => word + "s",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_resources_as_clusters_do() {
        let resolver = Resolver::new(Arc::new(Catalog::builtin()));
        let name = |api_version, kind| resolver.resolve(api_version, kind, true).map(|resource| resource.name());
        assert_eq!(name("extensions/v1beta1", "Deployment").unwrap(), "deployments.apps");
        assert_eq!(name("batch/v1beta1", "CronJob").unwrap(), "cronjobs.batch");
        assert_eq!(name("serving.knative.dev/v1", "Service").unwrap(), "services.serving.knative.dev");
        assert_eq!(name("networking.k8s.io/v1", "NetworkPolicy").unwrap(), "networkpolicies.networking.k8s.io");
        assert_eq!(name("example.com/v1", "Gateway").unwrap(), "gateways.example.com");
        assert_eq!(name("v1", "Endpoints").unwrap(), "endpoints");
        assert!(name("v1", "Deployment").unwrap_err().contains("apps/v1"));
        assert!(name("v1", "secret").is_err() && name("core/v1", "Secret").is_err() && name("v1", "A b").is_err());
    }
}
