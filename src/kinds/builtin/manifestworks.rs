//! Open Cluster Management's manifest works: objects to be applied to one managed cluster.

use crate::kinds::fields::{condition, filled};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Int, List, Text};
use crate::model::{Json, Value};

/// The first of these that a work reports decides its status.
const STATUSES: [(&str, &str, &str); 4] = [
    ("Applied", "False", "failed"),
    ("Degraded", "True", "degraded"),
    ("Available", "True", "available"),
    ("Applied", "True", "applied"),
];

pub fn kind() -> Kind {
    Declaration {
        api_version: "work.open-cluster-management.io/v1",
        kind: "ManifestWork",
        plural: "manifestworks",
        short_names: &[],
        namespaced: true,
        help: "Objects to be applied to the managed cluster that the namespace is named after",
    }
    .optional(|layout| {
        layout
            .group(
                [
                    Column::new("status", Text, "`pending`, `applied`, `available`, `degraded` or `failed`").brief(),
                    Column::new("reason", Text, "The agent's reason for that").wide(),
                ],
                |work| Ok(status(work)),
            )
            .group(
                [
                    Column::new("manifests", Int, "How many manifests it holds").brief(),
                    Column::new("resources", List, "Each of them in order, as `Kind/name`").wide(),
                ],
                |work| {
                    let manifests = work["spec"]["workload"]["manifests"].items();
                    let names = manifests.iter().map(|manifest| {
                        [&manifest["kind"], &manifest["metadata"]["name"]]
                            .map(|own| filled(own).unwrap_or("?"))
                            .join("/")
                    });
                    Ok([manifests.len().into(), Value::list(names)])
                },
            )
    })
}

/// A condition about an earlier version of the spec does not count.
fn status(work: &Json) -> [Value; 2] {
    let reported = STATUSES.into_iter().find_map(|(ty, status, word)| {
        let condition = condition(work, ty);
        let generations = condition["observedGeneration"].int().zip(work["metadata"]["generation"].int());
        let is_current = generations.is_none_or(|(observed, current)| observed >= current);
        (condition["status"] == status && is_current).then(|| [Some(word), filled(&condition["reason"])])
    });
    reported.unwrap_or([Some("pending"), None]).map(Value::from)
}
