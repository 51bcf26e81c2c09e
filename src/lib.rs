//! Kubernetes clusters as SQL tables, with history.
//!
//! The side that writes (`cluster`, `redact`, `sync`) and the side that reads (`query`, `api`) meet only in `store`.
//! Only `cli` wires them together.

pub mod api;
pub mod applications;
pub mod cli;
pub mod cluster;
pub mod config;
mod db;
pub mod demo;
pub mod import;
pub mod kinds;
pub mod metrics;
pub mod model;
pub mod placement;
pub mod query;
pub mod redact;
pub mod render;
pub mod server;
pub mod setup;
pub mod store;
pub mod sync;
pub mod web;
