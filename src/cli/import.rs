//! `kubetables import`

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use tokio_util::task::AbortOnDropHandle;

use super::options::Global;
use super::terminal::Progress;
use crate::import::{Outcome, Settings, Sources, import};
use crate::query::selector;
use crate::redact::Rules;
use crate::store::Mode;

#[derive(clap::Args)]
pub struct Args {
    /// JSON or YAML files, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The cluster to load them as; it must not be one that is synced
    #[arg(long, value_name = "NAME")]
    cluster: String,
    /// The cluster's labels, in place of any that it has
    #[arg(long = "cluster-label", value_name = "KEY=VALUE", value_delimiter = ',', value_parser = selector::parse_label)]
    labels: Vec<(String, String)>,
    /// The namespace of objects that name none
    #[arg(short, long, value_name = "NAME", default_value = "default", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    namespace: String,
}

pub async fn run(global: &Global, Args { files, cluster, labels, namespace }: Args) -> Result<()> {
    ensure!(!cluster.is_empty() && !cluster.contains(','), "--cluster takes one name, with no comma");
    let (rules, sources) = (Rules::new(&global.config()?.redact)?, Sources::find(&files)?);
    let (store, progress) = (global.store(Mode::Create).await?, Arc::<AtomicU64>::default());
    let bar = AbortOnDropHandle::new(tokio::spawn(show_progress(progress.clone(), sources.bytes)));
    let outcome =
        import(&store, sources, Settings { cluster: cluster.clone(), labels, namespace, rules, progress }).await;
    drop(bar);
    store.close().await;
    let Outcome { loaded, refused, faults } = outcome?;
    let kinds: Vec<String> = loaded.iter().map(|(resource, count)| format!("{count} {resource}")).collect();
    let summary = match loaded.values().sum::<u64>() {
        0 => "loaded no objects".into(),
        _ => format!("loaded into cluster {cluster}: {}", kinds.join(", ")),
    };
    if refused > 0 {
        let more = if refused > faults.len() as u64 { "\n  ..." } else { "" };
        bail!("{summary}\n{refused} refused:\n  {}{more}", faults.join("\n  "));
    }
    ensure!(!loaded.is_empty(), "{summary}; the input has none");
    tracing::info!("{}", summary.escape_debug());
    Ok(())
}

async fn show_progress(read: Arc<AtomicU64>, total: u64) {
    let progress = Progress::start("Importing", "MiB");
    loop {
        let read = read.load(Ordering::Relaxed);
        progress.show(read >> 20, total.max(read) >> 20, "");
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}
