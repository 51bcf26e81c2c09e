//! The kinds that have tables of their own.

mod namespaces;

use std::sync::LazyLock;

use super::Kind;

pub fn all() -> &'static [Kind] {
    static ALL: LazyLock<Vec<Kind>> = LazyLock::new(|| vec![namespaces::kind()]);
    &ALL
}
