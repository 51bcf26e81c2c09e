//! `--auth`: whose tokens a server takes.

use crate::cluster::Clusters;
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
    pub fn asks_clusters(&self) -> bool {
        self.auth == Mode::Kubernetes
    }

    pub fn tenants(&self, store: &Store, clusters: Clusters) -> Option<Tenants> {
        self.asks_clusters().then(|| Tenants::new(store.clone(), clusters))
    }
}
