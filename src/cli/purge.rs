//! `kubetables purge`

use anyhow::Result;

use super::options::Global;
use super::terminal::{Confirmation, Progress};
use crate::model::time::{self, Millis};
use crate::query::check_past;
use crate::redact::Rules;
use crate::store::Mode;

#[derive(clap::Args)]
pub struct Args {
    /// Also drop the history before this time, such as 2026-05-01T09:30:00Z, -7d or now
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = parse_time)]
    before: Option<Millis>,
    #[command(flatten)]
    confirmation: Confirmation,
}

fn parse_time(text: &str) -> Result<Millis, String> {
    let now = time::now();
    time::parse_typed(text, now).and_then(|time| check_past("before", time, now).map(|()| time).map_err(|e| e.cause))
}

pub async fn run(global: &Global, Args { before, confirmation }: Args) -> Result<()> {
    let rules = Rules::new(&global.config()?.redact)?;
    let store = global.store(Mode::Write).await?;
    let dropped = before.map(|before| format!(", and drops the history before {}", time::format_millis(before)));
    confirmation.ask(&format!("applies the redaction rules to all that is stored{}", dropped.unwrap_or_default()))?;
    let progress = Progress::start("Purging", "entries");
    let report = |step: &str, done, total| progress.show(done, total, &format!(", {step}"));
    let masked = store.purge(before, &|resource, object| rules.apply(resource, object), report).await?;
    drop(progress);
    store.close().await;
    tracing::info!("purged the store; masked values in {masked} log entries");
    Ok(())
}
