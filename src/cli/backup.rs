//! `kubetables backup`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::options::Global;
use super::terminal::stop_on_signal;
use crate::store::Mode;

#[derive(clap::Args)]
pub struct Args {
    /// The file to make; it must not exist
    file: PathBuf,
}

pub async fn run(global: &Global, Args { file }: Args) -> Result<()> {
    let (stop, store) = (stop_on_signal()?, global.store(Mode::Read).await?);
    stop.run_until_cancelled(store.back_up(&file)).await.context("interrupted; no backup was made")??;
    tracing::info!("copied the store to {}", file.display());
    Ok(())
}
