//! `kubetables usage`

use anyhow::Result;
use serde_json::{Value, json};

use super::client::Client;
use super::options::{Global, Scope};
use super::output::{Output, warn_if_stale};
use crate::model::Type::{self, Bytes, Int, Json, Millis, Real, Text};
use crate::model::lenient::items;
use crate::render::{Format, Heading};

/// The first `BRIEF` of these make the default table.
const COLUMNS: [(&str, Type); 17] = [
    ("pods", Int),
    ("running_pods", Int),
    ("cpu_request_millis", Millis),
    ("memory_request_bytes", Bytes),
    ("cpu_limit_millis", Millis),
    ("memory_limit_bytes", Bytes),
    ("quota_percent", Real),
    ("quota_resource", Text),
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
const RESOURCE_COLUMNS: [&str; 7] = ["resource", "hard", "used", "left", "percent", "quota", "scopes"];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// A row for each namespace, cluster, value of the namespaces' label.KEY, or value of cluster.label.KEY
    #[arg(long, value_name = "GROUPING", default_value = "namespace")]
    by: String,
    /// A row for each resource, with its hard limit and what is used and left
    #[arg(long)]
    resources: bool,
    /// Columns to sort by, with - for descending; -quota_percent puts those nearest a quota first
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    sort: Option<String>,
    /// Stop after this many namespaces or groups
    #[arg(long, value_name = "COUNT")]
    limit: Option<usize>,
    #[command(flatten)]
    output: Output,
}

pub async fn run(global: &Global, Args { scope, by, resources, sort, limit, output }: Args) -> Result<()> {
    let mut columns = match by.as_str() {
        "namespace" if output.format == Format::Name => vec![("namespace", Text)],
        "namespace" => vec![("cluster", Text), ("namespace", Text)],
        "cluster" => vec![("cluster", Text), ("namespaces", Int)],
        _ => vec![("group", Text), ("namespaces", Int)],
    };
    let mut params = scope.params();
    let limit = limit.map(|limit| limit.to_string());
    params.extend([("by", by), ("sort", sort.unwrap_or_default()), ("limit", limit.unwrap_or_default())]);
    let answer: Value = Client::open(global).await?.get(&["v1", "usage"], &params).await?;
    warn_if_stale(&answer["freshness"]);
    let mut rows = items(&answer["items"]).to_vec();
    match output.format {
        _ if resources => {
            rows = rows.iter().flat_map(|entry| resource_rows(entry, &columns, output)).collect();
            columns.extend(RESOURCE_COLUMNS.map(|name| (name, Text)));
        }
        Format::Table => columns.extend(&COLUMNS[..BRIEF]),
        Format::Json | Format::Yaml => columns.extend(COLUMNS.iter().chain(&[("resources", Json)])),
        _ => columns.extend(COLUMNS),
    }
    Ok(output.print_found(
        "namespaces",
        columns.into_iter().map(|(name, ty)| Heading::new(name, ty)).collect(),
        &rows,
    )?)
}

fn resource_rows(entry: &Value, identity: &[(&str, Type)], output: Output) -> Vec<Value> {
    let row = |(resource, allowance): (&String, &Value)| {
        let mut row = allowance.clone();
        row["resource"] = json!(resource);
        identity.iter().for_each(|(name, _)| row[name] = entry[name].clone());
        output.fit_quota_figures(&mut row);
        row
    };
    entry["resources"].as_object().into_iter().flatten().map(row).collect()
}
