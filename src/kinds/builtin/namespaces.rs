//! Namespaces, with the workspace and creator that KubeSphere records.

use crate::kinds::common::indexed_text;
use crate::kinds::fields::creator;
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
            .computed(Column::new("status", Text, "Active or Terminating").brief(), |namespace| {
                indexed_text(namespace["status"]["phase"].text())
            })
            .field(Column::new("phase", Text, "The same, under the name that Kubernetes gives it"), "status/phase")
            .computed(Column::new("workspace", Text, "Its `kubesphere.io/workspace` label").brief(), |namespace| {
                namespace["metadata"]["labels"]["kubesphere.io/workspace"].text().into()
            })
            .computed(Column::new("creator", Text, "Who its annotations say created it").wide(), creator)
    })
}
