//! Lists and single objects. A list that is longer than a page is streamed, a snapshot to each page.

use std::io;
use std::sync::Arc;

use axum::body::Body;
use axum::http::{HeaderMap, header};
use axum::response::Response;
use futures::{StreamExt, stream};
use serde::Deserialize;

use super::{Scope, annotate, terms, v1alpha2, v1alpha3};
use crate::api::conditional::Validator;
use crate::api::resources::{MAX_NAMESAKES, no_such_name};
use crate::api::{App, Path, Problem, kinds, pull};
use crate::kinds::Catalog;
use crate::query::{Field, Invalid, ListQuery, MAX_LIMIT, Output, Params, Selection, Start, digest};
use crate::store::read::Snapshot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    V1alpha2,
    V1alpha3,
}

impl Version {
    pub fn total_key(self) -> &'static str {
        if self == Version::V1alpha2 { "total_count" } else { "totalItems" }
    }
}

/// The part of a list that is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub offset: usize,
    /// None for all that follow.
    pub limit: Option<usize>,
}

impl Window {
    /// A limit of -1 means everything, whatever the page. A page before the first is empty.
    pub fn new(limit: i64, page: i64, parameter: &str) -> Result<Window, Invalid> {
        if limit == -1 {
            return Ok(Window { offset: 0, limit: None });
        }
        let cause =
            || Invalid::new(parameter, format!("{limit} is not a limit; give a number of items, or -1 for all"));
        let limit = usize::try_from(limit).map_err(|_| cause())?;
        Ok(match usize::try_from(page.saturating_sub(1)) {
            Ok(pages) => Window { offset: pages.saturating_mul(limit), limit: Some(limit) },
            Err(_) => Window { offset: 0, limit: Some(0) },
        })
    }
}

#[derive(Deserialize)]
pub struct Target {
    resources: String,
    name: Option<String>,
}

struct Walk {
    app: App,
    catalog: Arc<Catalog>,
    query: ListQuery,
    version: Version,
    window: Window,
    sent: usize,
}

pub async fn list(
    version: Version,
    app: App,
    Scope(selection): Scope,
    Path(target): Path<Target>,
    headers: HeaderMap,
    mut params: Params,
) -> Result<Response, Problem> {
    let catalog = app.store.catalog().await?;
    let mut query = objects_of(&catalog, &target, selection)?;
    let window = match version {
        Version::V1alpha2 => v1alpha2::parse(&mut query, &mut params)?,
        Version::V1alpha3 => v1alpha3::parse(&mut query, &mut params)?,
    };
    (query.start, query.may_end_early) = (Start::Offset(window.offset), true);
    query.limit = window.limit.filter(|limit| *limit <= MAX_LIMIT).unwrap_or(pull::MIN_PAGE_ROWS);
    let snapshot = open(&app, &catalog, &query, version).await?;
    let validator = Validator::new(&snapshot, digest((query.digest(), window, version)));
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let walk = Walk { app, catalog, query, version, window, sent: 0 };
    let (first, rest) = walk.page(snapshot, br#"{"items":["#.into()).await?;
    if rest.is_none() {
        return Ok(validator.json(first));
    }
    // An error ends the transfer without its closing chunk, and leaves the JSON unfinished.
    let later = stream::try_unfold(rest, |walk: Option<Walk>| async move {
        let Some(walk) = walk else { return Ok(None) };
        let page = pull::to_the_end(walk.next_page()).await;
        page.map(Some).map_err(|problem| io::Error::other(problem.body().to_string()))
    });
    let body = Body::from_stream(stream::iter([Ok(first)]).chain(later));
    Ok(validator.respond(([(header::CONTENT_TYPE, "application/json")], body)))
}

pub async fn get(
    app: App,
    Scope(selection): Scope,
    Path(target): Path<Target>,
    headers: HeaderMap,
    params: Params,
) -> Result<Response, Problem> {
    params.finish()?;
    let (catalog, name) = (app.store.catalog().await?, target.name.as_deref().unwrap_or_default());
    let mut query = objects_of(&catalog, &target, selection)?;
    (query.filter, query.limit) = (terms::one_of(Field::NAME, [name]), MAX_NAMESAKES);
    let mut snapshot = open(&app, &catalog, &query, Version::V1alpha3).await?;
    let validator = Validator::new(&snapshot, query.digest());
    if let Some(not_modified) = validator.not_modified(&headers) {
        return Ok(not_modified);
    }
    let mut page = snapshot.list(&query).await?;
    annotate::add(&mut snapshot, &catalog, &query.kind, Version::V1alpha3, &mut page.items).await?;
    match &page.items[..] {
        [item] => Ok(validator.json(annotate::body(item).into())),
        [] => Err(no_such_name(&query, name)),
        several => {
            let cause = format!("{} {} are named {name:?}; name the place in the path", page.total, query.kind.name);
            let places = several.iter().map(|item| format!("cluster {} namespace {:?}", item.cluster, item.namespace));
            Err(Invalid::new("name", cause).choose_from(places).into())
        }
    }
}

fn objects_of(catalog: &Catalog, target: &Target, selection: Selection) -> Result<ListQuery, Problem> {
    let kind = kinds::find(catalog, &target.resources)?;
    if !kind.resource.namespaced && !selection.namespaces.is_empty() {
        let cause = format!("{} are not in namespaces; leave that out of the path", kind.name);
        return Err(Problem::not_found(Invalid::new("namespace", cause)));
    }
    let mut query = ListQuery::new(kind, selection);
    query.output = Output::Objects;
    Ok(query)
}

async fn open(app: &App, catalog: &Catalog, query: &ListQuery, version: Version) -> Result<Snapshot, Problem> {
    Ok(app.store.snapshot_for(query, &annotate::sources(catalog, &query.kind, version)).await?)
}

impl Walk {
    async fn next_page(self) -> Result<(Vec<u8>, Option<Walk>), Problem> {
        let snapshot = open(&self.app, &self.catalog, &self.query, self.version).await?;
        self.page(snapshot, Vec::new()).await
    }

    /// Adds a page's objects to `body` and, if it is the last, the total.
    async fn page(mut self, mut snapshot: Snapshot, mut body: Vec<u8>) -> Result<(Vec<u8>, Option<Walk>), Problem> {
        let mut page = snapshot.list(&self.query).await?;
        annotate::add(&mut snapshot, &self.catalog, &self.query.kind, self.version, &mut page.items).await?;
        drop(snapshot);
        body.reserve(page.items.iter().map(|item| annotate::body(item).len() + 1).sum::<usize>() + 64);
        for item in &page.items {
            body.extend((self.sent > 0).then_some(b','));
            body.extend(annotate::body(item).as_bytes());
            self.sent += 1;
        }
        let left = self.window.limit.map_or(usize::MAX, |limit| limit - self.sent);
        let total = match page.next {
            Some(cursor) if left > 0 => {
                pull::turn_page(&mut self.query, cursor, body.len());
                self.query.limit = self.query.limit.min(left);
                return Ok((body, Some(self)));
            }
            // A walk to the end has its own count, which holds even if the cluster changed on the way.
            None if self.sent > 0 => self.window.offset + self.sent,
            _ => usize::try_from(page.total).unwrap_or_default(),
        };
        let key = self.version.total_key();
        body.extend(format!(r#"],"{key}":{total}}}"#).bytes());
        Ok((body, None))
    }
}
