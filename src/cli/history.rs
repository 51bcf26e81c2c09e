//! `kubetables history` and `kubetables diff`

use anyhow::{Result, ensure};
use serde_json::Value;

use super::client::Client;
use super::options::{Global, Scope, kind_and_name};
use super::output::{Output, stdout, warn_if_stale};
use crate::model::lenient::items;
use crate::query::{Field, MAX_LIMIT};
use crate::render::changes::ChangePrinter;
use crate::render::{Format, Heading, cell};
use crate::store::read::history::{DIFFERENCE_FIELDS, ENTRY_FIELDS};

#[derive(clap::Args)]
pub struct History {
    /// A kind's plural, singular or short name; or KIND/NAME
    kind: String,
    /// An object's name, whether or not it still exists
    name: Option<String>,
    /// List the objects of the kind that were deleted
    #[arg(long, conflicts_with = "name")]
    deleted: bool,
    #[command(flatten)]
    listing: Listing,
}

#[derive(clap::Args)]
pub struct Diff {
    /// The earlier time, such as 2026-05-01T09:30:00Z or -2h
    #[arg(long, alias = "since", value_name = "TIME", allow_hyphen_values = true)]
    from: String,
    /// The later time
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, default_value = "now")]
    to: String,
    /// Only these kinds
    #[arg(long = "kind", visible_alias = "kinds", value_name = "KINDS", value_delimiter = ',')]
    kinds: Vec<String>,
    /// Also show status fields, Events, heartbeats, and objects that came and went
    #[arg(long)]
    noise: bool,
    #[command(flatten)]
    listing: Listing,
}

#[derive(clap::Args)]
#[command(mut_arg("at", |at| at.hide(true)))]
struct Listing {
    #[command(flatten)]
    scope: Scope,
    /// Stop after this many
    #[arg(long, value_name = "COUNT")]
    limit: Option<std::num::NonZeroUsize>,
    #[command(flatten)]
    output: Output,
}

/// What to ask for, and how to show it.
struct Question<'a> {
    path: Vec<&'a str>,
    params: Vec<(&'static str, String)>,
    fields: &'a [Field],
    /// The columns of the default table.
    brief: &'a [&'a str],
    with_fields: bool,
    /// What there was none of, if the answer is empty.
    subject: &'a str,
}

pub async fn history(global: &Global, History { kind, name, deleted, listing }: History) -> Result<()> {
    let (kind, name) = kind_and_name(kind, name);
    ensure!(name.is_some() != deleted, "give either a name or --deleted; `kubetables diff --kind` covers a whole kind");
    let (path, brief, subject): (_, &[&str], _) = match &name {
        Some(name) => {
            (vec!["v1", "history", &kind, name], &["observed_at", "cluster", "namespace", "op", "manager"], "changes")
        }
        None => (vec!["v1", "deleted", &kind], &["observed_at", "cluster", "namespace", "name"], "deletions"),
    };
    let with_fields = name.is_some();
    listing
        .print(global, Question { path, params: Vec::new(), fields: &ENTRY_FIELDS, brief, with_fields, subject })
        .await
}

pub async fn diff(global: &Global, Diff { from, to, kinds, noise, listing }: Diff) -> Result<()> {
    let question = Question {
        path: vec!["v1", "diff"],
        params: vec![("from", from), ("to", to), ("kind", kinds.join(",")), ("noise", noise.to_string())],
        fields: &DIFFERENCE_FIELDS,
        brief: &["first_changed_at", "cluster", "namespace", "resource", "name", "op", "managers"],
        with_fields: true,
        subject: "differences",
    };
    listing.print(global, question).await
}

impl Listing {
    async fn print(&self, global: &Global, question: Question<'_>) -> Result<()> {
        let client = Client::open(global).await?;
        let (mut left, mut cursor) = (self.limit.map_or(usize::MAX, usize::from), String::new());
        let mut printer = None;
        let start = || ChangePrinter::new(stdout(), self.output.format, self.headings(&question), question.with_fields);
        let from = loop {
            let window = vec![("limit", left.min(MAX_LIMIT).to_string()), ("cursor", cursor.clone())];
            let params = [self.scope.params(), question.params.clone(), window].concat();
            let page: Value = client.get(&question.path, &params).await?;
            if cursor.is_empty() {
                warn_if_stale(&page["freshness"]);
            }
            for item in items(&page["items"]) {
                let started = printer.take().map_or_else(start, Ok)?;
                printer.insert(started).record(item)?;
                left = left.saturating_sub(1);
            }
            cursor = cell::plain(&page["next_cursor"]);
            if cursor.is_empty() || left == 0 {
                break page["from"].as_str().map(|from| format!(" after {}", cell::for_terminal(from)));
            }
        };
        if printer.is_none() && self.output.is_table() {
            eprintln!("No {} found{}.", question.subject, from.unwrap_or_default());
            return Ok(());
        }
        Ok(printer.map_or_else(start, Ok)?.finish()?)
    }

    fn headings(&self, question: &Question) -> Vec<Heading> {
        let mut fields: Vec<&Field> = question.fields.iter().filter(|field| field.name() != "diff").collect();
        if self.output.format == Format::Table {
            let names = question.brief.iter().filter(|name| !self.scope.fixes(name));
            fields = names.filter_map(|name| fields.iter().find(|field| field.name() == *name).copied()).collect();
        }
        fields.into_iter().map(|field| Heading::new(field.name(), field.ty())).collect()
    }
}
