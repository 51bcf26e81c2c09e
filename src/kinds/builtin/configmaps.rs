//! Config maps, with the names of their entries.

use crate::kinds::{Declaration, Kind, entries};

pub fn kind() -> Kind {
    Declaration {
        api_version: "v1",
        kind: "ConfigMap",
        plural: "configmaps",
        short_names: &["cm"],
        namespaced: true,
        help: "Config maps, with the names of their entries",
    }
    .with(|layout| entries::columns(layout, ["data", "binaryData"]))
}
