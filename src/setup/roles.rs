//! The three roles, and who is bound to them.

use serde_json::{Value, json};

pub const ADMIN: &str = "admin";
pub const VIEWER: &str = "viewer";
const RBAC_GROUP: &str = "rbac.authorization.k8s.io";

const READ: &[&str] = &["get", "list", "watch"];
/// Named one by one, since `*` would include `impersonate`.
const EDIT: &[&str] = &["get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"];

/// Groups in which a viewer reads everything, and an operator edits everything.
const WORKLOAD_GROUPS: &[&str] = &["apps", "autoscaling", "batch", "networking.k8s.io", "policy"];
/// The same, for resources of the core group.
const WORKLOAD_RESOURCES: &[&str] = &[
    "configmaps",
    "persistentvolumeclaims",
    "pods",
    "replicationcontrollers",
    "replicationcontrollers/scale",
    "serviceaccounts",
    "services",
];
/// Both only read these. Writing endpoints would let one reach into other namespaces.
const OBSERVED: &[&str] = &["endpoints", "events", "limitranges", "namespaces", "pods/log", "resourcequotas"];
/// A viewer gets none of these: even `get` on them reads Secrets or runs commands.
const SENSITIVE: &[&str] = &[
    "pods/attach",
    "pods/ephemeralcontainers",
    "pods/eviction",
    "pods/exec",
    "pods/portforward",
    "pods/proxy",
    "pods/resize",
    "secrets",
    "services/proxy",
];

fn rule(groups: &[&str], resources: &[&str], verbs: &[&str]) -> Value {
    json!({"apiGroups": groups, "resources": resources, "verbs": verbs})
}

/// Each role's name and content.
pub fn all() -> [(&'static str, Value); 3] {
    let workloads = |verbs| {
        vec![
            rule(WORKLOAD_GROUPS, &["*"], verbs),
            rule(&[""], WORKLOAD_RESOURCES, verbs),
            rule(&[""], OBSERVED, READ),
            rule(&["discovery.k8s.io", "events.k8s.io", "metrics.k8s.io"], &["*"], READ),
        ]
    };
    let operator = [workloads(EDIT), vec![rule(&[""], SENSITIVE, EDIT)]].concat();
    [(ADMIN, vec![rule(&["*"], &["*"], &["*"])]), ("operator", operator), (VIEWER, workloads(READ))]
        .map(|(name, rules)| (name, json!({"rules": rules})))
}

/// The content of a binding. `subjects` is null for none.
pub fn binding(role: &str, subjects: &Value) -> Value {
    json!({"roleRef": {"apiGroup": RBAC_GROUP, "kind": "Role", "name": role}, "subjects": subjects})
}

/// The name and content of the creator's binding. Names such as `system:anonymous` stand for more than one caller.
pub fn creator_binding(creator: &str) -> Option<(String, Value)> {
    let subjects = json!([{"apiGroup": RBAC_GROUP, "kind": "User", "name": creator}]);
    (!creator.starts_with("system:") || creator.starts_with("system:serviceaccount:"))
        .then(|| (format!("{}-{ADMIN}", creator.replace(['/', '%'], "-")), binding(ADMIN, &subjects)))
}

/// The ClusterRoleBinding whose subjects hold a role in each namespace of a workspace.
pub fn members_of(workspace: &str, role: &str) -> String {
    format!("system:{workspace}:workspace-{role}")
}

/// The workspace that a ClusterRoleBinding of this name is about.
pub fn workspace_of(binding: &str) -> Option<&str> {
    Some(binding.strip_prefix("system:")?.split_once(":workspace-")?.0)
}
