//! The one way from a request to the store. The store is private to this file, and handlers get a [`Reader`] of it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use axum::extract::{FromRequestParts, Request, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;

use super::{Auth, Caller, Credential};
use crate::api::{Problem, Route, watch};
use crate::query::{Invalid, Params};
use crate::store::{Confirm, Reader, Store};

/// The router's state.
#[derive(Clone)]
pub struct Gate(Arc<Shared>);

struct Shared {
    store: Store,
    auth: Auth,
    extensions: Vec<Route>,
    watches: watch::Places,
    /// Once ready, a server stays so: a later relist must not take it out of service.
    was_ready: AtomicBool,
}

/// What a handler has: the store as its caller may read it.
#[derive(Clone)]
pub struct App {
    pub(crate) store: Reader,
    pub(crate) caller: Caller,
    pub(in crate::api) gate: Gate,
}

impl Gate {
    pub(in crate::api) fn new(store: Store, auth: Auth, extensions: Vec<Route>) -> Gate {
        Gate(Arc::new(Shared { store, auth, extensions, watches: Default::default(), was_ready: false.into() }))
    }

    pub(in crate::api) fn auth(&self) -> &Auth {
        &self.0.auth
    }

    /// The routes that other modules add.
    pub(in crate::api) fn extensions(&self) -> &[Route] {
        &self.0.extensions
    }

    pub(in crate::api) fn watches(&self) -> &watch::Places {
        &self.0.watches
    }

    pub(in crate::api) async fn is_ready(&self) -> bool {
        let Shared { store, was_ready, .. } = &*self.0;
        let is_ready = store.status().await.is_ok_and(|status| was_ready.load(Relaxed) || status.is_ready());
        was_ready.fetch_or(is_ready, Relaxed);
        is_ready
    }

    async fn open(self, credential: Option<Credential>) -> Result<App, Problem> {
        let Shared { store, auth, .. } = &*self.0;
        if auth.is_given_admin(credential.as_ref()) {
            return Ok(App { store: store.reader(None, None), caller: Caller::Admin, gate: self });
        }
        let credential = credential.ok_or_else(|| auth.refusal("a token is needed"))?;
        let caller = auth.identify(store, credential.clone()).await?;
        let store = store.reader(caller.rights().cloned(), Some(self.confirmation(credential, &caller)));
        Ok(App { store, caller, gate: self })
    }

    /// More rights end a stream as fewer do, since it has passed over rows that it should now have.
    fn confirmation(&self, credential: Credential, admitted: &Caller) -> Confirm {
        let digest = |caller: &Caller| caller.rights().map(|rights| rights.digest());
        let (shared, credential, admitted) = (self.0.clone(), credential.pinned_to(admitted), digest(admitted));
        Box::new(move || {
            let (shared, credential) = (shared.clone(), credential.clone());
            Box::pin(async move {
                match shared.auth.identify(&shared.store, credential).await {
                    Ok(caller) if digest(&caller) == admitted => Ok(()),
                    Ok(_) => Err("its rights have changed; start again".into()),
                    Err(problem) => Err(problem.into_detail()),
                }
            })
        })
    }
}

/// Stands before every route that is not open.
pub async fn admit(State(gate): State<Gate>, mut request: Request, next: Next) -> Result<Response, Problem> {
    let app = gate.open(Credential::presented(request.method(), request.headers())?).await?;
    request.extensions_mut().insert(app);
    Ok(next.run(request).await)
}

/// Stands before every such route that does not say that it is for tenants too.
pub async fn only_admin(app: App, request: Request, next: Next) -> Result<Response, Problem> {
    app.store.whole()?;
    Ok(next.run(request).await)
}

impl<S: Sync> FromRequestParts<S> for App {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<App, Problem> {
        let stranger = || Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "an open route cannot read the store");
        parts.extensions.get().cloned().ok_or_else(stranger)
    }
}

impl App {
    /// A cursor that is good only for this caller, and only while its rights stay the same.
    pub(in crate::api) fn bind_cursor(&self, cursor: String) -> String {
        cursor + &self.cursor_mark().unwrap_or_default()
    }

    /// Takes off what [`App::bind_cursor`] added.
    pub(in crate::api) fn unbind_cursor(&self, params: &mut Params) -> Result<(), Invalid> {
        let Some(mark) = self.cursor_mark() else { return Ok(()) };
        let cause = "it was not given to this caller, or the caller's rights have changed; leave it out to start again";
        params.rewrite("cursor", |cursor| Some(cursor.strip_suffix(&mark)?.into()), cause)
    }

    fn cursor_mark(&self) -> Option<String> {
        self.store.rights().map(|rights| format!(".{:016x}", rights.digest()))
    }
}
