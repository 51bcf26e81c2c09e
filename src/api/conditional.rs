//! Weak ETags, and the headers that every answer about cluster state has.

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::model::time;
use crate::store::read::Snapshot;

pub struct Validator {
    etag: String,
    is_current: bool,
    as_of: Option<time::Millis>,
}

impl Validator {
    /// For the answer that a question with this digest has in the snapshot. No query needs to run for it.
    pub fn new(snapshot: &Snapshot, question: u64) -> Validator {
        let freshness = snapshot.freshness();
        let etag = format!("W/\"{question:016x}{:016x}\"", snapshot.version());
        Validator { etag, is_current: freshness.current, as_of: freshness.as_of }
    }

    /// `304`, if the caller has this answer already.
    pub fn not_modified(&self, request: &HeaderMap) -> Option<Response> {
        let lists = request.get_all(header::IF_NONE_MATCH).iter().filter_map(|value| value.to_str().ok());
        let mut tags = lists.flat_map(|list| list.split(',')).map(|tag| tag.trim().trim_start_matches("W/"));
        tags.any(|tag| tag == self.etag.trim_start_matches("W/")).then(|| self.respond(StatusCode::NOT_MODIFIED))
    }

    pub fn json(&self, body: Vec<u8>) -> Response {
        self.respond(([(header::CONTENT_TYPE, "application/json")], body))
    }

    pub fn respond(&self, response: impl IntoResponse) -> Response {
        let caching = [
            ("etag", self.etag.as_str()),
            ("cache-control", "private, no-cache"),
            ("vary", "accept"),
            ("x-content-type-options", "nosniff"),
        ];
        let as_of = self.as_of.map(|as_of| [("kubetables-as-of", time::format_millis(as_of))]);
        (caching, [("kubetables-current", self.is_current.to_string())], as_of, response).into_response()
    }
}
