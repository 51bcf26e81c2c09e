//! Errors as `application/problem+json`. This is the one place that chooses their status codes.

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::query::Invalid;
use crate::store;

#[derive(Debug)]
pub struct Problem {
    status: StatusCode,
    detail: String,
    invalid: Option<Box<Invalid>>,
}

impl Problem {
    pub fn new(status: StatusCode, detail: impl Into<String>) -> Problem {
        Problem { status, detail: detail.into(), invalid: None }
    }

    /// Something that the path names does not exist.
    pub fn not_found(invalid: Invalid) -> Problem {
        Problem { status: StatusCode::NOT_FOUND, ..invalid.into() }
    }

    pub(super) fn into_detail(self) -> String {
        self.detail
    }

    pub fn body(&self) -> serde_json::Value {
        let mut body =
            json!({"title": self.status.canonical_reason(), "status": self.status.as_u16(), "detail": self.detail});
        if let Some(invalid) = &self.invalid {
            body["parameter"] = json!(invalid.parameter);
            body["choices"] = json!(invalid.choices);
        }
        body
    }
}

impl From<Invalid> for Problem {
    fn from(invalid: Invalid) -> Problem {
        Problem { status: StatusCode::BAD_REQUEST, detail: invalid.to_string(), invalid: Some(Box::new(invalid)) }
    }
}

impl From<store::Error> for Problem {
    fn from(error: store::Error) -> Problem {
        match error {
            store::Error::Invalid(invalid) => invalid.into(),
            store::Error::Gone(invalid) => Problem { status: StatusCode::GONE, ..invalid.into() },
            store::Error::Forbidden(invalid) => Problem { status: StatusCode::FORBIDDEN, ..invalid.into() },
            store::Error::Refused(_) => Problem::new(StatusCode::BAD_REQUEST, error.to_string()),
            store::Error::Db(_) => Problem::new(StatusCode::SERVICE_UNAVAILABLE, error.to_string()),
            _ => Problem::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Problem {
    fn from(error: serde_json::Error) -> Problem {
        Problem::new(StatusCode::INTERNAL_SERVER_ERROR, format!("cannot write the answer: {error}"))
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let body = self.body();
        let challenge = (self.status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        let retry = (self.status == StatusCode::SERVICE_UNAVAILABLE).then_some([(header::RETRY_AFTER, "1")]);
        (self.status, challenge, retry, [(header::CONTENT_TYPE, "application/problem+json")], body.to_string())
            .into_response()
    }
}

pub async fn no_route(uri: Uri) -> Problem {
    Problem::new(
        StatusCode::NOT_FOUND,
        format!("there is no route {}; lists are at /v1/resources/{{kind}}", uri.path()),
    )
}

pub async fn wrong_method(method: Method) -> Problem {
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, format!("this route does not take {method}"))
}
