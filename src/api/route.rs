//! A route: a handler together with its description. There is no other way to serve one, so none goes undescribed.

use axum::handler::Handler;
use axum::routing::{self, MethodFilter, MethodRouter};
use axum::{Router, middleware};
use serde_json::Value;

use super::auth::{self, Gate};
use super::openapi::{Operation, Parameter};
use crate::kinds::Catalog;

/// Describes the particular paths that a route's template stands for.
pub type Instances = fn(&Operation, &Catalog) -> Vec<Operation>;

/// A method, as the router and as OpenAPI name it.
pub struct Method(MethodFilter, &'static str);

const POST: Method = Method(MethodFilter::POST, "post");
pub const PUT: Method = Method(MethodFilter::PUT, "put");
pub const PATCH: Method = Method(MethodFilter::PATCH, "patch");
pub const DELETE: Method = Method(MethodFilter::DELETE, "delete");

/// Who may call a route.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Anyone,
    /// Anyone with a valid token. The answer holds what that caller may list.
    Tenants,
    /// The default.
    Admin,
}

#[derive(Clone)]
pub struct Route {
    handler: MethodRouter<Gate>,
    pub operation: Operation,
    instances: Instances,
}

impl Route {
    /// `summary` says what it answers, and `schema` in what JSON; null if it answers in none.
    pub fn get<T: 'static>(path: &str, handler: impl Handler<T, Gate>, summary: &str, schema: Value) -> Route {
        let operation = Operation::new(path, summary, schema);
        Route { handler: routing::get(handler), operation, instances: |operation, _| vec![operation.clone()] }
    }

    /// Like [`Route::get`], for a request with a `body` of that schema.
    pub fn post<T: 'static>(
        path: &str,
        handler: impl Handler<T, Gate>,
        summary: &str,
        body: Value,
        schema: Value,
    ) -> Route {
        Route::on(POST, path, handler, summary, body, schema)
    }

    /// Like [`Route::post`], for any method.
    pub fn on<T: 'static>(
        Method(filter, method): Method,
        path: &str,
        handler: impl Handler<T, Gate>,
        summary: &str,
        body: Value,
        schema: Value,
    ) -> Route {
        let route = Route::get(path, handler.clone(), summary, schema);
        Route {
            handler: routing::on(filter, handler),
            operation: Operation { method, body, ..route.operation },
            ..route
        }
    }

    pub fn takes(mut self, parameters: &[Parameter]) -> Route {
        self.operation.parameters.extend_from_slice(parameters);
        self
    }

    /// Adds a media type that it can answer in.
    pub fn or_as(mut self, media_type: &'static str) -> Route {
        self.operation.media_types.push(media_type);
        self
    }

    /// Lets anyone call it, with no token.
    pub fn open(mut self) -> Route {
        self.operation.audience = Audience::Anyone;
        self
    }

    /// Lets callers other than the admin call it.
    pub fn for_tenants(mut self) -> Route {
        self.operation.audience = Audience::Tenants;
        self
    }

    pub fn described_as(self, instances: Instances) -> Route {
        Route { instances, ..self }
    }

    pub fn operations(&self, catalog: &Catalog) -> Vec<Operation> {
        (self.instances)(&self.operation, catalog)
    }

    #[expect(clippy::disallowed_methods)]
    pub fn mount(router: Router<Gate>, route: Route) -> Router<Gate> {
        let handler = match route.operation.audience {
            Audience::Admin => route.handler.route_layer(middleware::from_fn(auth::only_admin)),
            Audience::Anyone | Audience::Tenants => route.handler,
        };
        router.route(&route.operation.path, handler)
    }
}
