//! Namespace set-up: a reactor that gives namespaces their roles, bindings and Secrets, and tells a webhook of them.
//!
//! The log says when to look, and which namespaces came and went. What to write is decided from the live cluster, so
//! a late or repeated pass does no harm.

mod attempts;
mod board;
mod converge;
mod feed;
mod namespace;
mod owned;
mod reactor;
mod roles;
mod secrets;
mod settings;
mod site;
mod webhook;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::cluster::Cluster;
use crate::store::write::Tenure;
use reactor::Reactor;
pub use settings::Settings;
use webhook::Webhook;

const RESTART_PAUSE: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("in the configuration's [namespace_setup]: {0}")]
    Settings(String),
    #[error("cannot use the webhook's secret_file {}: {cause}", path.display())]
    SigningSecret { path: PathBuf, cause: String },
    #[error("cannot set up TLS for the webhook: {0}")]
    Tls(#[from] crate::https::Error),
    #[error(transparent)]
    Store(#[from] crate::store::Error),
    #[error("a task of namespace set-up ended abruptly: {0}")]
    Task(#[from] tokio::task::JoinError),
    #[error("namespace set-up is unfinished: {0}; `kubetables status` lists every failure")]
    Unfinished(String),
}

pub struct Setup {
    settings: Settings,
    webhook: Option<Webhook>,
}

impl Setup {
    /// Checks the `[namespace_setup]` table of the configuration.
    pub fn new(table: toml::Table) -> Result<Setup, Error> {
        let settings = Settings::read(table)?;
        Ok(Setup { webhook: settings.webhook.as_ref().map(Webhook::new).transpose()?, settings })
    }

    /// Reacts to one cluster until it is dropped. With `once`, it tries what is due one time and returns.
    pub async fn run(self: Arc<Setup>, cluster: Cluster, tenure: Tenure, once: bool) -> Result<(), Error> {
        loop {
            match Reactor::run(&self, &cluster, &tenure, once).await {
                Err(error) if !once => tracing::warn!(cluster = cluster.name(), "namespace set-up restarts: {error}"),
                outcome => return outcome,
            }
            tokio::time::sleep(RESTART_PAUSE).await;
        }
    }
}
