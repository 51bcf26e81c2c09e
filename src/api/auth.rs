//! Who may call.

use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use tokio::sync::Mutex;

use super::{App, Problem, session};
use crate::store::{Store, digest_token};

/// A token that was replaced works for at most this long.
const REMEMBER: Duration = Duration::from_secs(1);

pub struct Auth(Admin);

enum Admin {
    Anyone,
    /// A token's digest. Comparing digests takes a time that says nothing of the token.
    Given(String),
    /// The stored token's digest, and when that was read.
    Stored(Mutex<Option<(Option<String>, Instant)>>),
}

impl Auth {
    /// For calls within a process that has opened the store itself.
    pub fn trusted() -> Auth {
        Auth(Admin::Anyone)
    }

    /// Admits `token` or, given none, the admin token that the store knows.
    pub fn admin(token: Option<&str>) -> Auth {
        Auth(token.map_or_else(|| Admin::Stored(Mutex::default()), |token| Admin::Given(digest_token(token))))
    }

    async fn admits(&self, store: &Store, token: Option<&str>) -> Result<bool, Problem> {
        match (&self.0, token.map(digest_token)) {
            (Admin::Anyone, _) => Ok(true),
            (_, None) => Ok(false),
            (Admin::Given(expected), Some(digest)) => Ok(*expected == digest),
            (Admin::Stored(known), digest) => {
                let mut known = known.lock().await;
                if known.as_ref().is_none_or(|(_, read_at)| read_at.elapsed() > REMEMBER) {
                    *known = Some((store.admin_token_digest().await?, Instant::now()));
                }
                Ok(known.as_ref().is_some_and(|(expected, _)| *expected == digest))
            }
        }
    }
}

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// The caller's token: that of its `Authorization` header, or else that of its cookie.
fn presented(request: &Request) -> Result<Option<String>, Problem> {
    match bearer(request.headers()) {
        Some(token) => Ok(Some(token.into())),
        None => session::token(request.method(), request.headers()),
    }
}

pub async fn require(State(app): State<App>, request: Request, next: Next) -> Result<Response, Problem> {
    let token = presented(&request)?;
    if app.auth.admits(&app.store, token.as_deref()).await? {
        return Ok(next.run(request).await);
    }
    let cause = if token.is_some() { "the token is not valid" } else { "a token is needed" };
    let advice =
        "send `Authorization: Bearer TOKEN` with the server's KUBETABLES_TOKEN, or one from `kubetables token reset`";
    Err(Problem::new(StatusCode::UNAUTHORIZED, format!("{cause}; {advice}")))
}
