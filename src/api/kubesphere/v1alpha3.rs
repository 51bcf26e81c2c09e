//! The parameters of v1alpha3 lists, where each filter is a parameter of its own.

use super::list::Window;
use super::terms::{self, DISPLAY_NAME, LAST_SCHEDULED_AT, NOTHING, STATUS, UPDATED_AT, contains, one_of, text};
use crate::api::openapi::Parameter;
use crate::query::{Field, Filter, Invalid, ListQuery, Params, Relation, selector};

/// Each filter, and what it asks for.
const FILTERS: [(&str, &str); 18] = [
    ("name", "Text that the name contains"),
    ("alias", "Text that the display name contains"),
    ("nameAndAlias", "Text that either contains"),
    ("names", "Exact names, joined by commas"),
    ("uid", "The object's uid"),
    ("namespace", "The object's namespace"),
    ("ownerReference", "The uid of any of its owners"),
    ("ownerKind", "The kind of any of its owners"),
    ("label", "A selector over labels"),
    ("annotation", "A selector over annotations"),
    ("labelSelector", "A selector over labels, refused if it is not valid"),
    ("status", "Statuses, joined by `|`"),
    ("phase", "A pod's phase"),
    ("nodeName", "A pod's node; empty for pods that have none"),
    ("pvcName", "A claim that the pod uses"),
    ("serviceName", "A service that selects the pod"),
    ("podIP", "Text that the pod's address contains"),
    ("storageClassName", "The class of a claim or a volume"),
];

pub fn parameters() -> Vec<Parameter> {
    let others = [
        ("sortBy", "`creationTimestamp` by default, `name`, `updateTime`, `status` or `lastScheduleTime`"),
        ("ascending", "`true` for ascending"),
        ("limit", "The most items in a page; -1, the default, means all"),
        ("page", "A page's number, from 1"),
    ];
    FILTERS.into_iter().chain(others).map(|(name, help)| Parameter::text(name, help)).collect()
}

pub fn parse(query: &mut ListQuery, params: &mut Params) -> Result<Window, Invalid> {
    let table = query.kind.layout.table.name;
    let mut filters = Vec::new();
    for (key, _) in FILTERS {
        let Some(value) = params.last(key) else { continue };
        match (table, key) {
            ("pods", "serviceName") => query.relations.push(Relation::Service(value)),
            (_, "labelSelector") => {
                filters.push(selector::parse(&value, Field::Label).map_err(|cause| Invalid::new(key, cause))?);
            }
            _ => filters.push(filter(table, key, &value)),
        }
    }

    let ascending = terms::is_true(params.last("ascending"));
    let fields = match (table, params.last("sortBy").unwrap_or_default().as_str()) {
        (_, "name") => vec![Field::NAME],
        ("deployments" | "jobs", "updateTime" | "lastUpdateTimestamp") => vec![UPDATED_AT, Field::NAME],
        ("jobs", "status") => vec![STATUS, Field::NAME],
        ("cronjobs", "lastScheduleTime") => vec![LAST_SCHEDULED_AT, Field::NAME],
        // Within one namespace this is the same order, and an index has it.
        _ if !query.selection.namespaces.is_empty() => vec![Field::CREATED_AT],
        _ => vec![Field::CREATED_AT, Field::NAME],
    };
    query.missing_first = ascending && fields.contains(&LAST_SCHEDULED_AT);
    query.sort = terms::order(fields, !ascending);

    let [limit, page] = ["limit", "page"].map(|name| params.last(name)?.parse::<i64>().ok());
    // Any other parameter is a filter that no object passes.
    if !params.is_empty() {
        filters.push(NOTHING);
    }
    query.filter = Filter::All(filters);
    Window::new(limit.unwrap_or(-1), page.unwrap_or(1), "limit")
}

fn filter(table: &str, key: &str, value: &str) -> Filter {
    match (table, key) {
        (_, "name") => contains([Field::NAME], value),
        (_, "alias") => contains([DISPLAY_NAME], value),
        (_, "nameAndAlias") => contains([Field::NAME, DISPLAY_NAME], value),
        (_, "names") => one_of(Field::NAME, value.split(',')),
        (_, "uid") => one_of(text("uid"), [value]),
        (_, "namespace") => one_of(Field::NAMESPACE, [value]),
        (_, "ownerReference") => terms::owned_by_uid(value),
        (_, "ownerKind") => terms::owned_by(value, None),
        (_, "label") => selector::parse(value, Field::Label).unwrap_or(NOTHING),
        (_, "annotation") => selector::parse(value, Field::Annotation).unwrap_or(NOTHING),
        ("pods", "status") => Filter::Any(value.split('|').map(pod_status).collect()),
        ("pods", "phase") => one_of(text("phase"), [value]),
        ("pods", "nodeName") => terms::on_node(value),
        ("pods", "pvcName") => terms::uses_claim(value),
        ("pods", "podIP") => contains([text("ip")], value),
        ("deployments", "status") => one_of(text("pods_status"), value.split('|')),
        ("statefulsets" | "daemonsets" | "jobs" | "cronjobs" | "nodes" | "namespaces", "status") => {
            one_of(STATUS, value.split('|'))
        }
        ("persistentvolumeclaims" | "persistentvolumes", "status") => one_of(STATUS, value.to_lowercase().split('|')),
        ("persistentvolumeclaims" | "persistentvolumes", "storageClassName") => {
            Filter::equals(text("storage_class"), value)
        }
        _ => NOTHING,
    }
}

/// KubeSphere sorts the statuses that kubectl shows into four.
fn pod_status(word: &str) -> Filter {
    match word {
        "Running" => one_of(STATUS, ["Running"]),
        "Completed" => one_of(STATUS, ["Completed", "Succeeded"]),
        "Error" => Filter::Any(vec![one_of(STATUS, ["Failed", "Error"]), contains([STATUS], "OutOf")]),
        "Waiting" => !Filter::Any(["Running", "Completed", "Error"].map(pod_status).into()),
        _ => NOTHING,
    }
}
