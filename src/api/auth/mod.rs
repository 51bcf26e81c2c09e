//! Who may call, and with what rights.

mod gate;
mod reviews;
mod stored;

use std::sync::Arc;

use axum::http::{HeaderMap, Method, StatusCode, header};

use super::{Problem, session};
use crate::store::{Rights, Store, TOKEN_PREFIX, digest_token};
pub use gate::{App, Gate, admit, only_admin};
pub use reviews::{Refusal, Reviewer};

/// Names the cluster that a Kubernetes token is for.
pub const CLUSTER_HEADER: &str = "kubetables-cluster";
const NOT_VALID: &str = "the token is not valid";

pub struct Auth {
    admin: Admin,
    stored: stored::Tokens,
    reviews: Option<reviews::Reviews>,
}

enum Admin {
    Anyone,
    /// A token's digest. Comparing digests takes a time that says nothing of the token.
    Given(String),
    Stored,
}

#[derive(Clone)]
pub struct Credential {
    pub token: String,
    pub cluster: Option<String>,
}

#[derive(Clone)]
pub enum Caller {
    Admin,
    /// The holder of a named token, which can only read.
    Token(Arc<Rights>),
    Kubernetes {
        rights: Arc<Rights>,
        cluster: String,
        token: String,
    },
}

impl Caller {
    fn rights(&self) -> Option<&Arc<Rights>> {
        match self {
            Caller::Admin => None,
            Caller::Token(rights) | Caller::Kubernetes { rights, .. } => Some(rights),
        }
    }
}

impl Auth {
    /// For calls within a process that has opened the store itself.
    pub fn trusted() -> Auth {
        Auth { admin: Admin::Anyone, ..Auth::admin(None) }
    }

    /// Admits the store's named tokens and, as the admin, `token` or else the store's admin token.
    pub fn admin(token: Option<&str>) -> Auth {
        let admin = token.map_or(Admin::Stored, |token| Admin::Given(digest_token(token)));
        Auth { admin, stored: stored::Tokens::default(), reviews: None }
    }

    /// Also admits whom a cluster vouches for.
    pub fn or_kubernetes(self, reviewer: impl Reviewer) -> Auth {
        Auth { reviews: Some(reviews::Reviews::new(reviewer)), ..self }
    }

    pub(super) fn takes_kubernetes_tokens(&self) -> bool {
        self.reviews.is_some()
    }

    /// Whether a Kubernetes token must come with its cluster's name.
    pub(super) fn needs_cluster(&self) -> bool {
        self.reviews.as_ref().is_some_and(|reviews| reviews.only_cluster().is_none())
    }

    /// Whether it is the admin for as long as this process runs.
    fn is_given_admin(&self, credential: Option<&Credential>) -> bool {
        match &self.admin {
            Admin::Anyone => true,
            Admin::Given(expected) => credential.is_some_and(|own| *expected == digest_token(&own.token)),
            Admin::Stored => false,
        }
    }

    async fn identify(&self, store: &Store, Credential { token, cluster }: Credential) -> Result<Caller, Problem> {
        let digest = digest_token(&token);
        let stored = self.stored.find(store, &digest).await.map_err(|error| {
            tracing::warn!("cannot read the stored tokens: {error}");
            unavailable()
        })?;
        match (stored, &self.reviews) {
            (Some(Caller::Admin), _) if !matches!(self.admin, Admin::Stored) => Err(self.refusal(NOT_VALID)),
            (Some(caller), _) => Ok(caller),
            (None, Some(reviews)) if !token.starts_with(TOKEN_PREFIX) => {
                let cluster = cluster.or_else(|| reviews.only_cluster());
                let cluster = cluster.ok_or_else(|| self.refusal("a Kubernetes token needs its cluster's name"))?;
                match reviews.rights(&cluster, &token, digest).await {
                    Ok(rights) => Ok(Caller::Kubernetes { rights, cluster, token }),
                    Err(Refusal::Unknown) => Err(self.refusal(NOT_VALID)),
                    Err(Refusal::Unavailable) => Err(unavailable()),
                }
            }
            (None, _) => Err(self.refusal(NOT_VALID)),
        }
    }

    /// It names no cluster, since the caller is a stranger.
    fn refusal(&self, cause: &str) -> Problem {
        let which = match (self.takes_kubernetes_tokens(), self.needs_cluster()) {
            (false, _) => "the server's KUBETABLES_TOKEN, or one from `kubetables token reset` or `token create`",
            (true, false) => "your Kubernetes token",
            (true, true) => "your Kubernetes token, and `Kubetables-Cluster: NAME` with the cluster that it is for",
        };
        Problem::new(StatusCode::UNAUTHORIZED, format!("{cause}; send `Authorization: Bearer TOKEN` with {which}"))
    }
}

fn unavailable() -> Problem {
    Problem::new(StatusCode::SERVICE_UNAVAILABLE, "the token cannot be checked now; the server's log says why")
}

impl Credential {
    /// For later use. The list of clusters can change, and a token that named none must not go to another.
    pub(super) fn pinned_to(self, caller: &Caller) -> Credential {
        let cluster = if let Caller::Kubernetes { cluster, .. } = caller { Some(cluster.clone()) } else { None };
        Credential { cluster, ..self }
    }

    pub(super) fn in_headers(headers: &HeaderMap) -> Option<Credential> {
        let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
        let cluster = headers.get(CLUSTER_HEADER).map(|name| String::from_utf8_lossy(name.as_bytes()).into_owned());
        let credential = Credential { token: token.trim().into(), cluster: cluster.filter(|name| !name.is_empty()) };
        scheme.eq_ignore_ascii_case("bearer").then_some(credential)
    }

    /// That of the request's headers, or else that of its cookie.
    pub(super) fn presented(method: &Method, headers: &HeaderMap) -> Result<Option<Credential>, Problem> {
        Credential::in_headers(headers).map_or_else(|| session::credential(method, headers), |own| Ok(Some(own)))
    }
}
