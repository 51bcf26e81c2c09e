//! Applications, which are Helm releases. Nothing but `cli` imports this module.
//!
//! `redact` keeps a summary of each stored revision, and the views over those are declared with the reports.

mod describe;
mod kubesphere;
mod reads;

use crate::api::extension::Route;

pub fn routes() -> Vec<Route> {
    [reads::routes(), kubesphere::routes()].into_iter().flatten().collect()
}
