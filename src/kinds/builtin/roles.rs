//! Roles, which allow actions within a namespace.

use crate::kinds::{Declaration, Kind, rbac};

pub fn kind() -> Kind {
    Declaration {
        api_version: "rbac.authorization.k8s.io/v1",
        kind: "Role",
        plural: "roles",
        short_names: &[],
        namespaced: true,
        help: "Roles, which allow actions within a namespace",
    }
    .with(rbac::role_columns)
}
