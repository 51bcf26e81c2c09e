//! `--auth`: whose tokens a server takes.

use anyhow::Result;

use super::options::ClusterAccess;
use crate::store::Store;
use crate::tenants::Tenants;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Whose tokens are taken
    #[arg(long, env = "KUBETABLES_AUTH", value_name = "MODE", value_enum, default_value_t)]
    auth: Mode,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Mode {
    /// The admin token, and those of `token create`
    #[default]
    Token,
    /// Also callers' own Kubernetes tokens, each with the rights that its cluster gives it
    Kubernetes,
}

impl Args {
    pub async fn tenants(&self, access: ClusterAccess, store: &Store) -> Result<Option<Tenants>> {
        if self.auth != Mode::Kubernetes {
            return Ok(None);
        }
        let clusters = access.connect().await?;
        Ok(Some(Tenants::new(store.clone(), move || clusters.clone())))
    }
}
