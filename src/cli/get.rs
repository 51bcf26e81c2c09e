//! `kubetables get`

mod watch;

use std::io::Write;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::client::Client;
use super::options::{Global, Scope, kind_and_name};
use super::output::{Output, stdout, warn_if_stale};
use crate::api::kinds::{KindInfo, Kinds};
use crate::kinds::Visibility;
use crate::model::Type;
use crate::model::lenient::items;
use crate::query::{MAX_LIMIT, conditions};
use crate::render::{Format, Heading, cell};

/// Whole objects can be large, so they come in smaller pages than rows.
const OBJECTS_IN_A_PAGE: usize = 200;

const EXAMPLES: &str = "\
Examples:
  kubetables get pods --where 'images~nginx' -o wide
  kubetables get pods -n shop --sort -memory_request_bytes --limit 10
  kubetables get deploy/cart -n shop --at -2h -o yaml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A kind's plural, singular or short name; or KIND/NAME, as `-o name` prints it
    kind: String,
    /// One object's name
    name: Option<String>,
    #[command(flatten)]
    scope: Scope,
    /// A label selector, as kubectl takes it
    #[arg(short = 'l', long)]
    selector: Vec<String>,
    /// Conditions on columns, such as 'status=Pending|Failed,restarts>5,name~cart'
    #[arg(long = "where", value_name = "CONDITIONS")]
    conditions: Vec<String>,
    /// Text that the name or the display name contains
    #[arg(long, value_name = "TEXT")]
    search: Option<String>,
    #[command(flatten)]
    relations: Relations,
    /// Columns or label.KEY to sort by, with - for descending [default: -created_at]
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    sort: Option<String>,
    /// The columns to show. With -o json or yaml, rows then take the place of whole objects
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    fields: Vec<String>,
    /// Count the matches by these columns, in place of listing them
    #[arg(long, value_name = "COLUMNS", conflicts_with_all = ["fields", "limit"])]
    facets: Option<String>,
    /// Stop after this many rows
    #[arg(long, value_name = "ROWS")]
    limit: Option<usize>,
    /// After listing, print each change as it happens
    #[arg(short, long, conflicts_with_all = ["facets", "limit", "at", "service", "ancestor"])]
    watch: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
struct Relations {
    /// Pods on any of these nodes
    #[arg(long, value_name = "NAMES")]
    node: Option<String>,
    /// Pods, workloads or volumes that use any of these claims
    #[arg(long, value_name = "NAMES")]
    claim: Option<String>,
    /// Pods that this service selects
    #[arg(long, value_name = "NAME")]
    service: Option<String>,
    /// Objects that this one owns, through any chain of owners, such as deploy/web
    #[arg(long, value_name = "KIND/NAME|UID")]
    ancestor: Option<String>,
    /// Nodes that have any of these roles
    #[arg(long, value_name = "ROLES")]
    role: Option<String>,
}

impl Relations {
    fn params(&self) -> [(&'static str, String); 5] {
        let Relations { node, claim, service, ancestor, role } = self;
        [("node", node), ("claim", claim), ("service", service), ("ancestor", ancestor), ("role", role)]
            .map(|(name, value)| (name, value.clone().unwrap_or_default()))
    }
}

impl Args {
    fn params(&self) -> Vec<(&'static str, String)> {
        let name = self.name.iter().map(|name| format!("name={}", conditions::quote(name)));
        let mut params = self.scope.params();
        params.extend([
            ("labelSelector", self.selector.join(",")),
            ("where", self.conditions.iter().cloned().chain(name).collect::<Vec<_>>().join(",")),
            ("search", self.search.clone().unwrap_or_default()),
            ("sort", self.sort.clone().unwrap_or_default()),
        ]);
        params.extend(self.relations.params());
        params
    }
}

/// A walk through every page of a list.
struct Pages<'a> {
    client: &'a Client,
    kind: &'a str,
    params: Vec<(&'static str, String)>,
    page_size: usize,
    left: usize,
    /// The page that has been fetched and not yet taken.
    page: Option<Value>,
}

impl Pages<'_> {
    async fn fetch(&self, cursor: &str) -> Result<Value> {
        let window = [("limit", self.left.min(self.page_size).to_string()), ("cursor", cursor.into())];
        self.client.get(&["v1", "resources", self.kind], &[&self.params[..], &window].concat()).await
    }

    async fn next(&mut self) -> Result<Option<Vec<Value>>> {
        let Some(mut page) = self.page.take() else { return Ok(None) };
        let items: Vec<Value> = if let Value::Array(items) = page["items"].take() { items } else { Vec::new() };
        self.left -= items.len();
        if let Some(cursor) = page["next_cursor"].as_str().filter(|_| self.left > 0) {
            self.page = Some(self.fetch(cursor).await?);
        }
        Ok(Some(items))
    }
}

pub async fn run(global: &Global, mut args: Args) -> Result<()> {
    (args.kind, args.name) = kind_and_name(args.kind, args.name);
    let client = Client::open(global).await?;
    let mut kinds: Kinds = client.get(&["v1", "kinds"], &[("kind", args.kind.clone())]).await?;
    let kind = kinds.items.pop().context("name a kind, such as pods")?;
    let mut params = args.params();
    if let Some(facets) = &args.facets {
        params.extend([("facets", facets.clone()), ("limit", "0".into())]);
        return print_facets(&client.get(&["v1", "resources", &kind.name], &params).await?, args.output);
    }
    let wants_objects = args.fields.is_empty() && matches!(args.output.format, Format::Json | Format::Yaml);
    let headings = headings(&client, &kind, &args).await?;
    let names: Vec<&str> = headings.iter().map(|heading| heading.name.as_str()).collect();
    params.push(if wants_objects { ("view", "object".into()) } else { ("fields", names.join(",")) });
    let page_size = if wants_objects { OBJECTS_IN_A_PAGE } else { MAX_LIMIT };
    let mut pages = Pages {
        client: &client,
        kind: &kind.name,
        params,
        page_size,
        left: args.limit.unwrap_or(usize::MAX),
        page: None,
    };
    let first = pages.fetch("").await?;
    warn_if_stale(&first["freshness"]);
    let total = first["total"].as_u64().unwrap_or(0);
    let listed = (cell::plain(&first["position"]), first["freshness"].clone());
    pages.page = Some(first);
    if args.watch {
        return watch::run(pages, listed, &kind, headings, args.output).await;
    }
    match &args.name {
        Some(name) if total == 0 => bail!("none of the {} is named {name:?}", kind.name),
        None if total == 0 && args.output.is_table() => eprintln!("No {} found.", kind.name),
        name if wants_objects => print_objects(pages, args.output.format, name.is_some() && total == 1).await?,
        _ => print_rows(pages, &kind, headings, args.output).await?,
    }
    Ok(())
}

async fn headings(client: &Client, kind: &KindInfo, args: &Args) -> Result<Vec<Heading>> {
    let heading = |name: &str| {
        Heading::new(
            name,
            kind.columns.iter().find(|column| column.name == name).map_or(Type::Text, |column| column.ty),
        )
    };
    let most = match args.output.format {
        Format::Name => return Ok(vec![heading("name")]),
        _ if !args.fields.is_empty() => return Ok(args.fields.iter().map(|name| heading(name.trim())).collect()),
        Format::Table => Visibility::Brief,
        Format::Wide => Visibility::Wide,
        _ => Visibility::Detail,
    };
    let mut names: Vec<&str> =
        kind.columns.iter().filter(|column| column.visibility <= most).map(|column| column.name.as_str()).collect();
    if args.output.is_table() {
        // A table leaves out the columns that would say the same on every row.
        let status: Value = client.get(&["v1", "status"], &[]).await?;
        let has_one_cluster = items(&status["streams"]).windows(2).all(|pair| pair[0]["cluster"] == pair[1]["cluster"]);
        // It shows what the rows are sorted by.
        for key in args.sort.iter().flat_map(|sort| sort.split(',')).map(|key| key.trim().trim_start_matches('-')) {
            if !names.contains(&key) && kind.columns.iter().any(|column| column.name == key) {
                names.push(key);
            }
        }
        names.retain(|name| !(args.scope.fixes(name) || *name == "cluster" && has_one_cluster));
    }
    Ok(names.into_iter().map(heading).collect())
}

async fn print_rows(mut pages: Pages<'_>, kind: &KindInfo, headings: Vec<Heading>, output: Output) -> Result<()> {
    let mut printer = output.printer(headings)?;
    while let Some(rows) = pages.next().await? {
        for mut row in rows {
            if output.format == Format::Name {
                row["name"] = qualified_name(kind, &row).into();
            }
            printer.record(&row)?;
        }
    }
    Ok(printer.finish()?)
}

/// Such as `deployment.apps/web`.
fn qualified_name(kind: &KindInfo, row: &Value) -> String {
    let kind = kind.name.replacen(&kind.resource.plural, &kind.resource.kind.to_lowercase(), 1);
    format!("{kind}/{}", cell::plain(&row["name"]))
}

/// Prints as kubectl does: one object alone, and any others in a `List`.
async fn print_objects(mut pages: Pages<'_>, format: Format, alone: bool) -> Result<()> {
    let [opening, separator, closing] = match format {
        _ if alone => ["", "", ""],
        Format::Yaml => ["apiVersion: v1\nkind: List\nitems:\n", "", ""],
        _ => ["{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [\n", ",", "]}\n"],
    };
    let (mut out, mut count) = (stdout(), 0);
    out.write_all(opening.as_bytes())?;
    while let Some(objects) = pages.next().await? {
        for object in objects {
            let text =
                if format == Format::Yaml && !alone { format.document(&[object]) } else { format.document(&object) };
            write!(out, "{}{}", if count > 0 { separator } else { "" }, text.transpose()?.unwrap_or_default())?;
            count += 1;
        }
    }
    out.write_all(if count == 0 && format == Format::Yaml { "  []\n" } else { closing }.as_bytes())?;
    Ok(out.flush()?)
}

fn print_facets(answer: &Value, output: Output) -> Result<()> {
    warn_if_stale(&answer["freshness"]);
    let headings =
        vec![Heading::new("column", Type::Text), Heading::new("value", Type::Text), Heading::new("count", Type::Int)];
    let mut printer = output.printer(headings)?;
    for (column, counts) in answer["facets"].as_object().into_iter().flatten() {
        for (value, count) in counts.as_object().into_iter().flatten() {
            printer.row(&[&column.as_str().into(), &value.as_str().into(), count])?;
        }
    }
    Ok(printer.finish()?)
}
