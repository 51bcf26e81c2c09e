//! The objects that an application wants on the hub: their names, the marks of ownership, and their specs.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::application::{Application, Component, Environment, identity};
use crate::cluster::Address;
use crate::model::lenient::text;
use crate::model::{Resource, digest64};

const MANAGED_BY: &str = "app.kubernetes.io/managed-by";
const NAMESPACE: &str = "kubetables.io/application-namespace";
const APPLICATION: &str = "kubetables.io/application";
const ENVIRONMENT: &str = "kubetables.io/environment";
const COMPONENT: &str = "kubetables.io/component";

/// With a hyphen and the digest, a name then fits the 63 characters of a label's value.
const MAX_STEM: usize = 46;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Api {
    pub api_version: &'static str,
    pub plural: &'static str,
    kind: &'static str,
}

const CLUSTER_API: &str = "cluster.open-cluster-management.io/v1beta1";
pub const CLUSTERS: Api =
    Api { api_version: "cluster.open-cluster-management.io/v1", plural: "managedclusters", kind: "ManagedCluster" };
pub const PLACEMENTS: Api = Api { api_version: CLUSTER_API, plural: "placements", kind: "Placement" };
pub const DECISIONS: Api = Api { api_version: CLUSTER_API, plural: "placementdecisions", kind: "PlacementDecision" };
pub const WORKS: Api =
    Api { api_version: "work.open-cluster-management.io/v1", plural: "manifestworks", kind: "ManifestWork" };

impl Api {
    pub fn at<'a>(self, namespace: &'a str, name: &'a str) -> Address<'a> {
        Address { api_version: self.api_version, plural: self.plural, namespace, name }
    }

    pub fn address_of(self, object: &Value) -> Address<'_> {
        self.at(text(&object["metadata"]["namespace"]), text(&object["metadata"]["name"]))
    }
}

pub fn environment_of(object: &Value) -> &str {
    text(&object["metadata"]["labels"][ENVIRONMENT])
}

pub fn is_being_deleted(object: &Value) -> bool {
    !object["metadata"]["deletionTimestamp"].is_null()
}

impl Application {
    /// The digest keeps apart what the stem does not: namespaces, `a-b` + `c` from `a` + `b-c`, and long names.
    /// `component` is empty for a Placement.
    fn name_for(&self, environment: &str, component: &str) -> String {
        let digest = digest64([&*self.namespace, &self.name, environment, component].join("/").as_bytes());
        let stem: String = [&*self.name, environment, component].join("-").chars().take(MAX_STEM).collect();
        format!("{}-{digest:016x}", stem.trim_end_matches('-'))
    }

    fn marks(&self) -> [(&str, &str); 3] {
        [(MANAGED_BY, "kubetables"), (NAMESPACE, &self.namespace), (APPLICATION, &self.name)]
    }

    pub(super) fn selector(&self) -> String {
        self.marks().map(|(key, value)| format!("{key}={value}")).join(",")
    }

    /// Someone's copy of one of its objects has the labels, but not the name.
    pub(super) fn owns(&self, object: &Value) -> bool {
        let (name, labels) = (text(&object["metadata"]["name"]), &object["metadata"]["labels"]);
        self.marks().iter().all(|(key, value)| labels[key] == *value)
            && name == self.name_for(environment_of(object), text(&labels[COMPONENT]))
    }

    fn object(&self, api: Api, namespace: &str, environment: &str, component: &str, spec: Value) -> Value {
        let labels = self.marks().into_iter().chain([(ENVIRONMENT, environment), (COMPONENT, component)]);
        let labels: Value = labels.filter(|(_, value)| !value.is_empty()).collect();
        let metadata = json!({"name": self.name_for(environment, component), "namespace": namespace, "labels": labels});
        json!({"apiVersion": api.api_version, "kind": api.kind, "metadata": metadata, "spec": spec})
    }

    pub(super) fn placement(&self, environment: &str, labels: &BTreeMap<String, String>, count: usize) -> Value {
        let predicate = json!({"requiredClusterSelector": {"labelSelector": {"matchLabels": labels}}});
        let spec = json!({"numberOfClusters": count, "predicates": [predicate]});
        self.object(PLACEMENTS, &self.namespace, environment, "", spec)
    }

    /// `served` tells which kinds are outside namespaces.
    pub(super) fn work(
        &self,
        environment: &Environment,
        cluster: &str,
        component: &Component,
        served: &[Resource],
    ) -> Value {
        let mut manifests = component.manifests.clone();
        for manifest in &mut manifests {
            let Ok([group, kind, "", _]) = identity(manifest) else { continue };
            if !served.iter().any(|own| !own.namespaced && own.group == group && own.kind == kind) {
                manifest["metadata"]["namespace"] = environment.namespace.as_str().into();
            }
        }
        self.object(WORKS, cluster, &environment.name, &component.name, json!({"workload": {"manifests": manifests}}))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn names_are_distinct_and_fit_a_label() {
        let (long, longer) = ("a".repeat(62), "a".repeat(63));
        let words = ["a", "b-c", "a-b", "c", &long, &longer];
        let mut names = HashSet::new();
        for at in 0..words.len().pow(4) {
            let [namespace, name, environment, component] =
                [0, 1, 2, 3].map(|place| words[at / words.len().pow(place) % words.len()]);
            let application = Application { name: name.into(), namespace: namespace.into(), environments: Vec::new() };
            let name = application.name_for(environment, component);
            assert!(name.len() <= 63 && names.insert(name.clone()), "{name}");
        }
    }
}
