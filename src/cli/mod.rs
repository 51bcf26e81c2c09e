//! The command line: one file for each command, and the only place where the modules are wired together.

mod app;
mod auth;
mod backup;
mod client;
mod cluster;
mod completions;
mod demo;
mod distribute;
mod get;
mod history;
mod import;
mod listen;
mod options;
mod output;
mod place;
mod purge;
mod rebuild;
mod reload;
mod remote;
mod report;
mod serve;
mod sql;
mod status;
mod sync;
mod terminal;
mod token;
mod usage;
mod verify;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use options::Global;
use remote::RemoteOptions;

const EXAMPLES: &str = "\
Examples:
  kubetables demo                     try it on a sample fleet
  kubetables run                      sync the current kubectl context, and serve it
  kubetables sync --once              sync, and exit when caught up
  kubetables get pods --where 'status=CrashLoopBackOff,restarts>5' --sort -restarts
  kubetables sql 'SELECT image, count(*) FROM containers GROUP BY 1 ORDER BY 2 DESC'";

/// Kubernetes clusters as SQL tables, with history
#[derive(Parser)]
#[command(name = "kubetables", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
    #[command(flatten)]
    logs: terminal::Logs,
}

#[derive(Subcommand)]
enum Command {
    /// Sync clusters into the store, and serve it over HTTP
    Run(serve::Run),
    /// Sync clusters into the store
    Sync(sync::Args),
    /// Serve the store over HTTP
    Serve(serve::Serve),
    /// Serve a sample fleet with a week of history; needs no cluster, and ignores --db
    Demo(serve::Args),
    /// Load `kubectl get` output, manifests, a cluster dump or JSON Lines
    Import(import::Args),
    /// List objects of a kind, or show one
    Get(Box<get::Args>),
    /// Show what each namespace holds and requests
    Usage(usage::Args),
    /// Run a shipped report, or list them
    Report(report::Args),
    /// Show each change to an object, or list deleted objects
    History(history::History),
    /// Show what changed between two times
    Diff(history::Diff),
    /// List, describe, install, upgrade, rename and delete Helm releases
    #[command(subcommand)]
    App(Box<app::Command>),
    /// Run a read-only SQL query
    Sql(sql::Args),
    /// Show how current each stream is
    Status(status::Args),
    /// Compare the store with the live clusters; exit with 1 if they differ
    Verify(verify::Args),
    /// Recreate every table from the log
    Rebuild,
    /// Copy a SQLite store, which may be in use
    Backup(backup::Args),
    /// Distribute the tables by cluster over the nodes of Citus
    Distribute(distribute::Args),
    /// Apply the redaction rules to all that is stored, and optionally drop old history
    Purge(purge::Args),
    /// List, rename, replace and remove the store's clusters
    #[command(subcommand)]
    Cluster(cluster::Command),
    /// Print a script that completes commands and options in a shell
    Completions(completions::Args),
    /// Place an application on the clusters of an Open Cluster Management hub
    Place(place::Args),
    /// Manage tokens for the HTTP interface
    #[command(subcommand)]
    Token(token::Command),
}

/// The argument parser, with every command and option.
pub fn parser() -> clap::Command {
    Cli::command()
}

fn parse() -> Result<Cli, clap::Error> {
    let matches = parser().try_get_matches().map_err(with_advice)?;
    let mut cli = Cli::from_arg_matches(&matches)?;
    let is_typed = |option| matches.value_source(option) == Some(ValueSource::CommandLine);
    if is_typed("db") && !is_typed("server") {
        cli.global.remote = RemoteOptions::default();
    }
    Ok(cli)
}

/// clap would advise passing `--from` to `report` after `--`.
fn with_advice(mut error: clap::Error) -> clap::Error {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    if context(ContextKind::Usage).contains(" report ")
        && let Some(advice) = report::advice_on(&context(ContextKind::InvalidArg))
    {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![advice.into()]));
    }
    error
}

pub async fn main() -> ExitCode {
    let Cli { command, global, logs } = parse().unwrap_or_else(|error| error.exit());
    logs.start();
    let outcome = match command {
        Command::Run(args) => serve::sync_and_serve(&global, args).await,
        Command::Sync(args) => sync::run(&global, args).await,
        Command::Serve(args) => serve::run(&global, args).await,
        Command::Demo(args) => demo::run(args).await,
        Command::Import(args) => import::run(&global, args).await,
        Command::Get(args) => get::run(&global, *args).await,
        Command::Usage(args) => usage::run(&global, args).await,
        Command::Report(args) => report::run(&global, args).await,
        Command::History(args) => history::history(&global, args).await,
        Command::Diff(args) => history::diff(&global, args).await,
        Command::App(command) => app::run(&global, *command).await,
        Command::Sql(args) => sql::run(&global, args).await,
        Command::Status(args) => status::run(&global, args).await,
        Command::Verify(args) => verify::run(&global, args).await,
        Command::Rebuild => rebuild::run(&global).await,
        Command::Backup(args) => backup::run(&global, args).await,
        Command::Distribute(args) => distribute::run(&global, args).await,
        Command::Purge(args) => purge::run(&global, args).await,
        Command::Cluster(command) => cluster::run(&global, command).await,
        Command::Completions(args) => completions::run(args),
        Command::Place(args) => place::run(&global, args).await,
        Command::Token(command) => token::run(&global, command).await,
    };
    match outcome {
        // A reader such as `head` may leave early.
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_none_or(|error| error.kind() != ErrorKind::BrokenPipe) =>
        {
            logs.report(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
