//! Kubernetes clusters as SQL tables, with history.
//!
//! The side that writes (`cluster`, `redact`, `sync`) and the side that reads (`query`, `api`) meet only in `store`.

pub mod cluster;
pub mod kinds;
pub mod model;
pub mod redact;
