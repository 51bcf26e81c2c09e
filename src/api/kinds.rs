//! `/v1/kinds`: the kinds that can be listed, and their columns.

use std::sync::Arc;

use axum::Json;
use serde::{Deserialize, Serialize};

use super::{App, Problem};
use crate::kinds::{Catalog, Kind, Visibility};
use crate::model::{Resource, Type};
use crate::query::{Field, Invalid, Params};

#[derive(Serialize, Deserialize)]
pub struct Kinds {
    pub items: Vec<KindInfo>,
}

#[derive(Serialize, Deserialize)]
pub struct KindInfo {
    /// Such as `deployments.apps`.
    pub name: String,
    #[serde(flatten)]
    pub resource: Resource,
    pub columns: Vec<ColumnInfo>,
    /// Why printer columns are lacking.
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct ColumnInfo {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: Type,
    pub help: String,
    pub visibility: Visibility,
}

pub(crate) fn find<'c>(catalog: &'c Catalog, name: &str) -> Result<&'c Arc<Kind>, Problem> {
    let unknown = || Invalid::new("kind", format!("there is no kind {name:?}")).choose_from(catalog.names());
    catalog.find(name).ok_or_else(|| Problem::not_found(unknown()))
}

pub(super) async fn list(app: App, mut params: Params) -> Result<Json<Kinds>, Problem> {
    let (catalog, name) = (app.store.catalog().await?, params.one("kind")?);
    params.finish()?;
    let kinds = match name {
        Some(name) => std::slice::from_ref(find(&catalog, &name)?),
        None => catalog.kinds(),
    };
    Ok(Json(Kinds { items: kinds.iter().map(|kind| describe(kind)).collect() }))
}

pub(super) fn describe(kind: &Kind) -> KindInfo {
    let column = |field: Field| {
        let declared = kind.layout.table.column(field.column());
        let (help, visibility) = match &field {
            Field::Extra(extra) => (extra.help.as_str(), extra.visibility),
            _ => declared.map_or(("The cluster's name", Visibility::Brief), |column| (column.help, column.visibility)),
        };
        ColumnInfo { name: field.name().into(), ty: field.ty(), help: help.into(), visibility }
    };
    KindInfo {
        name: kind.name.to_string(),
        resource: kind.resource.clone(),
        columns: Field::all(kind).map(column).collect(),
        notes: kind.notes.iter().cloned().collect(),
    }
}
