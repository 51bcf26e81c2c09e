//! Places an application on the clusters of an Open Cluster Management hub. `docs/placement.md` describes it.
//!
//! Only the command line uses this module.

mod application;
mod decide;
mod file;
mod hub;
mod objects;
mod run;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

pub use application::Application;
pub use file::Invalid;
pub use run::place;

use crate::store::Store;
use crate::{cluster, store};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{hub} is not an Open Cluster Management hub: it does not serve {resource}; name a hub with --context")]
    NotAHub { hub: String, resource: String },
    #[error(transparent)]
    Cluster(#[from] cluster::Error),
    #[error("stopped, since a write to the hub could not be recorded: {0}")]
    Record(#[from] store::Error),
}

/// What may be written to the hub. Each write is recorded in the store.
#[derive(Clone, Copy)]
pub enum Reach<'a> {
    Nothing,
    /// Placements are created and updated, since the hub decides only on those that it has.
    Placements(&'a Store),
    Everything(&'a Store),
}

pub struct Settings<'a> {
    pub reach: Reach<'a>,
    /// How long the hub has to decide.
    pub patience: Duration,
}

/// What was done or would be, in the order of the file and then of clusters' names.
#[derive(Default, Serialize)]
pub struct Report {
    pub decisions: Vec<Decision>,
    pub changes: Vec<Change>,
    /// The ManifestWorks, redacted.
    pub manifests: Vec<Value>,
}

#[derive(Serialize)]
pub struct Decision {
    pub environment: String,
    pub status: Verdict,
    pub clusters: Vec<String>,
    pub reason: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Placed,
    Unplaceable,
    /// In a dry run, the hub lacks the Placement that it would decide on.
    Undecided,
}

#[derive(Serialize)]
pub struct Change {
    pub environment: String,
    pub object: String,
    pub action: Verb,
    pub outcome: Outcome,
    pub reason: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Verb {
    Keep,
    Create,
    Update,
    Delete,
}

impl From<Verb> for &str {
    fn from(verb: Verb) -> Self {
        match verb {
            Verb::Keep => "keep",
            Verb::Create => "create",
            Verb::Update => "update",
            Verb::Delete => "delete",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Done,
    /// It is beyond the reach of this run.
    Planned,
    Failed,
}

impl Report {
    /// The environments that could not be placed, or of which some write failed, each with the first reason.
    pub fn failures(&self) -> BTreeMap<&str, &str> {
        let unplaced = self.decisions.iter().filter(|decision| decision.status == Verdict::Unplaceable);
        let failed = self.changes.iter().filter(|change| change.outcome == Outcome::Failed);
        let all = unplaced.map(|own| (&own.environment, &own.reason));
        let all = all.chain(failed.map(|own| (&own.environment, &own.reason)));
        all.rev().map(|(environment, reason)| (environment.as_str(), reason.as_deref().unwrap_or_default())).collect()
    }
}
