//! The kinds that have tables of their own.

mod clusterrolebindings;
mod clusterroles;
mod configmaps;
mod containers;
mod cronjobs;
mod daemonsets;
mod deployments;
mod edge_application_resources;
mod edgeapplications;
mod events;
mod horizontalpodautoscalers;
mod ingresses;
mod jobs;
mod limitranges;
mod managedclusters;
mod manifestworks;
mod namespaces;
mod nodegroups;
mod nodes;
mod persistentvolumeclaims;
mod persistentvolumes;
mod placementdecisions;
mod placements;
mod poddisruptionbudgets;
mod pods;
mod quota_limits;
mod replicasets;
mod resourcequotas;
mod rolebindings;
mod roles;
mod secrets;
mod serviceaccounts;
mod services;
mod statefulsets;
mod storageclasses;

use std::sync::LazyLock;

use super::Kind;

pub fn all() -> &'static [Kind] {
    static ALL: LazyLock<Vec<Kind>> = LazyLock::new(|| {
        vec![
            namespaces::kind(),
            nodes::kind(),
            pods::kind(),
            deployments::kind(),
            replicasets::kind(),
            statefulsets::kind(),
            daemonsets::kind(),
            jobs::kind(),
            cronjobs::kind(),
            services::kind(),
            ingresses::kind(),
            persistentvolumes::kind(),
            persistentvolumeclaims::kind(),
            storageclasses::kind(),
            resourcequotas::kind(),
            limitranges::kind(),
            roles::kind(),
            clusterroles::kind(),
            rolebindings::kind(),
            clusterrolebindings::kind(),
            serviceaccounts::kind(),
            configmaps::kind(),
            secrets::kind(),
            horizontalpodautoscalers::kind(),
            poddisruptionbudgets::kind(),
            events::kind(),
            edgeapplications::kind(),
            nodegroups::kind(),
            managedclusters::kind(),
            placements::kind(),
            placementdecisions::kind(),
            manifestworks::kind(),
        ]
    });
    &ALL
}

/// The store treats pods specially, since it fills in their top owner.
pub fn pods() -> &'static Kind {
    static PODS: LazyLock<Kind> = LazyLock::new(pods::kind);
    &PODS
}
