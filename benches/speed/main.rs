//! Times the release binary against any cluster, and prints each figure beside its target. See docs/speed.md.

mod awkward;
mod cluster;
mod commands;
mod pages;
mod program;
mod report;
mod soak;
mod writes;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use program::Program;
use report::Report;

#[derive(Parser)]
struct Options {
    /// An empty Postgres database. Without it, a temporary SQLite file is used
    #[arg(long)]
    postgres: Option<String>,
    /// A shell command that makes {changes} changes to pods, {rate} a second; a rate of 0 means at once
    #[arg(long)]
    churn: Option<String>,
    /// How many changes the store has seen before history and disk are measured
    #[arg(long, default_value_t = 200_000)]
    history: u32,
    /// The parts to run after the first sync
    #[arg(long, value_delimiter = ',', default_value = "pages,awkward,commands,churn,history,rebuild")]
    parts: Vec<Part>,
    /// A Kubernetes token that may list pods in some namespaces. Its pages are then compared with the admin's
    #[arg(long)]
    tenant: Option<String>,
    /// How long the part `soak` lasts
    #[arg(long, default_value_t = 20)]
    minutes: u32,
    /// Varies the requests
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = env!("CARGO_BIN_EXE_kubetables"))]
    binary: PathBuf,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Pages,
    Awkward,
    Commands,
    Churn,
    History,
    Rebuild,
    Soak,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    let wants = |part| options.parts.contains(&part);
    let folder = tempfile::tempdir()?;
    let sqlite = || folder.path().join("speed.db").display().to_string();
    let program = Program { binary: options.binary.clone(), db: options.postgres.clone().unwrap_or_else(sqlite) };
    let report = Report::start(cluster::yardstick().await?, program.is_postgres());

    writes::first_sync(&program, &report).await?;
    let server = writes::restart(&program, &report).await?;
    let mut requests = pages::Requests::learn(&server, options.seed).await?;
    if wants(Part::Pages) {
        pages::idle(&server, &mut requests, &report).await?;
    }
    if wants(Part::Awkward) {
        awkward::pages(&server, &mut requests, &report).await?;
    }
    if wants(Part::Commands) {
        commands::time(&program, &mut requests, &report)?;
    }
    drop(server);
    if let Some(token) = &options.tenant {
        awkward::as_tenant(&program, token, options.seed, &report).await?;
    }
    if wants(Part::Rebuild) {
        writes::rebuild(&program, &report)?;
    }
    let Some(command) = options.churn else {
        println!("\nNothing that needs changes was measured, since --churn was not given.");
        return Ok(());
    };
    let churn = cluster::Churn(command);
    if wants(Part::Churn) {
        let server = program.serve().await?;
        writes::burst(&server, &churn, &report).await?;
        writes::lag(&server, &churn, &report).await?;
        pages::under_churn(&server, &churn, &mut requests, &report).await?;
    }
    if wants(Part::History) {
        let (server, midway) = writes::long_history(&program, &churn, options.history, &report).await?;
        pages::history(&server, &midway, &mut requests, &report).await?;
    }
    if wants(Part::Soak) {
        soak::run(&program, &churn, &mut requests, options.minutes).await?;
    }
    Ok(())
}
