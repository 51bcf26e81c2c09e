//! `kubetables usage`

use anyhow::Result;
use serde_json::Value;

use super::client::Client;
use super::options::{Global, Scope};
use super::output::{Output, elements, warn_if_stale};
use crate::model::Type::{self, Bytes, Int, Millis, Text};
use crate::render::{Format, Heading};

/// The first `BRIEF` of these make the default table.
const COLUMNS: [(&str, Type); 17] = [
    ("cluster", Text),
    ("namespace", Text),
    ("pods", Int),
    ("running_pods", Int),
    ("cpu_request_millis", Millis),
    ("memory_request_bytes", Bytes),
    ("cpu_limit_millis", Millis),
    ("memory_limit_bytes", Bytes),
    ("deployments", Int),
    ("statefulsets", Int),
    ("daemonsets", Int),
    ("jobs", Int),
    ("cronjobs", Int),
    ("services", Int),
    ("ingresses", Int),
    ("persistentvolumeclaims", Int),
    ("roles", Int),
];
const BRIEF: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    output: Output,
}

pub async fn run(global: &Global, Args { scope, output }: Args) -> Result<()> {
    let answer: Value = Client::open(global).await?.get(&["v1", "usage"], &scope.params()).await?;
    warn_if_stale(&answer["freshness"]);
    let columns = match output.format {
        Format::Name => &COLUMNS[1..2],
        Format::Table => &COLUMNS[..BRIEF],
        _ => &COLUMNS,
    };
    Ok(output.print(columns.iter().map(|(name, ty)| Heading::new(*name, *ty)).collect(), elements(&answer["items"]))?)
}
