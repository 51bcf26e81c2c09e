//! `kubetables place`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use serde::Serialize;

use super::options::{ClusterAccess, Global};
use super::output::Output;
use crate::import;
use crate::model::Type;
use crate::model::lenient::items;
use crate::placement::{self, Application, Reach, Report, Settings};
use crate::redact::Rules;
use crate::render::{Format, Heading};

#[derive(clap::Args)]
pub struct Args {
    /// The application's components and environments in YAML, or - for standard input
    #[arg(short, long, value_name = "FILE")]
    file: PathBuf,
    /// Apply the ManifestWorks, and remove what is no longer wanted. Without it only Placements are written, which
    /// the hub needs in order to decide
    #[arg(long)]
    apply: bool,
    /// Write nothing at all, not even a Placement
    #[arg(long)]
    dry_run: bool,
    /// How long to wait for the hub's decisions
    #[arg(long, value_name = "DURATION", default_value = "30s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    #[command(flatten)]
    access: ClusterAccess,
    #[command(flatten)]
    output: Output,
}

pub async fn run(global: &Global, Args { file, apply, dry_run, timeout, access, output }: Args) -> Result<()> {
    let application = import::open(&file).map_err(Into::into).and_then(Application::read);
    let application = application.map_err(|cause| anyhow!("{}: {cause}", file.display()))?;
    let rules = Rules::new(&global.config()?.redact)?;
    let [hub] = &access.connect(global).await?[..] else { bail!("place works on one hub; give one --context") };
    let store = if dry_run { None } else { Some(global.store_for_actions().await?) };
    let (reach, note) = match &store {
        None => (Reach::Nothing, Some("a dry run: nothing was written")),
        Some(store) if apply => (Reach::Everything(store), None),
        Some(store) => (
            Reach::Placements(store),
            Some(
                "no ManifestWork was written; --apply does that. The hub decides only on a Placement that it has, so \
                 those are written even without --apply; --dry-run writes nothing",
            ),
        ),
    };
    let report = placement::place(hub, &application, &rules, Settings { reach, patience: timeout }).await;
    if let Some(store) = &store {
        store.close().await;
    }
    let report = report?;
    print(&report, output, note.is_some())?;
    if let Some(note) = note {
        eprintln!("note: {note}");
    }
    let failures: Vec<String> = report.failures().iter().map(|(name, reason)| format!("{name}: {reason}")).collect();
    if !failures.is_empty() {
        bail!("these environments failed:\n  {}", failures.join("\n  "));
    }
    Ok(())
}

fn print(report: &Report, output: Output, with_manifests: bool) -> Result<()> {
    if let Some(document) = output.format.document(report) {
        return Ok(io::stdout().write_all(document?.as_bytes())?);
    }
    if output.is_table() {
        table(output, &["environment", "status", "clusters", "reason"], &report.decisions)?;
        writeln!(io::stdout())?;
    }
    table(output, &["object", "environment", "action", "outcome", "reason"], &report.changes)?;
    let shown = report.manifests.iter().filter(|_| with_manifests && output.is_table());
    for document in shown.filter_map(|work| Format::Yaml.document(work)) {
        write!(io::stdout(), "---\n{}", document?)?;
    }
    Ok(())
}

fn table(output: Output, columns: &[&str], rows: &impl Serialize) -> Result<()> {
    let heading = |name: &&str| Heading::new(*name, if *name == "clusters" { Type::List } else { Type::Text });
    Ok(output.print(columns.iter().map(heading).collect(), items(&serde_json::to_value(rows)?))?)
}
