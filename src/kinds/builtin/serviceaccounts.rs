//! Service accounts, which pods run as.

use crate::kinds::fields::distinct;
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Bool, List};
use crate::model::{Json, Value};

pub fn kind() -> Kind {
    Declaration {
        api_version: "v1",
        kind: "ServiceAccount",
        plural: "serviceaccounts",
        short_names: &["sa"],
        namespaced: true,
        help: "Service accounts, which pods run as",
    }
    .with(|layout| {
        layout
            .computed(Column::new("secrets", List, "The names of the secrets that it lists").brief(), |account| {
                names(&account["secrets"])
            })
            .computed(
                Column::new("image_pull_secrets", List, "The names of the secrets that pull its pods' images").wide(),
                |account| names(&account["imagePullSecrets"]),
            )
            .field_or(
                Column::new("automounts_token", Bool, "Whether its pods get an API token by default").wide(),
                "automountServiceAccountToken",
                true,
            )
    })
}

fn names(references: &Json) -> Value {
    distinct(references.items().iter().filter_map(|reference| reference["name"].text()))
}
