//! Bindings that grant a role across the cluster.

use crate::kinds::{Declaration, Kind, rbac};

pub fn kind() -> Kind {
    Declaration {
        api_version: "rbac.authorization.k8s.io/v1",
        kind: "ClusterRoleBinding",
        plural: "clusterrolebindings",
        short_names: &[],
        namespaced: false,
        help: "Bindings that grant a role across the cluster",
    }
    .with(rbac::binding_columns)
}
