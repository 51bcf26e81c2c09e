//! The views of objects of any kind, of the log, and of sync itself.

use super::View;
use crate::db::Dialect;
use crate::model::Type::{Bool, Instant, Int, Json, Text, Time};
use crate::store::log::{Gap, SEQ_MASK};
use crate::store::read::WORKER_SILENCE_MILLIS;

pub fn all(dialect: Dialect) -> Vec<View> {
    vec![
        clusters(dialect),
        sync_status(dialect),
        sync_gaps(),
        objects(dialect),
        changes(dialect),
        conditions(dialect),
        owners(dialect),
        generated_views(),
    ]
}

fn worker_is_alive(cluster: &str, dialect: Dialect) -> String {
    format!("{cluster}.heartbeat_at > {} - {WORKER_SILENCE_MILLIS}", dialect.now())
}

/// The name of the worker that follows a row of `kt_clusters`; null if none does.
pub fn living_worker(cluster: &str, dialect: Dialect) -> String {
    format!("CASE WHEN {} THEN {cluster}.worker END", worker_is_alive(cluster, dialect))
}

fn flag(condition: &str) -> String {
    format!("CASE WHEN {condition} THEN 1 ELSE 0 END")
}

fn clusters(dialect: Dialect) -> View {
    View::new("clusters", "The clusters in the store", "kt_clusters t")
        .computed("cluster", Text, "t.name", "The cluster's name, as every other view has it")
        .plain("name", Text, "The same name")
        .plain("labels", Json, "The labels given to it in the configuration")
        .plain("identity", Text, "The uid of its `kube-system` namespace, where that can be read")
        .plain("source", Text, "`watch` or `import`")
        .computed("seq", Int, "t.head", "The sequence number of its last log entry")
        .computed("last_change_at", Instant, "NULLIF(t.observed_at, 0)", "When that entry was observed")
        .computed("horizon_at", Instant, "NULLIF(t.horizon_at, 0)", "History before this time has been dropped")
        .plain("history_bytes", Int, "The size of its history as retention counts it; null until that has run")
        .plain("heartbeat_at", Instant, "Its worker's last sign of life; null after a clean stop")
        .computed("worker_alive", Bool, flag(&worker_is_alive("t", dialect)), "Whether a worker follows it now")
        .computed("worker", Text, living_worker("t", dialect), "That worker, as `HOST:PID`")
}

fn sync_status(dialect: Dialect) -> View {
    let current = flag(&format!("t.state = 'live' AND {}", worker_is_alive("c", dialect)));
    View::by_cluster("sync_status", "Each stream: a resource of a cluster, in one namespace or all", "kt_streams", "")
        .plain("resource", Text, "Such as `pods` or `deployments.apps`")
        .optional_namespace("Null for a stream of all namespaces")
        .plain(
            "state",
            Text,
            "As last reported: pending, listing, catching_up, live, forbidden, missing, failed, stopped or imported",
        )
        .plain("error", Text, "Why the last attempt failed")
        .computed("is_current", Bool, current, "Whether it is live and its worker is alive")
        .plain("synced_at", Instant, "Its rows were complete and current at this time")
        .plain("audited_at", Instant, "When it was last compared with a complete list")
        .plain("drift", Int, "How many objects were found to differ with no change to explain it, and were mended")
        .computed("resource_version", Text, "t.position", "Where its watch resumes")
        .computed("heartbeat_at", Instant, "c.heartbeat_at", "Its worker's last sign of life; null after a clean stop")
}

fn sync_gaps() -> View {
    View::by_cluster("sync_gaps", "Periods in which a stream's changes were missed, or seen late", "kt_gaps", "")
        .computed("seq", Int, format!("t.id & {SEQ_MASK}"), "Its place in the cluster's log")
        .plain("resource", Text, "The stream's resource")
        .optional_namespace("Null for a stream of all namespaces")
        .computed("started_at", Instant, "t.from_at", "The stream was last current at this time")
        .computed("ended_at", Instant, "t.to_at", "It was current again at this time")
        .plain(
            "reason",
            Text,
            "`expired`, `rewound`, `relisted`, `drift`, `retired`, `between_imports` or, with nothing lost, `delayed`",
        )
}

fn identified(view: View) -> View {
    view.plain("resource", Text, "Such as `pods` or `deployments.apps`")
        .optional_namespace("Null for an object outside namespaces")
        .plain("name", Text, "The object's name")
        .plain("uid", Text, "The object's uid")
}

fn objects(dialect: Dialect) -> View {
    identified(View::by_cluster("objects", "Every current object, whole", "kt_objects", ""))
        .plain("resource_version", Text, "The cluster's version of it")
        .computed("body", Json, dialect.without_nul("t.body"), "The object, after redaction")
        .plain("problem", Text, "The first column that is null because its field is malformed, and why")
}

fn changes(dialect: Dialect) -> View {
    let view = View::by_cluster(
        "changes",
        "The log: every change, in order",
        "kt_log",
        &format!("\nWHERE t.op <> '{}' AND (t.id & {SEQ_MASK}) > c.horizon_seq", Gap::OP),
    )
    .computed("seq", Int, format!("t.id & {SEQ_MASK}"), "Its place in the cluster's log, which gaps also have")
    .plain("observed_at", Instant, "When the worker saw it; never earlier than the entry before")
    .plain("op", Text, "`added`, `modified` or `deleted`");
    identified(view)
        .plain("resource_version", Text, "The object's version after the change")
        .plain("manager", Text, "The field manager that wrote to the object last")
        .computed("diff", Json, dialect.without_nul("t.diff"), "A list of `{path, old, new}`; null for `added`")
}

fn over_list(name: &str, help: &str, path: &str, dialect: Dialect) -> View {
    identified(View::by_cluster(name, help, "kt_objects", &format!("\n  {}", dialect.join_maps("t.body", path, "e"))))
}

fn conditions(dialect: Dialect) -> View {
    let changed = dialect.parse_time("(e.value ->> 'lastTransitionTime')");
    over_list("conditions", "Each entry of each object's `status.conditions`", "status.conditions", dialect)
        .computed("type", Text, "e.value ->> 'type'", "Such as `Ready`")
        .computed("status", Text, "e.value ->> 'status'", "`True`, `False` or `Unknown`")
        .computed("reason", Text, "e.value ->> 'reason'", "The cause, as one word")
        .computed("message", Text, "e.value ->> 'message'", "The cause, for people")
        .computed("last_transition_at", Time, changed, "When its status last changed")
}

fn owners(dialect: Dialect) -> View {
    let controller = flag("CAST(e.value -> 'controller' AS TEXT) = 'true'");
    over_list("owners", "Each owner reference of each object", "metadata.ownerReferences", dialect)
        .computed("owner_kind", Text, "e.value ->> 'kind'", "The owner's kind")
        .computed("owner_name", Text, "e.value ->> 'name'", "The owner's name")
        .computed("owner_uid", Text, "e.value ->> 'uid'", "The owner's uid")
        .computed("controller", Bool, controller, "Whether this owner controls the object")
}

fn generated_views() -> View {
    View::new("generated_views", "The view of each custom kind, and of each kind with configured columns", "kt_views t")
        .plain("resource", Text, "Such as `widgets.example.com`")
        .plain("name", Text, "The view's name; that of its history ends in `_history`")
}
