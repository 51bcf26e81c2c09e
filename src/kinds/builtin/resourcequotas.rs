//! Resource quotas, as the cluster holds them.

use crate::kinds::fields::quantities;
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Json, List};

pub fn kind() -> Kind {
    Declaration {
        api_version: "v1",
        kind: "ResourceQuota",
        plural: "resourcequotas",
        short_names: &["quota"],
        namespaced: true,
        help: "Resource quotas, as the cluster holds them",
    }
    .with(|layout| {
        layout
            .group(
                [Column::new("hard", Json, "The limit on each resource, in cores, bytes or counts").brief()],
                |quota| quantities(&quota["spec"]["hard"]),
            )
            .group(
                [Column::new("reported_used", Json, "The usage that the cluster reports, in the same units").brief()],
                |quota| quantities(&quota["status"]["used"]),
            )
            .field(Column::new("scopes", List, "The scopes that an object must be in to count").wide(), "spec/scopes")
            .field(
                Column::new("scope_selector", Json, "The expressions on scopes that it must also match"),
                "spec/scopeSelector/matchExpressions",
            )
            .part(super::quota_limits::part())
    })
}
