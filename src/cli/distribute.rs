//! `kubetables distribute`

use anyhow::{Result, ensure};

use super::options::Global;
use super::terminal::Progress;
use crate::store::Mode;

#[derive(clap::Args)]
pub struct Args {
    /// How many shards each table gets, which is the most nodes that can share them. Only the first run chooses
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..=1024))]
    shards: u32,
}

pub async fn run(global: &Global, Args { shards }: Args) -> Result<()> {
    ensure!(global.is_postgres(), "`distribute` is for Citus; give --db the postgres:// URL of its coordinator");
    let store = global.store(Mode::Create).await?;
    let progress = Progress::start("Distributing", "tables");
    store.distribute(shards, |done, total| progress.show(done, total, "")).await?;
    drop(progress);
    store.close().await;
    tracing::info!("the tables are distributed by cluster");
    Ok(())
}
