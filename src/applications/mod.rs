//! Applications, which are Helm releases. Nothing but `cli` imports this module.
//!
//! `redact` keeps a summary of each stored revision, and the views over those are declared with the reports.
//! Writes go to the cluster alone, and come back through sync.

mod describe;
mod error;
mod helm;
mod kubesphere;
mod naming;
mod reads;
mod release;
mod request;
mod settings;
mod writer;
mod writes;

pub use error::Error;
pub use request::{Change, Chart, Package, Request};
pub use settings::Settings;
pub use writer::{Receipt, Writer};
pub use writes::Writes;

use crate::api::extension::Route;

pub fn routes() -> Vec<Route> {
    [reads::routes(), writes::routes(), kubesphere::routes()].into_iter().flatten().map(Route::for_tenants).collect()
}
