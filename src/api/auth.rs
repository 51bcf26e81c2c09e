//! Who may call.

use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use tokio::sync::Mutex;

use super::{App, Problem};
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

pub async fn require(State(app): State<App>, request: Request, next: Next) -> Result<Response, Problem> {
    let credentials =
        request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let token = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
    if app.auth.admits(&app.store, token).await? {
        return Ok(next.run(request).await);
    }
    let cause = if token.is_some() { "the token is not valid" } else { "a token is needed" };
    let advice =
        "send `Authorization: Bearer TOKEN` with the server's KUBETABLES_TOKEN, or one from `kubetables token reset`";
    Err(Problem::new(StatusCode::UNAUTHORIZED, format!("{cause}; {advice}")))
}
