//! Tests against real servers. Run them with `scripts/test`.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod admin;
mod applications;
mod backup;
mod citus;
mod cli;
mod connections;
mod crash;
mod custom;
mod dashboard;
mod demo;
mod docs;
mod edge;
mod faults;
mod fleet;
mod history;
mod http_api;
mod import;
mod kubesphere;
mod limits;
mod openapi;
mod operations;
mod placement;
mod relations;
mod replay;
mod replicas;
mod reports;
mod secrets;
mod setup;
mod sql;
mod stores;
mod support;
mod sync;
mod tenants;
mod watch;
mod writes;
