//! The columns of roles and bindings, which are the same in a namespace and across a cluster.

use super::fields::{creator, distinct, filled};
use super::{Column, Layout};
use crate::model::Type::{Int, Json as JsonType, List, Text};
use crate::model::{Json, Value};

pub fn role_columns(layout: Layout) -> Layout {
    layout
        .computed(Column::new("rule_count", Int, "How many rules it has").brief(), |role| {
            role["rules"].items().len().into()
        })
        .computed(Column::new("verbs", List, "The verbs that any of its rules allows").wide(), across_rules("verbs"))
        .computed(
            Column::new("resources", List, "The resources that any of its rules names"),
            across_rules("resources"),
        )
        .field(Column::new("rules", JsonType, "Its rules"), "rules")
        .computed(Column::new("creator", Text, "Who its annotations say created it"), creator)
}

pub fn binding_columns(layout: Layout) -> Layout {
    layout
        .field(Column::new("role_kind", Text, "Role or ClusterRole").brief(), "roleRef/kind")
        .field(Column::new("role_name", Text, "The role that it grants").brief(), "roleRef/name")
        .computed(Column::new("users", List, "The users that it grants the role to").wide(), |binding| {
            distinct(subjects(binding, "User").filter_map(|user| user["name"].text()))
        })
        .computed(Column::new("user_groups", List, "The groups that it grants the role to").wide(), |binding| {
            distinct(subjects(binding, "Group").filter_map(|group| group["name"].text()))
        })
        .computed(
            Column::new("service_accounts", List, "The accounts that it grants the role to, each as `namespace/name`")
                .wide(),
            service_accounts,
        )
}

fn across_rules(key: &'static str) -> impl Fn(&Json) -> Value {
    move |role| distinct(role["rules"].items().iter().flat_map(|rule| rule[key].items()).filter_map(Json::text))
}

fn subjects<'j, 'a>(binding: &'j Json<'a>, kind: &str) -> impl Iterator<Item = &'j Json<'a>> {
    binding["subjects"].items().iter().filter(move |subject| subject["kind"] == kind)
}

/// An account that names no namespace is in the binding's.
fn service_accounts(binding: &Json) -> Value {
    distinct(subjects(binding, "ServiceAccount").filter_map(|account| {
        let namespace = filled(&account["namespace"]).or(binding["metadata"]["namespace"].text())?;
        Some(format!("{namespace}/{}", account["name"].text()?))
    }))
}
