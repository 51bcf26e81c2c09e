//! The shipped reports, each against figures worked out by hand.

mod capacity;
mod findings;
mod quota_oracle;
mod usage;

use axum::body::Body;
use http_body_util::BodyExt;
use kubetables::api::{self, Auth};
use kubetables::store::Store;
use serde_json::Value;
use tower::ServiceExt;

use crate::support::database::Database;
use crate::support::shells::stock_query;

pub const HOUR: i64 = 3_600_000;

/// The answer to a GET, in process.
pub async fn ask(store: &Store, path: &str) -> http::Response<String> {
    let request = http::Request::get(path.replace('>', "%3E")).body(Body::empty()).unwrap();
    let (head, body) = api::router(store.clone(), Auth::trusted()).oneshot(request).await.unwrap().into_parts();
    http::Response::from_parts(head, String::from_utf8(body.collect().await.unwrap().to_bytes().into()).unwrap())
}

pub async fn answer(store: &Store, path: &str) -> Value {
    let response = ask(store, path).await;
    assert!(response.status().is_success(), "{path}: {}", response.body());
    serde_json::from_str(response.body()).unwrap()
}

/// Some columns of a report's rows, each row as one line. `-` stands for null.
pub async fn lines(store: &Store, report: &str, columns: &str) -> Vec<String> {
    let answer = answer(store, &format!("/v1/reports/{report}")).await;
    let cell = |value: &Value| match value {
        Value::Null => "-".into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let line =
        |row: &Value| columns.split(' ').map(|name| cell(row.get(name).expect(name))).collect::<Vec<_>>().join(" ");
    answer["items"].as_array().unwrap().iter().map(line).collect()
}

/// The lines that the database's own shell prints for a query.
pub fn shell(database: &Database, query: &str) -> Vec<String> {
    let output = stock_query(database.url(), query).unwrap_or_else(|error| panic!("{query}: {error}"));
    output.lines().map(String::from).collect()
}
