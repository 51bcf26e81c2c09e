//! The tokens that the store knows, read once a second however many callers there are.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use super::Caller;
use crate::model::time::{self, Millis};
use crate::store::{Error, Store, Token};

/// A token that was replaced or revoked works for at most this long.
const REMEMBER: Duration = Duration::from_secs(1);

/// Each holder, and when its token expires.
type ByDigest = HashMap<String, (Caller, Option<Millis>)>;

#[derive(Default)]
pub struct Tokens(Mutex<(ByDigest, Option<Instant>)>);

impl Tokens {
    pub async fn find(&self, store: &Store, digest: &str) -> Result<Option<Caller>, Error> {
        let (known, read_at) = &mut *self.0.lock().await;
        if read_at.is_none_or(|at| at.elapsed() > REMEMBER) {
            let entry = |token: Token| {
                let caller = token.rights().map_or(Caller::Admin, |rights| Caller::Token(Arc::new(rights)));
                (token.digest, (caller, token.expires_at))
            };
            (*known, *read_at) = (store.tokens().await?.into_iter().map(entry).collect(), Some(Instant::now()));
        }
        let found = known.get(digest).filter(|(_, expires_at)| expires_at.is_none_or(|end| time::now() < end));
        Ok(found.map(|(caller, _)| caller.clone()))
    }
}
