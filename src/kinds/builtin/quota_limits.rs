//! The part of resource quotas that has a row for each key of `spec.hard`, with what the key and the scopes mean.

use crate::kinds::column::quantity;
use crate::kinds::quota::{BEST_EFFORT, CROSS_NAMESPACE_AFFINITY, TERMINATING};
use crate::kinds::{Column, Part};
use crate::model::Type::{Int, Json as JsonType, Text};
use crate::model::{Json, Value};

const PODS: &str = "pods";
const CLAIMS: &str = "persistentvolumeclaims";
/// No object has this bit. A scope that is not for an object's kind matches none of them.
const NEVER: i64 = 1 << 30;

pub fn part() -> Part {
    Part::new(
        "quota_limits",
        "What each key of each quota limits; `quota_usage` has the figures",
        Column::new("quota", Text, "The quota's name"),
        [
            Column::new("key", Text, "A key of its `spec.hard`"),
            Column::new("measure", Text, "The key's full form, such as `requests.cpu` for `cpu`"),
            Column::new("counts", Text, "The resource whose objects count, such as `pods`; null if it is not known"),
            Column::new("scopes", Text, "The quota's scopes and scope selector; null if it has neither"),
            // As text, since thousandths of an exbibyte are past 64 bits.
            Column::new("hard", Text, "The limit, in thousandths").hidden(),
            Column::new("reported_used", Text, "The cluster's own figure, in thousandths").hidden().unversioned(),
            Column::new("required_scopes", Int, "The bits of `quota_scopes` that an object must have").hidden(),
            Column::new("excluded_scopes", Int, "Those that it must not have").hidden(),
            Column::new("class_tests", JsonType, "Each `[in|out, \",a,b,\"]` that one of its classes must pass")
                .hidden(),
        ],
        rows,
    )
    .index(&["namespace"])
}

fn rows(quota: &Json) -> Vec<[Value; 9]> {
    let scopes = scopes(&quota["spec"]);
    let described: Vec<String> = scopes.iter().map(Scope::describe).collect();
    let described: Value = (!described.is_empty()).then(|| described.join("; ")).into();
    let [of_pods, of_claims, of_others] = [PODS, CLAIMS, ""].map(|counts| tests(&scopes, counts));
    let thousandths =
        |field: &Json| quantity(field).ok().flatten().map(|amount| (amount.nanos() / 1_000_000).to_string());
    let row = |key: &str, hard: &Json| {
        let (measure, counts) = meaning(key);
        let [required, excluded, classes] = match counts {
            Some(PODS) => of_pods.clone(),
            Some(CLAIMS) => of_claims.clone(),
            _ => of_others.clone(),
        };
        let (hard, used) = (thousandths(hard).into(), thousandths(&quota["status"]["used"][key]).into());
        [key.into(), measure.into(), counts.into(), described.clone(), hard, used, required, excluded, classes]
    };
    quota["spec"]["hard"].fields().iter().map(|(key, hard)| row(key, hard)).collect()
}

/// A key's full form, and the resource whose objects count towards it.
fn meaning(key: &str) -> (String, Option<&str>) {
    let counts = match key.split_once('/') {
        Some(("count", resource)) => Some(resource),
        Some((class, "requests.storage" | CLAIMS)) if class.ends_with(".storageclass.storage.k8s.io") => Some(CLAIMS),
        Some(_) => (key.starts_with("requests.") && !key.contains("kubernetes.io/")).then_some(PODS),
        None => match key {
            "configmaps" | "secrets" | "services" | "replicationcontrollers" | "resourcequotas" | CLAIMS => {
                return (format!("count/{key}"), Some(key));
            }
            "services.nodeports" | "services.loadbalancers" => Some("services"),
            "requests.storage" => Some(CLAIMS),
            PODS | "limits.cpu" | "limits.memory" | "limits.ephemeral-storage" => Some(PODS),
            _ => match key.strip_prefix("requests.").unwrap_or(key) {
                name if matches!(name, "cpu" | "memory" | "ephemeral-storage") || name.starts_with("hugepages-") => {
                    return (format!("requests.{name}"), Some(PODS));
                }
                _ => None,
            },
        },
    };
    (key.into(), counts)
}

struct Scope<'j> {
    name: &'j str,
    operator: &'j str,
    values: Vec<&'j str>,
}

impl Scope<'_> {
    fn describe(&self) -> String {
        match self.operator {
            "Exists" => self.name.into(),
            operator => format!("{} {operator} {}", self.name, self.values.join(",")).trim_end().into(),
        }
    }

    /// An object with no class has the empty one.
    fn class_test(&self) -> (&'static str, String) {
        (
            if matches!(self.operator, "In" | "DoesNotExist") { "in" } else { "out" },
            format!(",{},", self.values.join(",")),
        )
    }
}

fn scopes<'j>(spec: &'j Json) -> Vec<Scope<'j>> {
    let plain = spec["scopes"].items().iter().filter_map(Json::text);
    let selected = spec["scopeSelector"]["matchExpressions"].items().iter().map(|expression| Scope {
        name: expression["scopeName"].text().unwrap_or_default(),
        operator: expression["operator"].text().unwrap_or_default(),
        values: expression["values"].items().iter().filter_map(Json::text).collect(),
    });
    plain.map(|name| Scope { name, operator: "Exists", values: Vec::new() }).chain(selected).collect()
}

/// The last three columns, for keys that count these objects.
fn tests(scopes: &[Scope], counts: &str) -> [Value; 3] {
    let (mut required, mut excluded, mut classes) = (0, 0, Vec::new());
    for scope in scopes {
        match (counts, scope.name) {
            (PODS, "Terminating") => required |= TERMINATING,
            (PODS, "NotTerminating") => excluded |= TERMINATING,
            (PODS, "BestEffort") => required |= BEST_EFFORT,
            (PODS, "NotBestEffort") => excluded |= BEST_EFFORT,
            (PODS, "CrossNamespacePodAffinity") => required |= CROSS_NAMESPACE_AFFINITY,
            (PODS, "PriorityClass") | (CLAIMS, "VolumeAttributesClass") => classes.push(scope.class_test()),
            _ => required |= NEVER,
        }
    }
    [required.into(), excluded.into(), if classes.is_empty() { Value::Null } else { Value::json(&classes) }]
}
