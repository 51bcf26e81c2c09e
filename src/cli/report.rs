//! `kubetables report`

use anyhow::Result;
use serde_json::Value;

use super::client::Client;
use super::options::{Global, Scope};
use super::output::{Output, warn_if_stale};
use crate::api::kinds::ColumnInfo;
use crate::kinds::Visibility;
use crate::model::Type;
use crate::model::lenient::items;
use crate::render::{Format, Heading, cell};
use crate::store::read::report;

const EXAMPLES: &str = "\
Examples:
  kubetables report image_runs image=nginx
  kubetables report quota_headroom -n shop
  kubetables report chargeback from=-7d by=label.team core_rate=0.03 -o csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A report's name. Without one, the reports and their parameters are listed
    name: Option<String>,
    /// The report's own parameters, such as by=zone
    #[arg(value_name = "PARAMETER=VALUE", value_parser = parse_argument)]
    arguments: Vec<(String, String)>,
    #[command(flatten)]
    scope: Scope,
    /// Conditions on its columns, such as 'cpu_percent>80'
    #[arg(long = "where", value_name = "CONDITIONS", requires = "name")]
    conditions: Vec<String>,
    /// Columns to sort by, with - for descending
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true, requires = "name")]
    sort: Option<String>,
    /// Stop after this many rows
    #[arg(long, value_name = "ROWS", requires = "name")]
    limit: Option<usize>,
    #[command(flatten)]
    output: Output,
}

/// Advice for an unknown option, such as `--from`, that is some report's parameter.
pub fn advice_on(option: &str) -> Option<String> {
    let name = option.trim_start_matches('-').replace('-', "_");
    let is_parameter = report::all().iter().flat_map(|report| &report.parameters).any(|own| own.name == name);
    is_parameter.then(|| format!("a report takes it as {name}=VALUE, with no dashes"))
}

fn parse_argument(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as PARAMETER=VALUE; `kubetables report` lists them")?;
    Ok((name.into(), value.into()))
}

pub async fn run(global: &Global, args: Args) -> Result<()> {
    let client = Client::open(global).await?;
    let Some(name) = &args.name else {
        return list(&client.get(&["v1", "reports"], &[]).await?, args.output);
    };
    let mut params: Vec<(&str, String)> = args.scope.params();
    params.extend([
        ("where", args.conditions.join(",")),
        ("sort", args.sort.unwrap_or_default()),
        ("limit", args.limit.map(|limit| limit.to_string()).unwrap_or_default()),
    ]);
    params.extend(args.arguments.iter().map(|(name, value)| (name.as_str(), value.clone())));
    print("rows", client.get(&["v1", "reports", name], &params).await?, args.output)
}

/// Prints an answer that has a report's form. `subject` is what its rows are.
pub fn print(subject: &str, mut answer: Value, output: Output) -> Result<()> {
    warn_if_stale(&answer["freshness"]);
    for note in items(&answer["notes"]) {
        eprintln!("note: {}", cell::for_terminal(&cell::plain(note)));
    }
    let mut columns: Vec<ColumnInfo> = serde_json::from_value(answer["columns"].take())?;
    let mut rows: Vec<Value> = serde_json::from_value(answer["items"].take())?;
    if output.format == Format::Table {
        // A grouping leaves the columns of the other groupings empty.
        let is_filled = |name: &str| rows.iter().any(|row| !row[name].is_null());
        columns.retain(|column| {
            column.visibility == Visibility::Brief && (column.ty != Type::Text || is_filled(&column.name))
        });
    }
    rows.iter_mut().for_each(|row| output.fit_quota_figures(row));
    let headings = columns.into_iter().map(|column| Heading::new(column.name, column.ty)).collect();
    Ok(output.print_found(subject, headings, &rows)?)
}

fn list(reports: &Value, output: Output) -> Result<()> {
    let mut reports = items(&reports["items"]).to_vec();
    let usage = |parameter: &Value| {
        let choices: Vec<String> = items(&parameter["choices"]).iter().map(cell::plain).collect();
        let value = if choices.is_empty() { cell::plain(&parameter["default"]) } else { choices.join("|") };
        format!("{}={value}", cell::plain(&parameter["name"]))
    };
    if !matches!(output.format, Format::Json | Format::Yaml) {
        for report in &mut reports {
            report["parameters"] = items(&report["parameters"]).iter().map(usage).collect::<Vec<_>>().join(" ").into();
        }
    }
    Ok(output.print(["name", "help", "parameters"].map(|name| Heading::new(name, Type::Text)).into(), &reports)?)
}
