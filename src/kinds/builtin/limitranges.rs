//! Limit ranges, with the defaults that they give to containers.

use crate::kinds::column::{Malformed, convert};
use crate::kinds::fields::distinct;
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Bytes, Json as JsonType, List, Millis};
use crate::model::{Json, Value};

pub fn kind() -> Kind {
    Declaration {
        api_version: "v1",
        kind: "LimitRange",
        plural: "limitranges",
        short_names: &["limits"],
        namespaced: true,
        help: "Limit ranges, with the defaults that they give to containers",
    }
    .with(|layout| {
        layout
            .computed(
                Column::new("types", List, "What it constrains: Container, Pod or PersistentVolumeClaim").brief(),
                |range| distinct(range["spec"]["limits"].items().iter().filter_map(|limit| limit["type"].text())),
            )
            .group(
                [
                    Column::new("default_cpu_request_millis", Millis, "The CPU request of a container that sets none")
                        .wide(),
                    Column::new(
                        "default_memory_request_bytes",
                        Bytes,
                        "The memory request of a container that sets none",
                    )
                    .wide(),
                ],
                |range| defaults(range, "defaultRequest"),
            )
            .group(
                [
                    Column::new("default_cpu_limit_millis", Millis, "The CPU limit of a container that sets none")
                        .wide(),
                    Column::new("default_memory_limit_bytes", Bytes, "The memory limit of a container that sets none")
                        .wide(),
                ],
                |range| defaults(range, "default"),
            )
            .field(Column::new("limits", JsonType, "All its minimums, maximums and defaults"), "spec/limits")
    })
}

/// Of several entries for containers, the last to name a resource decides it.
fn defaults(range: &Json, key: &str) -> Result<[Value; 2], Malformed> {
    let entries = range["spec"]["limits"].items();
    let default = |resource, ty| {
        let mut own = entries.iter().rev().filter(|entry| entry["type"] == "Container");
        convert(own.find_map(|entry| entry[key].get(resource)).unwrap_or(&Json::Null), ty)
    };
    Ok([default("cpu", Millis)?, default("memory", Bytes)?])
}
