//! Tests against real servers. Run them with `scripts/test`.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod relations;
mod reports;
mod support;
mod watch;
