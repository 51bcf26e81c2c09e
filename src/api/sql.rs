//! `/v1/sql` and `/v1/schema`: read-only SQL for the admin, and the views that it can read.

use std::time::Duration;

use axum::Json;
use axum::extract::rejection::StringRejection;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::{App, Problem};
use crate::kinds::Kind;
use crate::model::Type;
use crate::query::{Invalid, Params};
use crate::render::{Format, Heading, Printer};
use crate::store::schema::{View, views};
use crate::store::{ResultSet, SqlLimits};

const LIMITS: SqlLimits = SqlLimits { rows: 50_000, mebibytes: 32, duration: Duration::from_secs(30) };
const MAX_RUNNING: usize = 4;
static RUNNING: Semaphore = Semaphore::const_new(MAX_RUNNING);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    query: String,
}

pub async fn run(
    app: App,
    mut params: Params,
    headers: HeaderMap,
    body: Result<String, StringRejection>,
) -> Result<Response, Problem> {
    let accepts_csv = headers.get(header::ACCEPT).is_some_and(|accepted| accepted.as_bytes().starts_with(b"text/csv"));
    let wants_csv = params.choice("format", &[("json", false), ("csv", true)])?.unwrap_or(accepts_csv);
    params.finish()?;
    let query = query(body.map_err(|rejection| Problem::new(rejection.status(), rejection.body_text()))?)?;
    let busy = |_| Problem::new(StatusCode::TOO_MANY_REQUESTS, format!("{MAX_RUNNING} queries are running; try again"));
    let (turn, store) = (RUNNING.try_acquire().map_err(busy)?, app.store.whole()?.clone());
    // The database goes on with a query whose caller has left, so the query keeps its turn.
    let running = tokio::spawn(async move { (store.sql_unprivileged(&query, LIMITS).await, turn) });
    let result = running.await.map_err(internal)?.0?;
    if wants_csv {
        return Ok(
            ([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], csv(result).map_err(internal)?).into_response()
        );
    }
    let current = app.store.status().await?.current;
    let rows = Value::Array(result.rows.into_iter().map(Value::Array).collect());
    let answer = [("columns", result.columns.into()), ("rows", rows), ("current", current.into())];
    Ok(Json(Value::from_iter(answer)).into_response())
}

/// No query begins with a brace, so the body itself tells which form it has.
fn query(body: String) -> Result<String, Invalid> {
    if !body.trim_start().starts_with('{') {
        return Ok(body);
    }
    let malformed =
        |error| Invalid::new("body", format!(r#"{error}; send {{"query": "SELECT ..."}}, or the query alone"#));
    serde_json::from_str(&body).map(|Request { query }| query).map_err(malformed)
}

fn csv(ResultSet { columns, rows }: ResultSet) -> std::io::Result<Vec<u8>> {
    let (mut text, headings) = (Vec::new(), columns.into_iter().map(|name| Heading::new(name, Type::Text)).collect());
    let mut printer = Printer::new(&mut text, Format::Csv, headings)?;
    rows.iter().try_for_each(|row| printer.row(&row.iter().collect::<Vec<_>>()))?;
    printer.finish().map(|()| text)
}

fn internal(error: impl std::error::Error) -> Problem {
    Problem::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string())
}

pub async fn schema(app: App, params: Params) -> Result<Json<Value>, Problem> {
    params.finish()?;
    let store = app.store.whole()?;
    let (dialect, generated) = (store.dialect(), store.generated_views().await?);
    let mut described: Vec<Value> = views(dialect).iter().map(|view| describe(view, None)).collect();
    described.extend(generated.iter().map(|(view, kind)| describe(view, Some(kind))));
    Ok(Json(json!({"dialect": dialect.name(), "views": described})))
}

fn describe(view: &View, kind: Option<&Kind>) -> Value {
    let extras = kind.iter().flat_map(|kind| &kind.extras);
    let own = view.columns.iter().map(|(column, _)| (column.name, column.ty, column.help));
    let columns = own.chain(extras.map(|extra| (&*extra.name, extra.ty, &*extra.help)));
    let columns = columns.map(|(name, ty, help)| json!({"name": name, "type": ty, "help": help}));
    json!({"name": view.name, "help": view.help, "columns": Value::from_iter(columns)})
}
