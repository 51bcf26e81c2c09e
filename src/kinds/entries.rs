//! The columns that config maps and secrets have in common. None reads a value.

use std::collections::BTreeSet;

use super::{Column, Layout};
use crate::model::Type::{Bool, Int, List};
use crate::model::Value;

/// `maps` are the fields that hold the entries.
pub fn columns(layout: Layout, maps: [&'static str; 2]) -> Layout {
    layout
        .group(
            [
                Column::new("key_count", Int, "How many entries it has").brief(),
                Column::new("keys", List, "The names of its entries").wide(),
            ],
            move |object| {
                let entries = maps.iter().flat_map(|map| object[map].fields());
                let keys: BTreeSet<_> = entries.map(|(key, _)| key).collect();
                Ok([keys.len().into(), Value::list(keys)])
            },
        )
        .field_or(Column::new("immutable", Bool, "Whether its entries can no longer change"), "immutable", false)
}
