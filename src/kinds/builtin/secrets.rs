//! Secrets, with their type and the names of their entries, but no values.

use crate::kinds::{Column, Declaration, Kind, entries};
use crate::model::Type::Text;

pub fn kind() -> Kind {
    Declaration {
        api_version: "v1",
        kind: "Secret",
        plural: "secrets",
        short_names: &[],
        namespaced: true,
        help: "Secrets, with their type and the names of their entries, but no values",
    }
    .with(|layout| {
        let ty = Column::new("type", Text, "What it holds, such as `kubernetes.io/tls`").brief();
        entries::columns(layout.field_or(ty, "type", "Opaque"), ["data", "stringData"])
    })
}
