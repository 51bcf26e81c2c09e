//! `kubetables app`: its subcommands, and those of them that read.

mod write;

use std::io::Write;

use anyhow::Result;
use serde_json::Value;

use super::client::Client;
use super::options::{Global, Scope};
use super::output::{Output, warn_if_stale};
use super::report;
use crate::applications::{Settings, Writer};
use crate::model::Type::{self, Int, Text, Time};
use crate::model::lenient::items;
use crate::render::Heading;

/// Each table of a description: its key in the answer, and its columns.
const SECTIONS: [(&str, &[(&str, Type)]); 7] = [
    (
        "revisions",
        &[("revision", Int), ("status", Text), ("chart", Text), ("chart_version", Text), ("updated_at", Time)],
    ),
    ("objects", &[("kind", Text), ("name", Text)]),
    ("deployments", WORKLOAD),
    ("statefulsets", WORKLOAD),
    ("daemonsets", WORKLOAD),
    ("services", &[("name", Text), ("type", Text), ("cluster_ip", Text), ("ports", Type::List)]),
    ("ingresses", &[("name", Text), ("hosts", Type::List), ("services", Type::List)]),
];
const WORKLOAD: &[(&str, Type)] = &[("name", Text), ("status", Text), ("ready", Int), ("desired", Int)];
const SUMMARY: [&str; 7] = ["cluster", "namespace", "name", "status", "chart", "display_name", "description"];

#[derive(clap::Subcommand)]
pub enum Command {
    /// List Helm releases
    #[command(visible_alias = "ls")]
    List(List),
    /// Show a release's revisions, objects, workloads, services and ingresses
    Describe(Describe),
    #[command(flatten)]
    Write(write::Command),
}

#[derive(clap::Args)]
pub struct List {
    #[command(flatten)]
    scope: Scope,
    /// Conditions on columns, such as 'status!=deployed,chart=redis'
    #[arg(long = "where", value_name = "CONDITIONS")]
    conditions: Vec<String>,
    /// Text that the name or the display name contains
    #[arg(long, value_name = "TEXT")]
    search: Option<String>,
    /// Columns to sort by, with - for descending [default: -created_at]
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    sort: Option<String>,
    /// Stop after this many rows
    #[arg(long, value_name = "ROWS")]
    limit: Option<usize>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Describe {
    /// The release's name
    name: String,
    /// Its cluster, if the name is in several
    #[arg(long, value_name = "NAME")]
    cluster: Option<String>,
    /// Its namespace, if the name is in several
    #[arg(short, long, value_name = "NAME")]
    namespace: Option<String>,
    /// The revision whose objects to show [default: the latest]
    #[arg(long, value_name = "NUMBER")]
    revision: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub async fn run(global: &Global, command: Command) -> Result<()> {
    match command {
        Command::List(args) => list(&Client::open(global).await?, args).await,
        Command::Describe(args) => describe(&Client::open(global).await?, args).await,
        Command::Write(command) => write::run(global, command).await,
    }
}

/// What a server needs for writes, if the configuration turns them on.
pub fn writer(global: &Global) -> Result<Option<Writer>> {
    let settings = Settings::new(global.config()?.applications)?;
    Ok(settings.writes.then(|| Writer::new(settings)))
}

async fn list(client: &Client, List { scope, conditions, search, sort, limit, output }: List) -> Result<()> {
    let mut params = scope.params();
    let own = [("search", search), ("sort", sort), ("limit", limit.map(|limit| limit.to_string()))];
    params.extend(own.map(|(name, value)| (name, value.unwrap_or_default())));
    params.push(("where", conditions.join(",")));
    report::print("releases", client.get(&["v1", "applications"], &params).await?, output)
}

async fn describe(client: &Client, Describe { name, cluster, namespace, revision, output }: Describe) -> Result<()> {
    let params = [("cluster", cluster), ("namespace", namespace), ("revision", revision)];
    let params = params.map(|(name, value)| (name, value.unwrap_or_default()));
    let answer: Value = client.get(&["v1", "applications", &name], &params).await?;
    warn_if_stale(&answer["freshness"]);
    if let Some(document) = output.format.document(&answer).transpose()? {
        return Ok(std::io::stdout().write_all(document.as_bytes())?);
    }
    output.print(SUMMARY.map(|name| Heading::new(name, Text)).into(), std::slice::from_ref(&answer["application"]))?;
    for (key, columns) in SECTIONS.into_iter().filter(|(key, _)| output.is_table() && !items(&answer[key]).is_empty()) {
        writeln!(std::io::stdout(), "\n{key}:")?;
        output.print(columns.iter().map(|(name, ty)| Heading::new(*name, *ty)).collect(), items(&answer[key]))?;
    }
    Ok(())
}
