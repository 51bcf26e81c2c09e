//! The tables and views of reactors, which follow the log and act on it. `rebuild` leaves them alone.

use super::View;
use crate::db::{Shape, Storage};
use crate::model::Type::{Instant, Int, Text};

/// Joins a row `t` of either table to the reactor `r` that the cluster's latest worker, `c`, has opened.
pub const LATEST_REACTOR: &str =
    "JOIN kt_reactors r ON r.reactor = t.reactor AND r.cluster_id = t.cluster_id AND r.epoch = c.epoch";

pub fn reactors() -> Shape {
    use Storage::{Int, Text};
    let columns = [("reactor", Text), ("cluster_id", Int), ("epoch", Int), ("position", Text), ("error", Text)];
    Shape::new("kt_reactors", &["reactor", "cluster_id"], &columns)
}

pub fn reactor_tasks() -> Shape {
    use Storage::{Int, Text};
    let columns = [
        ("reactor", Text),
        ("cluster_id", Int),
        ("subject", Text),
        ("ordinal", Int),
        ("task", Text),
        ("uid", Text),
        ("detail", Text),
        ("attempts", Int),
        ("error", Text),
        ("done_at", Int),
    ];
    Shape::new("kt_reactor_tasks", &["reactor", "cluster_id", "subject", "ordinal"], &columns)
}

pub(super) fn views() -> [View; 2] {
    let state = "CASE WHEN t.error IS NOT NULL THEN 'failed' WHEN t.done_at IS NULL THEN 'pending' ELSE 'done' END";
    [
        View::by_cluster("reactors", "The reactors of each cluster's latest worker", "kt_reactors", LATEST_REACTOR)
            .plain("reactor", Text, "Such as `namespace_setup`")
            .plain("position", Text, "Where it goes on reading the log")
            .plain("error", Text, "What keeps it from following the cluster"),
        View::by_cluster("reactor_tasks", "What those reactors have done, or owe", "kt_reactor_tasks", LATEST_REACTOR)
            .plain("reactor", Text, "Such as `namespace_setup`")
            .plain("subject", Text, "What the task is about, such as a namespace's name")
            .plain("uid", Text, "The subject's uid")
            .plain("task", Text, "Such as `objects` or `namespace.created`")
            .computed("state", Text, state, "`pending`, `done`, or `failed` and due for another attempt")
            .plain("attempts", Int, "How many times in a row it has failed")
            .plain("error", Text, "Why the last attempt failed")
            .plain("done_at", Instant, "When it last succeeded"),
    ]
}
