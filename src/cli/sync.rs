//! `kubetables sync`

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures::TryFutureExt;
use indicatif::HumanCount;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::listen::Listening;
use super::options::{ClusterAccess, Global};
use super::reload;
use super::serve;
use super::terminal::{Progress, stop_on_signal};
use crate::kinds::Pattern;
use crate::model::stream::AuditInterval;
use crate::redact::Rules;
use crate::setup::Setup;
use crate::store::write::retention::{Age, Policy, Size};
use crate::store::{Mode, Store};
use crate::sync::{Companion, Fleet, Monitor, Settings};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    what: What,
    /// Exit when every stream has caught up or is forbidden; with 1 if any failed
    #[arg(long)]
    once: bool,
    /// Serve /metrics, /healthz and /readyz, and nothing else, on this address
    #[arg(long, env = "KUBETABLES_METRICS_LISTEN", value_name = "HOST:PORT")]
    metrics_listen: Option<String>,
    #[command(flatten, next_help_heading = "With --metrics-listen")]
    listening: Listening,
}

#[derive(clap::Args)]
pub struct What {
    #[command(flatten)]
    pub access: ClusterAccess,
    /// Sync only these kinds, given by names or by globs such as '*.example.com'
    #[arg(long, visible_alias = "kind", value_name = "KINDS", value_delimiter = ',')]
    kinds: Vec<Pattern>,
    /// Sync these kinds besides the built-in or configured ones
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    extra_kinds: Vec<Pattern>,
    /// Sync only these namespaces, which needs rights in those alone
    #[arg(short, long, visible_alias = "namespace", value_name = "NAMES", value_delimiter = ',')]
    namespaces: Vec<String>,
    /// Drop history that is older than this; or `unlimited` [default: 35d]
    #[arg(long, value_name = "DURATION")]
    retention_age: Option<Age>,
    /// Drop the oldest history of a cluster that has more than this; or `unlimited` [default: 4Gi]
    #[arg(long, value_name = "SIZE")]
    retention_bytes: Option<Size>,
    /// Compare each stream with the cluster about this often, and mend any drift; or `never` [default: 1h]
    #[arg(long, value_name = "DURATION")]
    audit_every: Option<AuditInterval>,
}

impl What {
    /// Opens the store, once all else is known to be in order, and claims the clusters.
    pub async fn claim(self, global: &Global, once: bool) -> Result<(Store, Fleet)> {
        let config = global.config()?;
        let (kinds, mut extra_kinds) =
            if self.kinds.is_empty() { (config.kinds, config.extra_kinds) } else { (self.kinds, Vec::new()) };
        extra_kinds.extend(self.extra_kinds);
        let namespaces = if self.namespaces.is_empty() { config.namespaces } else { self.namespaces };
        let rules = Rules::new(&config.redact)?;
        let retention = Policy {
            age: self.retention_age.unwrap_or(config.retention.age),
            bytes: self.retention_bytes.unwrap_or(config.retention.bytes),
        };
        let companion = config.namespace_setup.map(|table| namespace_setup(table, once)).transpose()?;
        let settings = Settings {
            companion,
            kinds,
            extra_kinds,
            namespaces,
            columns: config.columns,
            rules,
            retention,
            audit_every: self.audit_every.unwrap_or(config.audit_every),
            once,
            metrics: global.metrics.clone(),
        };
        let clusters = match once {
            true => watch::channel(self.access.connect(global).await?).1,
            false => reload::clusters(global, self.access).await?,
        };
        // Each stream has a connection of its own.
        if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
            tracing::debug!("cannot raise the limit on open files: {error}");
        }
        let store = global.store(Mode::Create).await?;
        let fleet = Fleet::claim(&store, clusters, settings).await?;
        Ok((store, fleet))
    }
}

fn namespace_setup(table: toml::Table, once: bool) -> Result<Companion> {
    let setup = Arc::new(Setup::new(table)?);
    Ok(Arc::new(move |cluster, tenure| {
        Box::pin(setup.clone().run(cluster, tenure, once).map_err(|error| error.to_string()))
    }))
}

pub async fn run(global: &Global, Args { what, once, metrics_listen, listening }: Args) -> Result<()> {
    let stop = stop_on_signal()?;
    let listener = match metrics_listen {
        Some(address) => Some(listening.bind(&address, "--metrics-listen").await?),
        None => None,
    };
    let (store, fleet) = what.claim(global, once).await?;
    let outcome = serve::monitored(with_progress(fleet, stop.clone()), listener, &store, &global.metrics).await;
    store.close().await;
    ensure!(!once || !stop.is_cancelled(), "stopped before catching up; the next sync goes on from here");
    outcome
}

pub async fn with_progress(fleet: Fleet, stop: CancellationToken) -> Result<()> {
    let _bar = tokio_util::task::AbortOnDropHandle::new(tokio::spawn(show_progress(fleet.monitor())));
    Ok(fleet.run(stop).await?)
}

async fn show_progress(monitor: Monitor) {
    let progress = Progress::start("Syncing", "streams");
    while let Some(summary) = Some(monitor.summary()).filter(|summary| summary.settled < summary.streams) {
        progress.show(
            summary.settled as u64,
            summary.streams as u64,
            &format!(", {} objects", HumanCount(summary.objects)),
        );
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}
