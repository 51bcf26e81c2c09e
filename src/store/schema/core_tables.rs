//! The tables that do not depend on any kind. Times are milliseconds since 1970.

use crate::db::Storage::{Blob, Document, Int, Text};
use crate::db::{Dialect, Shape};

pub fn store() -> Shape {
    Shape::new("kt_store", &["generation"], &[("generation", Int), ("last_cluster_id", Int)])
}

pub fn tokens() -> Shape {
    let own = [("name", Text), ("digest", Text), ("created_at", Int), ("expires_at", Int)];
    // Each is a JSON list of names, and empty for all.
    let limits = [("clusters", Text), ("namespaces", Text)];
    Shape::new("kt_tokens", &["name"], &[&own[..], &limits].concat())
}

pub fn clusters() -> Shape {
    let columns = [
        ("id", Int),
        ("name", Text),
        ("labels", Text),
        ("identity", Text),
        ("source", Text),
        // The sequence number and the time of the log's last entry.
        ("head", Int),
        ("observed_at", Int),
        // History before this time has been dropped.
        ("horizon_at", Int),
        // Entries up to this sequence number may be gone.
        ("horizon_seq", Int),
        // The entries after the horizon and up to this one come to about `history_bytes`. Null until retention runs.
        ("measured_seq", Int),
        ("history_bytes", Int),
        // Usage before this time is in `kt_sealed_usage`.
        ("sealed_at", Int),
        // Raised by each writer that claims the cluster, which fences off the one before.
        ("epoch", Int),
        // The host and process of that writer, if it is a worker.
        ("worker", Text),
        // Null once the writer has left.
        ("heartbeat_at", Int),
        // Raised whenever tables change other than by a log entry.
        ("revision", Int),
    ];
    Shape::new("kt_clusters", &["id"], &columns).unique(&["name"])
}

pub fn streams() -> Shape {
    let columns = [
        ("resource", Text),
        ("cluster_id", Int),
        ("namespace", Text),
        ("state", Text),
        ("error", Text),
        ("position", Text),
        // The version of the redaction rules with which the stream was last listed; empty if that was in a cluster
        // that has been replaced since.
        ("rules", Text),
        ("first_synced_at", Int),
        ("synced_at", Int),
        // Why the next complete list or audit leaves a gap.
        ("gap_reason", Text),
        ("audited_at", Int),
        ("drift", Int),
    ];
    Shape::new("kt_streams", &["resource", "cluster_id", "namespace"], &columns)
}

/// Each cluster's definition of a resource that has no declaration, or has columns beyond it, as JSON.
pub fn resources() -> Shape {
    Shape::new(
        "kt_resources",
        &["resource", "cluster_id"],
        &[("resource", Text), ("cluster_id", Int), ("definition", Text)],
    )
}

/// The view that was generated for each resource, and a digest of what it and its history's view select.
pub fn generated_views() -> Shape {
    Shape::new("kt_views", &["name"], &[("name", Text), ("resource", Text), ("digest", Int)])
}

/// The stored objects that a list in progress has met. When it finishes, the others are gone.
pub fn seen() -> Shape {
    Shape::new("kt_seen", &["id", "cluster_id"], &[("id", Int), ("cluster_id", Int), ("stream", Text)])
}

pub fn log() -> Shape {
    let columns = [
        ("id", Int),
        ("cluster_id", Int),
        ("observed_at", Int),
        ("object_id", Int),
        ("depth", Int),
        ("body_bytes", Int),
        ("op", Text),
        ("resource", Text),
        ("namespace", Text),
        ("name", Text),
        ("uid", Text),
        ("resource_version", Text),
        ("manager", Text),
        ("diff", Document),
        ("body", Blob),
    ];
    Shape::new("kt_log", &["id", "cluster_id"], &columns)
        .partial_index(&["object_id", "id"], "op <> 'added'")
        .partial_index(&["resource", "name"], "op = 'deleted'")
}

pub fn objects() -> Shape {
    let columns = [
        ("id", Int),
        ("cluster_id", Int),
        ("depth", Int),
        // Of the body. The next log entry is packed against the body, so it must not be one that was edited by hand.
        ("checksum", Int),
        ("resource", Text),
        ("namespace", Text),
        ("name", Text),
        ("uid", Text),
        ("resource_version", Text),
        ("problem", Text),
        ("body", Document),
    ];
    Shape::new("kt_objects", &["id", "cluster_id"], &columns)
        .unique(&["resource", "namespace", "name", "cluster_id"])
        .partial_index(&["problem"], "problem IS NOT NULL")
}

/// A source of the objects, called `o`, whose resource, namespace and name are in the JSON array `$1`, in cluster `$2`.
pub fn objects_by_key(dialect: Dialect) -> String {
    let key =
        "o.resource = k.value ->> 0 AND o.namespace = k.value ->> 1 AND o.name = k.value ->> 2 AND o.cluster_id = $2";
    format!("{} {}", dialect.json_elements("$1", "k"), dialect.look_up("kt_objects", "o", key))
}

/// The last entry that touched each resource in each namespace and, under the empty namespace, in any.
pub fn versions() -> Shape {
    let columns = [("resource", Text), ("namespace", Text), ("cluster_id", Int), ("seq", Int)];
    Shape::new("kt_versions", &["resource", "namespace", "cluster_id"], &columns)
}

pub fn gaps() -> Shape {
    let columns = [
        ("id", Int),
        ("cluster_id", Int),
        ("resource", Text),
        ("namespace", Text),
        ("from_at", Int),
        ("to_at", Int),
        ("reason", Text),
    ];
    Shape::new("kt_gaps", &["id", "cluster_id"], &columns).index(&["resource", "to_at"])
}
