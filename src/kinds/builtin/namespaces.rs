//! Namespaces, with the workspace and creator that KubeSphere records.

use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::Text;

pub fn kind() -> Kind {
    Declaration {
        api_version: "v1",
        kind: "Namespace",
        plural: "namespaces",
        short_names: &["ns"],
        namespaced: false,
        help: "Namespaces",
    }
    .with(|layout| {
        layout
            .field(Column::new("phase", Text, "Active or Terminating").brief(), "status/phase")
            .computed(
                Column::new("workspace", Text, "Its `kubesphere.io/workspace` label").brief(),
                |namespace| {
                    namespace["metadata"]["labels"]["kubesphere.io/workspace"].text().into()
                },
            )
            .computed(
                Column::new("creator", Text, "Who its annotations say created it").wide(),
                |namespace| {
                    let annotations = &namespace["metadata"]["annotations"];
                    annotations["kubesphere.io/creator"]
                        .text()
                        .or(annotations["creator"].text())
                        .into()
                },
            )
    })
}
