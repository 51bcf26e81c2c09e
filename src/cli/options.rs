//! Options that several commands share.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::remote::RemoteOptions;
use crate::cluster::{self, Access, Cluster};
use crate::config::{self, Config};
use crate::metrics::Metrics;
use crate::store::{Mode, Store};
use crate::{applications, setup};

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// A SQLite file, or a postgres:// URL
    #[arg(long, global = true, env = "KUBETABLES_DB", hide_env_values = true, default_value = "kubetables.db")]
    db: String,
    /// A postgres:// URL of a login that can only read, for users' SQL
    #[arg(long, global = true, env = "KUBETABLES_SQL_DB", hide_env_values = true, value_name = "URL")]
    sql_db: Option<String>,
    /// A TOML configuration file
    #[arg(long, global = true, env = "KUBETABLES_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// What this process counts.
    #[arg(skip)]
    pub metrics: Metrics,
    #[command(flatten)]
    pub remote: RemoteOptions,
}

/// The tables that [`Config`] hands on unread. Reading them from the file itself gives their errors a line.
#[derive(serde::Deserialize)]
struct ModuleTables {
    #[serde(rename = "applications")]
    _applications: Option<applications::Settings>,
    #[serde(rename = "namespace_setup")]
    _namespace_setup: Option<setup::Settings>,
}

impl Global {
    pub async fn store(&self, mode: Mode) -> Result<Store> {
        ensure!(
            self.remote.server().is_none(),
            "this command needs the database itself; leave out --server, and unset KUBETABLES_SERVER"
        );
        let store = Store::open(&self.db.parse()?, mode).await?;
        let Some(login) = self.sql_db.as_deref().filter(|login| !login.is_empty()) else { return Ok(store) };
        let login =
            login.parse().map_err(|_| anyhow::anyhow!("--sql-db takes postgres://USER:PASSWORD@HOST/DATABASE"))?;
        Ok(store.with_sql_login(login)?)
    }

    /// A store to record actions in. That takes no writer's lock, which a running worker may hold.
    pub async fn store_for_actions(&self) -> Result<Store> {
        match self.store(Mode::Read).await {
            Ok(store) if !store.is_replica() => Ok(store),
            _ => self.store(Mode::Create).await,
        }
    }

    pub fn is_postgres(&self) -> bool {
        matches!(self.db.parse(), Ok(crate::store::Location::Postgres(_)))
    }

    pub fn config_path(&self) -> Option<PathBuf> {
        self.config.clone()
    }

    pub fn config(&self) -> Result<Config> {
        let Some(path) = &self.config else { return Ok(Config::default()) };
        let file = config::File::read(path)?;
        file.parse::<ModuleTables>()?;
        Ok(file.config()?)
    }
}

/// Reads `KIND NAME`, or `KIND/NAME` as `-o name` prints it.
pub fn kind_and_name(kind: String, name: Option<String>) -> (String, Option<String>) {
    match kind.split_once('/') {
        Some((kind, own)) if name.is_none() => (kind.into(), Some(own.into())),
        _ => (kind, name),
    }
}

#[derive(Clone, clap::Args)]
pub struct ClusterAccess {
    /// The kubeconfig to use, in place of KUBECONFIG or ~/.kube/config
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// A context or a configured cluster to use, in place of the default; NAME= names its cluster. Repeatable
    #[arg(long = "context", value_name = "[NAME=]CONTEXT")]
    contexts: Vec<String>,
    /// Use every context of the kubeconfig
    #[arg(long)]
    all_contexts: bool,
}

impl ClusterAccess {
    pub fn resolve(self, global: &Global) -> Result<Access> {
        let ClusterAccess { kubeconfig, contexts, all_contexts } = self;
        Ok(Access { kubeconfig, contexts, all_contexts, configured: global.config()?.clusters })
    }

    pub async fn connect(self, global: &Global) -> Result<Vec<Cluster>> {
        Ok(cluster::connect(&self.resolve(global)?).await?)
    }
}

/// The part of the store that a read command covers.
#[derive(clap::Args)]
pub struct Scope {
    /// Only these clusters
    #[arg(long = "cluster", alias = "context", value_name = "NAME", value_delimiter = ',')]
    clusters: Vec<String>,
    /// Only clusters whose labels match, such as 'env=prod,region in (eu,us)'
    #[arg(long, value_name = "SELECTOR")]
    cluster_selector: Vec<String>,
    /// Only these namespaces
    #[arg(short, long = "namespace", value_name = "NAME", value_delimiter = ',')]
    namespaces: Vec<String>,
    /// All namespaces, which is the default
    #[arg(short = 'A', long, conflicts_with = "namespaces")]
    all_namespaces: bool,
    /// As it was at a past time, such as 2026-05-01T09:30:00Z or -2h
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    at: Option<String>,
}

impl Scope {
    /// Whether a column of this name would only repeat the options.
    pub fn fixes(&self, column: &str) -> bool {
        column == "cluster" && self.clusters.len() == 1 || column == "namespace" && self.namespaces.len() == 1
    }

    pub fn params(&self) -> Vec<(&'static str, String)> {
        vec![
            ("cluster", self.clusters.join(",")),
            ("clusterSelector", self.cluster_selector.join(",")),
            ("namespace", self.namespaces.join(",")),
            ("at", self.at.clone().unwrap_or_default()),
        ]
    }
}
