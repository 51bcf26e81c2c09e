//! What a module outside `api` needs in order to add routes. `cli` hands those to [`router_with`](super::router_with).

pub use super::conditional::Validator;
pub(crate) use super::kubesphere::{Scope, terms, v1alpha2};
pub use super::openapi::{Parameter, parameters, schemas};
pub use super::problem::Problem;
pub use super::reports::columns;
pub use super::route::{DELETE, PATCH, PUT, Route};
pub use super::{App, Caller, Path};
