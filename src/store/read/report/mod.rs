//! The shipped reports. Each is one SELECT, which is both a view for SQL users and the statement behind its route.
//!
//! To add one, declare a [`Report`] in a file of its own, and list it in [`all`].

pub mod applications;
mod capacity;
mod chargeback;
mod declaration;
mod images;
mod pods;
mod query;
mod quotas;
mod rollouts;
mod run;
mod sql;
mod storage;
mod upgrade;

use std::sync::LazyLock;

pub use declaration::{Parameter, Report};
pub use query::ReportQuery;
pub use run::Answer;
use sql::Sql;

use crate::query::Invalid;

pub fn all() -> &'static [Report] {
    static ALL: LazyLock<Vec<Report>> = LazyLock::new(|| {
        vec![
            // In the order in which they are listed.
            capacity::of_clusters(),
            capacity::of_nodes(),
            quotas::usage(),
            quotas::headroom(),
            images::inventory(),
            images::runs(),
            pods::crash_loops(),
            pods::pending(),
            rollouts::stuck(),
            storage::unused(),
            pods::missing_resources(),
            upgrade::readiness(),
            chargeback::report(),
        ]
    });
    &ALL
}

/// The report with this name, in which `-` may stand for `_`.
pub fn find(name: &str) -> Result<&'static Report, Invalid> {
    let names = all().iter().map(|report| &report.name);
    let found = all().iter().find(|report| report.name == name.replace('-', "_"));
    found.ok_or_else(|| Invalid::new("report", format!("there is no report {name:?}")).choose_from(names))
}
