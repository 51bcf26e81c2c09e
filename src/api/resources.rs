//! `/v1/resources`: pages of any kind, and one object by name.

use std::collections::BTreeMap;

use axum::http::HeaderMap;
use axum::response::Response;
use serde::Serialize;
use serde_json::{Map, json};

use super::conditional::Validator;
use super::export::Export;
use super::{App, Path, Problem, kinds};
use crate::kinds::Catalog;
use crate::kinds::common::indexed_text;
use crate::model::time;
use crate::query::{Field, Filter, Invalid, ListQuery, Output, Params, Selection};
use crate::render::cell;
use crate::render::rows::{Row, Typed};
use crate::store::read::usage::{self, Place, Usage};
use crate::store::read::{Item, Page, Snapshot};

/// How many of the objects that share a name an error lists.
pub(super) const MAX_NAMESAKES: usize = 20;

pub async fn list(
    app: App,
    Path(kind): Path<String>,
    headers: HeaderMap,
    mut params: Params,
) -> Result<Response, Problem> {
    let catalog = app.store.catalog().await?;
    let export = Export::asked_for(&mut params, &headers)?;
    let query = ListQuery::parse(kinds::find(&catalog, &kind)?, &mut params, time::now())?;
    params.finish()?;
    if let Some(export) = export {
        return export.respond(app, catalog, query, &headers).await;
    }
    let mut snapshot = open(&app, &catalog, &query).await?;
    let validator = Validator::new(&snapshot, query.digest());
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let (page, usage) = fetch(&mut snapshot, &catalog, &query).await?;
    let mut envelope = json!({
        "total": page.total,
        "next_cursor": page.next.as_ref().map(|cursor| app.bind_cursor(cursor.encode())),
        "position": snapshot.position().to_string(),
        "freshness": snapshot.freshness(),
    });
    drop(snapshot);
    if !query.facets.is_empty() {
        envelope["facets"] = facets(&query, &page)?.into();
    }
    let size: usize = page.items.iter().flat_map(|item| &item.values).map(|value| value.heap_size() + 32).sum();
    let mut body = Vec::with_capacity(size + 1024);
    body.extend(br#"{"items":["#);
    for (index, item) in page.items.iter().enumerate() {
        body.extend((index > 0).then_some(b','));
        write_item(&mut body, &query.output, item, &usage)?;
    }
    body.extend(b"],");
    body.extend(envelope.to_string().bytes().skip(1));
    Ok(validator.json(body))
}

pub async fn get(
    app: App,
    Path((kind, name)): Path<(String, String)>,
    headers: HeaderMap,
    mut params: Params,
) -> Result<Response, Problem> {
    let catalog = app.store.catalog().await?;
    let mut query = ListQuery::new(kinds::find(&catalog, &kind)?, Selection::parse(&mut params, time::now())?);
    (query.filter, query.limit) = (Filter::equals(Field::NAME, indexed_text(Some(&name))), MAX_NAMESAKES);
    if params.choice("view", &[("object", true), ("row", false)])?.unwrap_or(true) {
        query.output = Output::Objects;
    }
    params.finish()?;
    let mut snapshot = open(&app, &catalog, &query).await?;
    let validator = Validator::new(&snapshot, query.digest());
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let (page, usage) = fetch(&mut snapshot, &catalog, &query).await?;
    match &page.items[..] {
        [item] => {
            let mut body = Vec::new();
            write_item(&mut body, &query.output, item, &usage)?;
            Ok(validator.json(body))
        }
        [] => Ok(validator.respond(no_such_name(&query, &name))),
        several => {
            let place = |item: &Item| format!("cluster={}&namespace={}", item.cluster, item.namespace);
            let cause = format!("{} {} are named {name:?}", page.total, query.kind.name);
            Err(Invalid::new("namespace", cause).choose_from(several.iter().map(place)).into())
        }
    }
}

pub(super) fn no_such_name(query: &ListQuery, name: &str) -> Problem {
    Problem::not_found(Invalid::new("name", format!("none of the {} is named {name:?}", query.kind.name)))
}

/// Whole rows of namespaces carry their usage.
fn has_usage(query: &ListQuery) -> bool {
    *query.kind.name == *"namespaces" && query.output == Output::Fields(Field::all(&query.kind).collect())
}

pub(super) async fn open(app: &App, catalog: &Catalog, query: &ListQuery) -> Result<Snapshot, Problem> {
    let others = if has_usage(query) { usage::kinds(catalog) } else { Vec::new() };
    Ok(app.store.snapshot_for(query, &others).await?)
}

pub(super) async fn fetch(
    snapshot: &mut Snapshot,
    catalog: &Catalog,
    query: &ListQuery,
) -> Result<(Page, BTreeMap<Place, Usage>), Problem> {
    let page = snapshot.list(query).await?;
    let places = page.items.iter().map(|item| (item.cluster.clone(), item.name.clone()));
    let usage = if has_usage(query) { snapshot.usage(catalog, Some(places.collect())).await? } else { BTreeMap::new() };
    Ok((page, usage))
}

pub(super) fn write_item(
    body: &mut Vec<u8>,
    output: &Output,
    item: &Item,
    usage: &BTreeMap<Place, Usage>,
) -> serde_json::Result<()> {
    #[derive(Serialize)]
    struct WithUsage<'a> {
        #[serde(flatten)]
        row: Row<'a>,
        usage: &'a Usage,
    }
    let Output::Fields(fields) = output else {
        // A stored body is JSON already, and goes out unparsed.
        body.extend(item.values.first().and_then(|body| body.text()).unwrap_or("null").as_bytes());
        return Ok(());
    };
    let row = Row(fields, &item.values);
    match usage.get(&(item.cluster.clone(), item.name.clone())) {
        Some(usage) => serde_json::to_writer(body, &WithUsage { row, usage }),
        None => serde_json::to_writer(body, &row),
    }
}

/// A missing value is counted under the empty key.
fn facets(query: &ListQuery, page: &Page) -> serde_json::Result<Map<String, serde_json::Value>> {
    let mut facets = Map::new();
    for (field, values) in query.facets.iter().zip(&page.facets) {
        let mut counts = Map::new();
        for (value, count) in values {
            let sum = counts.entry(cell::plain(&serde_json::to_value(Typed(value, field.ty()))?)).or_insert(0.into());
            *sum = (sum.as_i64().unwrap_or(0) + count).into();
        }
        facets.insert(field.name().into(), counts.into());
    }
    Ok(facets)
}
