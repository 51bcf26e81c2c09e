//! The tables by which workers on Postgres share out the clusters. Neither has a cluster's id, so neither is
//! distributed, and no long transaction of a cluster locks them.

use crate::db::Shape;
use crate::db::Storage::{Int, Text};

/// `seen_at` is by the database's clock. `offers` maps each cluster that the worker would follow to its ability.
pub fn workers() -> Shape {
    Shape::new("kt_workers", &["id"], &[("id", Int), ("host", Text), ("pid", Int), ("seen_at", Int), ("offers", Text)])
}

/// A lease lasts as long as its worker's row.
pub fn leases() -> Shape {
    Shape::new("kt_leases", &["cluster"], &[("cluster", Text), ("worker", Int)])
}
