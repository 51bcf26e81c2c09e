//! `kubetables sql`

use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::client::Client;
use super::options::Global;
use super::output::Output;
use crate::model::Type;
use crate::render::Heading;
use crate::store::{Mode, ResultSet, SqlLimits};

const NOTES: &str = "\
Each built-in kind has a view, such as pods, and one of its past, such as pods_history. docs/schema.md lists all views,
among them containers, workloads, changes and the reports.

With --server, the server's limits on rows, memory and time apply in place of these.";

#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Args {
    /// One SELECT statement
    query: String,
    /// Fail if the result has more rows than this
    #[arg(long, value_name = "ROWS", default_value_t = 1_000_000)]
    max_rows: usize,
    /// Fail if the result takes more memory than this
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    max_mib: usize,
    /// Fail if the query runs for longer than this
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    #[command(flatten)]
    output: Output,
}

pub async fn run(global: &Global, args: Args) -> Result<()> {
    let limits = SqlLimits { rows: args.max_rows, mebibytes: args.max_mib, duration: args.timeout };
    let result = match global.remote.server() {
        Some(_) => {
            let mut answer: Value = Client::open(global).await?.post("/v1/sql", &json!({"query": args.query})).await?;
            let [columns, rows] = ["columns", "rows"].map(|key| answer[key].take());
            ResultSet { columns: serde_json::from_value(columns)?, rows: serde_json::from_value(rows)? }
        }
        // The route has a server's limits, and gives up the login's rights.
        None => global.store(Mode::Read).await?.sql(&args.query, limits).await?,
    };
    let mut printer =
        args.output.printer(result.columns.into_iter().map(|name| Heading::new(name, Type::Text)).collect())?;
    result.rows.iter().try_for_each(|row| printer.row(&row.iter().collect::<Vec<_>>()))?;
    Ok(printer.finish()?)
}
