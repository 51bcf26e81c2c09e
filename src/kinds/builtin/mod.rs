//! The kinds that have tables of their own.

mod containers;
mod jobs;
mod namespaces;
mod pods;
mod replicasets;

use std::sync::LazyLock;

use super::Kind;

pub fn all() -> &'static [Kind] {
    static ALL: LazyLock<Vec<Kind>> =
        LazyLock::new(|| vec![namespaces::kind(), pods::kind(), replicasets::kind(), jobs::kind()]);
    &ALL
}
