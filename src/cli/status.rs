//! `kubetables status`

use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::client::Client;
use super::options::Global;
use super::output::Output;
use crate::model::Type::{Int, Text, Time};
use crate::model::lenient::items;
use crate::render::Heading;

#[derive(clap::Args)]
pub struct Args {
    /// Exit with 1 unless every stream is live
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    output: Output,
}

pub async fn run(global: &Global, Args { check, output }: Args) -> Result<()> {
    let status: Value = Client::open(global).await?.get(&["v1", "status"], &[]).await?;
    let place = || ["cluster", "resource", "namespace"].into_iter().map(|name| Heading::new(name, Text));
    if let Some(document) = output.format.document(&status) {
        std::io::stdout().write_all(document?.as_bytes())?;
    } else {
        let own =
            [("state", Text), ("objects", Int), ("drift", Int), ("synced_at", Time), ("worker", Text), ("error", Text)];
        output
            .print(place().chain(own.map(|(name, ty)| Heading::new(name, ty))).collect(), items(&status["streams"]))?;
        let problems = items(&status["problems"]);
        if output.is_table() && !problems.is_empty() {
            writeln!(std::io::stdout(), "\nStored whole, but with a field that could not be read:")?;
            output
                .print(place().chain(["name", "problem"].map(|name| Heading::new(name, Text))).collect(), problems)?;
        }
        let failures = items(&status["failures"]);
        if output.is_table() && !failures.is_empty() {
            writeln!(std::io::stdout(), "\nFailed, and due for another attempt:")?;
            let names = ["cluster", "reactor", "subject", "task"].map(|name| Heading::new(name, Text));
            let own = [Heading::new("attempts", Int), Heading::new("error", Text)];
            output.print(names.into_iter().chain(own).collect(), failures)?;
        }
    }
    ensure!(
        !check || status["current"] == true,
        "the store is not current; a stream is `stopped` while no worker runs"
    );
    Ok(())
}
