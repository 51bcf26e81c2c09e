//! `kubetables rebuild`

use anyhow::Result;

use super::options::Global;
use super::terminal::Progress;
use crate::store::Mode;

pub async fn run(global: &Global) -> Result<()> {
    let store = global.store(Mode::Write).await?;
    let progress = Progress::start("Rebuilding", "entries");
    let entries = store.rebuild(|done, total| progress.show(done, total, "")).await?;
    drop(progress);
    store.close().await;
    tracing::info!("rebuilt every table from {entries} log entries");
    Ok(())
}
