//! KubeEdge's edge applications, with a row for each of their targets.

use std::collections::HashSet;

use super::edge_application_resources::{self, Progress};
use crate::kinds::column::convert;
use crate::kinds::fields::{distinct, filled};
use crate::kinds::{Column, Declaration, Kind, Part};
use crate::model::Type::{Int, Json as JsonType, List, Text};
use crate::model::{Json, Value};

pub fn kind() -> Kind {
    Declaration {
        api_version: "apps.kubeedge.io/v1alpha1",
        kind: "EdgeApplication",
        plural: "edgeapplications",
        short_names: &["eapp"],
        namespaced: true,
        help: "KubeEdge's edge applications",
    }
    .optional(|layout| {
        layout
            .group(
                [
                    Column::new("status", Text, "`invalid`, `uninitialized`, `processing` or `available`").brief(),
                    Column::new("available", Int, "How many of its manifests are available").brief(),
                    Column::new("manifests", Int, "How many manifests it holds").brief(),
                    Column::new("errors", Int, "How many of those have an error").wide(),
                ],
                |application| Ok(summary(application)),
            )
            .computed(Column::new("node_groups", List, "The node groups that it targets").brief(), |application| {
                let groups = application["spec"]["workloadScope"]["targetNodeGroups"].items();
                distinct(groups.iter().filter_map(|group| filled(&group["name"])))
            })
            .part(edge_application_resources::part())
            .part(targets())
    })
}

fn summary(application: &Json) -> [Value; 4] {
    let manifests = edge_application_resources::manifests(application);
    let having = |progress| manifests.iter().filter(|manifest| manifest.progress == progress).count();
    let errors = manifests.iter().filter(|manifest| manifest.error.is_some()).count();
    let status = match manifests.len() {
        _ if errors > 0 => "invalid",
        all if having(Progress::Uninitialized) == all => Progress::Uninitialized.name(),
        all if having(Progress::Available) == all => Progress::Available.name(),
        _ => Progress::Processing.name(),
    };
    [status.into(), having(Progress::Available).into(), manifests.len().into(), errors.into()]
}

fn targets() -> Part {
    Part::new(
        "edge_application_targets",
        "The targets of each edge application: node groups, then label selectors",
        Column::new("application", Text, "The edge application's name").brief(),
        [
            Column::new("node_group", Text, "The node group; null for a target by labels").brief(),
            Column::new("selector", JsonType, "The label selector; null for a node group"),
            Column::new("replicas", Int, "The replicas that it gives each Deployment, if it overrides them").brief(),
            Column::new("overriders", JsonType, "All its overriders, after redaction"),
            Column::new("error", Text, "What is wrong with it").brief(),
        ],
        |application| {
            let (scope, mut seen) = (&application["spec"]["workloadScope"], HashSet::new());
            let all = scope["targetNodeGroups"].items().iter().chain(scope["targetNodeLabels"].items());
            all.map(|target| {
                let (group, selector) = (filled(&target["name"]), &target["labelSelector"]);
                let error = match group {
                    None if selector.is_null() => Some("it has neither a node group nor a label selector"),
                    _ if !seen.insert((group, selector.to_string())) => Some("it repeats an earlier target"),
                    _ => None,
                };
                let [selector, overriders] =
                    [selector, &target["overriders"]].map(|field| convert(field, JsonType).unwrap_or_default());
                [group.into(), selector, target["overriders"]["replicas"].int().into(), overriders, error.into()]
            })
            .collect()
        },
    )
}
