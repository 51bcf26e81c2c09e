//! Kubernetes clusters as SQL tables, with history.
//!
//! A worker watches clusters, logs every change, and projects the objects into SQLite or Postgres tables. The
//! `kubetables` binary is a thin layer over this library.
//!
//! | To | Start at |
//! |---|---|
//! | open a store that `kubetables sync` fills | [`store::Store::open`] |
//! | list objects, now or at a past time | [`query::ListQuery`], [`store::read::Snapshot::list`] |
//! | react to each change | [`store::Store::follow`] |
//! | run SQL | [`store::Store::sql`] |
//! | serve the HTTP interface from your own program | [`api::router`] |
//! | sync clusters from your own program | [`sync`] |
//!
//! The side that writes (`cluster`, `redact`, `sync`) and the side that reads (`query`, `api`) meet only in `store`.
//! Only `cli` wires them together.
//!
//! # Example
//!
//! This is `examples/list_pods.rs`.
//!
//! ````no_run
#![doc = include_str!("../examples/list_pods.rs")]
//! ````

pub mod api;
pub mod applications;
pub mod cli;
pub mod cluster;
pub mod config;
mod db;
pub mod demo;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzz;
mod https;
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
pub mod tenants;
pub mod web;
