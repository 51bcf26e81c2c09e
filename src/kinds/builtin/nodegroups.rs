//! KubeEdge's node groups, with their members.

use std::collections::BTreeMap;

use crate::kinds::fields::{distinct, filled};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Bool, Int, Json as JsonType, List};
use crate::model::{Json, Value};

pub fn kind() -> Kind {
    Declaration {
        api_version: "apps.kubeedge.io/v1alpha1",
        kind: "NodeGroup",
        plural: "nodegroups",
        short_names: &["ng"],
        namespaced: false,
        help: "KubeEdge's node groups, with their members",
    }
    .optional(|layout| {
        layout
            .group(
                [
                    Column::new("ready", Int, "How many of its members are ready").brief(),
                    Column::new("member_count", Int, "How many members it has").brief(),
                    Column::new("members", List, "The nodes that have joined it").brief(),
                    Column::new("unready_members", List, "Those that are not known to be ready").wide(),
                    Column::new("refused", JsonType, "The reason for each selected node that could not join").wide(),
                ],
                |group| Ok(members(group)),
            )
            .field(Column::new("named_nodes", List, "The nodes that it selects by name"), "spec/nodes")
            .field(Column::new("match_labels", JsonType, "The labels that it selects nodes by"), "spec/matchLabels")
            .field_or(
                Column::new("topology_enabled", Bool, "Whether members get its name as their zone"),
                "spec/topologyEnabled",
                false,
            )
    })
}

fn members(group: &Json) -> [Value; 5] {
    let (mut members, mut unready, mut refused) = (Vec::new(), Vec::new(), BTreeMap::new());
    for node in group["status"]["nodeStatuses"].items() {
        let Some(name) = filled(&node["nodeName"]) else { continue };
        if node["selectionStatus"] == "Succeeded" {
            members.push(name);
            unready.extend((node["readyStatus"] != "Ready").then_some(name));
        } else {
            refused.insert(name, node["selectionStatusReason"].text().unwrap_or_default());
        }
    }
    let refused = if refused.is_empty() { Value::Null } else { Value::json(&refused) };
    [(members.len() - unready.len()).into(), members.len().into(), distinct(members), distinct(unready), refused]
}
