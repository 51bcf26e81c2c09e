//! Bindings that grant a role within a namespace.

use crate::kinds::{Declaration, Kind, rbac};

pub fn kind() -> Kind {
    Declaration {
        api_version: "rbac.authorization.k8s.io/v1",
        kind: "RoleBinding",
        plural: "rolebindings",
        short_names: &[],
        namespaced: true,
        help: "Bindings that grant a role within a namespace",
    }
    .with(rbac::binding_columns)
}
