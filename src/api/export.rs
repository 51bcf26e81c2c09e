//! A whole list as CSV or JSON Lines, streamed. Each page is read when the client has taken the one before.

use std::io;
use std::sync::Arc;

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Response;
use futures::{StreamExt, stream};
use serde_json::Value as Json;

use super::conditional::Validator;
use super::{App, Problem, pull, resources};
use crate::kinds::Catalog;
use crate::query::{Invalid, ListQuery, Output, Params, digest};
use crate::render::rows::{Typed, csv_lines};
use crate::store::read::Snapshot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Csv,
    JsonLines,
}

#[derive(Clone, Copy, Debug)]
pub struct Export {
    format: Format,
    /// Whether it goes on past the first page.
    is_whole: bool,
}

struct Walk {
    app: App,
    catalog: Arc<Catalog>,
    query: ListQuery,
    export: Export,
}

impl Export {
    /// The export that `format` or else `Accept` asks for. Call it before `limit` and `page` are taken.
    pub fn asked_for(params: &mut Params, headers: &HeaderMap) -> Result<Option<Export>, Invalid> {
        let choices = [("json", None), ("csv", Some(Format::Csv)), ("jsonl", Some(Format::JsonLines))];
        let format = params.choice("format", &choices)?.unwrap_or_else(|| accepted(headers));
        Ok(format.map(|format| Export { format, is_whole: !params.has("limit") && !params.has("page") }))
    }

    pub async fn respond(
        self,
        app: App,
        catalog: Arc<Catalog>,
        mut query: ListQuery,
        headers: &HeaderMap,
    ) -> Result<Response, Problem> {
        if !query.facets.is_empty() {
            return Err(Invalid::new("facets", "an export has only rows; leave it out, or use format=json").into());
        }
        let (media_type, extension, mut opening) = match (self.format, &query.output) {
            (Format::Csv, Output::Objects) => {
                return Err(Invalid::new("view", "CSV holds rows; for whole objects use format=jsonl").into());
            }
            (Format::Csv, Output::Fields(fields)) => {
                let names = fields.iter().map(|field| Json::from(field.name())).collect();
                ("text/csv; charset=utf-8", "csv", csv_lines([names]).map_err(unwritable)?)
            }
            (Format::JsonLines, _) => ("application/jsonl", "jsonl", Vec::new()),
        };
        let file = format!("attachment; filename=\"{}.{extension}\"", query.kind.name);
        query.may_end_early = self.is_whole;
        if self.is_whole {
            query.limit = pull::MIN_PAGE_ROWS;
        }
        let snapshot = resources::open(&app, &catalog, &query).await?;
        let validator = Validator::new(&snapshot, digest((query.digest(), self)));
        if let Some(not_modified) = validator.not_modified(headers) {
            return Ok(not_modified);
        }
        let position = snapshot.position().to_string();
        let (lines, total, rest) = Walk { app, catalog, query, export: self }.page(snapshot).await?;
        opening.extend(lines);
        let later = stream::try_unfold(rest, |walk: Option<Walk>| async move {
            let Some(walk) = walk else { return Ok(None) };
            let (lines, _, rest) = pull::to_the_end(walk.next_page()).await?;
            Ok(Some((lines, rest)))
        });
        let later = later.flat_map(move |page| {
            stream::iter(page.map_or_else(|problem| self.breaking_off(&problem), |lines| vec![Ok(lines)]))
        });
        let headers = [
            ("content-type", media_type.to_owned()),
            ("content-disposition", file),
            ("kubetables-total", total.to_string()),
            ("kubetables-position", position),
        ];
        Ok(validator.respond((headers, Body::from_stream(stream::iter([Ok(opening)]).chain(later)))))
    }

    /// A last line for whoever reads the file, and an error that ends the transfer without its closing chunk.
    fn breaking_off(self, problem: &Problem) -> Vec<io::Result<Vec<u8>>> {
        let notice = format!("the export is incomplete: {}", problem.body()["detail"].as_str().unwrap_or_default());
        let line = match self.format {
            Format::Csv => csv_lines([vec![notice.as_str().into()]]),
            Format::JsonLines => Ok(format!("{}\n", serde_json::json!({"error": notice})).into_bytes()),
        };
        vec![line, Err(io::Error::other(notice))]
    }
}

impl Walk {
    async fn next_page(self) -> Result<(Vec<u8>, i64, Option<Walk>), Problem> {
        let snapshot = resources::open(&self.app, &self.catalog, &self.query).await?;
        self.page(snapshot).await
    }

    /// A page's lines, the list's total, and the rest of the walk.
    async fn page(mut self, mut snapshot: Snapshot) -> Result<(Vec<u8>, i64, Option<Walk>), Problem> {
        let (page, usage) = resources::fetch(&mut snapshot, &self.catalog, &self.query).await?;
        drop(snapshot);
        let mut lines = Vec::new();
        if let (Format::Csv, Output::Fields(fields)) = (self.export.format, &self.query.output) {
            let records = page.items.iter().map(|item| {
                let cells = fields.iter().zip(&item.values);
                cells.map(|(field, value)| serde_json::to_value(Typed(value, field.ty())).unwrap_or_default()).collect()
            });
            lines = csv_lines(records).map_err(unwritable)?;
        } else {
            for item in &page.items {
                resources::write_item(&mut lines, &self.query.output, item, &usage)?;
                lines.push(b'\n');
            }
        }
        let rest = page.next.filter(|_| self.export.is_whole).map(|cursor| {
            pull::turn_page(&mut self.query, cursor, lines.len());
            self
        });
        Ok((lines, page.total, rest))
    }
}

fn unwritable(error: io::Error) -> Problem {
    Problem::new(StatusCode::INTERNAL_SERVER_ERROR, format!("cannot write the export: {error}"))
}

/// The format that `Accept` likes best; none for JSON.
fn accepted(headers: &HeaderMap) -> Option<Format> {
    let lists = headers.get_all(header::ACCEPT).iter().filter_map(|value| value.to_str().ok());
    let offer = |range: &str| {
        let mut parts = range.split(';').map(str::trim);
        let format = match parts.next()?.to_ascii_lowercase().as_str() {
            "text/csv" => Some(Format::Csv),
            "application/jsonl" | "application/x-ndjson" => Some(Format::JsonLines),
            "application/json" | "application/*" | "*/*" => None,
            _ => return None,
        };
        let weight: f32 = parts.find_map(|part| part.strip_prefix("q=")?.parse().ok()).unwrap_or(1.0);
        (weight > 0.0).then_some((format, weight))
    };
    let offers = lists.flat_map(|list| list.split(',')).filter_map(offer);
    offers.reduce(|best, next| if next.1 > best.1 { next } else { best })?.0
}
