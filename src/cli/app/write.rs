//! `kubetables app install`, `upgrade`, `rename` and `delete`, which act with the kubeconfig's credentials.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};

use crate::applications::{Change, Chart, Package, Request, Settings, Writer};
use crate::cli::options::{ClusterAccess, Global};
use crate::cli::output::Output;
use crate::cli::terminal::stop_on_signal;
use crate::import;
use crate::model::Type::{Bool, Int, Text};
use crate::render::Heading;

const MAX_VALUES_BYTES: usize = 2 << 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Install a chart, unless the release is there already
    Install(Deploy),
    /// Upgrade a release, unless it has that chart and those values already
    Upgrade(Deploy),
    /// Give a release a display name or a description; an empty one removes it
    Rename {
        #[command(flatten)]
        target: Target,
        /// A name for people to read. The release's own stays
        display_name: Option<String>,
        /// What it is for
        #[arg(long, value_name = "TEXT")]
        description: Option<String>,
    },
    /// Uninstall a release
    Delete(Target),
}

#[derive(clap::Args)]
pub struct Target {
    /// The release's name
    name: String,
    /// Its namespace, which must exist
    #[arg(short, long, value_name = "NAME")]
    namespace: String,
    /// Say what would happen, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    access: ClusterAccess,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Deploy {
    #[command(flatten)]
    target: Target,
    /// REPOSITORY/CHART from the configuration, or whatever helm takes, such as a folder
    chart: String,
    /// The chart's version [default: the latest]
    #[arg(long)]
    version: Option<String>,
    /// A YAML file of values, or - for standard input. An upgrade without it keeps the release's values
    #[arg(short = 'f', long, value_name = "FILE")]
    values: Option<PathBuf>,
}

impl Deploy {
    fn into_change(self, settings: &Settings, change: fn(Package) -> Change) -> Result<(Target, Change)> {
        let chart = Chart::published(&self.chart, &settings.repositories).unwrap_or(Chart::Given(self.chart));
        let values = self.values.map(read_values).transpose()?;
        Ok((self.target, change(Package { chart, version: self.version, values })))
    }
}

fn read_values(path: PathBuf) -> Result<Vec<u8>> {
    let mut values = Vec::new();
    import::open(&path)
        .and_then(|file| file.take(MAX_VALUES_BYTES as u64 + 1).read_to_end(&mut values))
        .map_err(|error| anyhow!("cannot read the values {}: {error}", path.display()))?;
    ensure!(values.len() <= MAX_VALUES_BYTES, "the values are past the limit of {} MiB", MAX_VALUES_BYTES >> 20);
    Ok(values)
}

pub async fn run(global: &Global, command: Command) -> Result<()> {
    let settings = Settings::new(global.config()?.applications)?;
    let (Target { name, namespace, dry_run, access, output }, change) = match command {
        Command::Install(deploy) => deploy.into_change(&settings, Change::Install)?,
        Command::Upgrade(deploy) => deploy.into_change(&settings, Change::Upgrade)?,
        Command::Rename { target, display_name, description } => (target, Change::Rename { display_name, description }),
        Command::Delete(target) => (target, Change::Delete),
    };
    let [cluster] = &access.connect(global).await?[..] else {
        bail!("a write goes to one cluster; give one --context")
    };
    let actor = cluster.who_am_i().await?;
    let store = global.store_for_actions().await?;
    // Ctrl-C reaches helm too. This process stays to record how that ends.
    let _stop = stop_on_signal()?;
    let receipt = Writer::new(settings)
        .write(&store.reader(None, None), cluster, &actor, Request { namespace, name, change, dry_run })
        .await;
    store.close().await;
    let texts = ["cluster", "namespace", "name", "action"].map(|name| (name, Text));
    let rest = [("changed", Bool), ("dry_run", Bool), ("revision", Int), ("chart", Text), ("chart_version", Text)];
    let headings = texts.into_iter().chain(rest).map(|(name, ty)| Heading::new(name, ty)).collect();
    Ok(output.print(headings, &[serde_json::to_value(receipt?)?])?)
}
