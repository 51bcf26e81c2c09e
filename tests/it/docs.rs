//! The examples in the Markdown files: every command line is parsed, and those that only read are run on the demo.

mod pages;

use std::process::Command;

use clap::error::ErrorKind;
use kubetables::demo::Demo;
use kubetables::store::{Mode, Store};
use pulldown_cmark::{CodeBlockKind, Event, Tag};
use serde_json::json;
use tokio_util::sync::CancellationToken;

use crate::on_both_databases;
use crate::support::binary::{Kubetables, Server, TOKEN};
use crate::support::database::Database;
use crate::support::feeder::{Build, deployment};
use crate::support::shells::stock_query;

on_both_databases!(the_examples_run);

const READING: [&str; 11] = [
    "get",
    "usage",
    "report",
    "history",
    "diff",
    "sql",
    "status",
    "app list",
    "app describe",
    "cluster list",
    "token list",
];
/// With one of these, a command never ends or needs what only its reader has.
const NOT_RUN: [&str; 5] = ["-w", "--watch", "--db", "--server", "--config"];

/// The text of each block that is marked as this language.
fn blocks(language: &str) -> Vec<String> {
    let events: Vec<Event> = pages::pages().into_iter().flat_map(|(_, page)| page).collect();
    let text = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(mark))), Event::Text(text)] if **mark == *language => {
            Some(text.to_string())
        }
        _ => None,
    };
    let blocks: Vec<String> = events.windows(2).filter_map(text).collect();
    assert!(!blocks.is_empty(), "no block of {language}");
    blocks
}

/// The arguments of each call of a program in the shell blocks.
fn calls(program: &str) -> Vec<Vec<String>> {
    let mut calls = Vec::new();
    for line in blocks("sh").concat().replace("\\\n", " ").lines() {
        let words = shlex::split(line).unwrap_or_else(|| panic!("a quote is left open: {line}"));
        for command in words.split(|word| ["|", "&&", "||", ">", "<"].contains(&&**word)) {
            let mut command = command.iter().skip_while(|variable| variable.contains('='));
            if command.next().is_some_and(|name| name == program) {
                calls.push(command.cloned().collect());
            }
        }
    }
    assert!(!calls.is_empty(), "no call of {program}");
    calls
}

fn parse(args: &[String]) -> Result<clap::ArgMatches, clap::Error> {
    kubetables::cli::parser().no_binary_name(true).try_get_matches_from(args)
}

#[test]
fn every_command_line_is_valid() {
    for args in calls("kubetables") {
        parse(&args).unwrap_or_else(|error| panic!("{args:?}: {error}"));
    }
    // Within a sentence a command can be cut short, or have placeholders.
    for event in pages::pages().into_iter().flat_map(|(_, page)| page) {
        if let Event::Code(code) = event
            && let Some(args) = code.strip_prefix("kubetables ").filter(|args| !args.contains(char::is_uppercase))
            && let Err(error) = parse(&shlex::split(args).unwrap())
        {
            assert!(
                ![ErrorKind::UnknownArgument, ErrorKind::InvalidSubcommand].contains(&error.kind()),
                "{code}: {error}"
            );
        }
    }
}

async fn the_examples_run(database: Database) {
    let kubetables = Kubetables::new(&database);
    import_named_objects(&kubetables).await;
    let (store, stop) =
        (Store::open(&database.url().parse().unwrap(), Mode::Write).await.unwrap(), CancellationToken::new());
    let writer = tokio::spawn(Demo::start(&store).await.unwrap().run(stop.clone()));

    for query in blocks("sql").iter().filter(|block| block.starts_with("SELECT") || block.starts_with("WITH")) {
        stock_query(database.url(), query).unwrap_or_else(|error| panic!("{query}: {error}"));
    }
    for args in calls("kubetables") {
        let args: Vec<&str> = args.iter().map(String::as_str).collect();
        let reads = READING.iter().any(|command| args.starts_with(&command.split(' ').collect::<Vec<_>>()));
        // Other tests hold the two databases to the same answers for all but a user's SQL.
        if reads && !args.iter().any(|arg| NOT_RUN.contains(arg)) && (!database.is_postgres() || args[0] == "sql") {
            kubetables.ok(&args).await;
        }
    }
    if !database.is_postgres() {
        for args in calls("sqlite3").iter().filter_map(|args| args.last()).filter(|last| last.starts_with("SELECT")) {
            stock_query(database.url(), args).unwrap_or_else(|error| panic!("{args}: {error}"));
        }
        let server = kubetables.listen(&["serve"]).await;
        calls("curl").iter().for_each(|args| curl(args, &server));
    }
    stop.cancel();
    writer.await.unwrap().unwrap();
}

/// What the examples ask for by name: the deployment `cart` in `shop`, and the release `shop` in `store`.
async fn import_named_objects(kubetables: &Kubetables) {
    let release = json!({"metadata": {
        "labels": {"app.kubernetes.io/managed-by": "Helm"},
        "annotations": {"meta.helm.sh/release-name": "shop", "meta.helm.sh/release-namespace": "store"},
    }});
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, json!([deployment("shop", "cart"), deployment("store", "shop").with(release)]).to_string())
        .unwrap();
    kubetables.ok(&["import", file.path().to_str().unwrap(), "--cluster", "prod-eu"]).await;
}

/// Sends the example to the test's server, whichever host it names, and as the admin.
fn curl(args: &[String], server: &Server) {
    let adapt = |arg: &String| match arg.trim_start_matches("http://").trim_start_matches("https://").split_once('/') {
        _ if arg.starts_with("Authorization:") => format!("Authorization: Bearer {TOKEN}"),
        Some((host, path)) if arg.starts_with("http") || host.ends_with(":7070") => format!("{}/{path}", server.url),
        _ => arg.clone(),
    };
    let args: Vec<String> = args.iter().map(adapt).collect();
    assert!(args.iter().any(|arg| arg.starts_with(&server.url)), "no URL in {args:?}");
    let output =
        Command::new("curl").args(["-q", "-sS", "--noproxy", "*", "--fail-with-body"]).args(&args).output().unwrap();
    let is_closed_to_writes = String::from_utf8_lossy(&output.stdout).contains("this server takes no writes");
    assert!(output.status.success() || is_closed_to_writes, "{args:?}: {output:?}");
}
