//! Logs, progress, confirmations and signals.

use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;
use tracing_subscriber::EnvFilter;

use crate::render::cell;

/// It draws on standard error, and only if that is a terminal.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Writes log lines above any progress bar.
struct AboveBars;

impl Write for AboveBars {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        BARS.suspend(|| io::stderr().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Logs {
    /// The form of log lines; KUBETABLES_LOG sets their level
    #[arg(long, global = true, env = "KUBETABLES_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

impl Logs {
    /// Libraries stay silent at any level, since they may log bodies or statements.
    pub fn start(&self) {
        let level =
            std::env::var("KUBETABLES_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(tracing::Level::INFO);
        let logs =
            tracing_subscriber::fmt().with_env_filter(EnvFilter::new(format!("kubetables={level}"))).with_target(false);
        // Its report of a failed write would panic if standard error is on a full disk.
        let logs = logs.log_internal_errors(false).with_writer(|| AboveBars);
        match self.log_format {
            LogFormat::Json => logs.json().flatten_event(true).init(),
            LogFormat::Text if io::stderr().is_terminal() => logs.with_ansi(true).without_time().init(),
            LogFormat::Text => logs.with_ansi(false).init(),
        }
    }

    /// Says why the command failed.
    pub fn report(&self, error: &anyhow::Error) {
        match self.log_format {
            LogFormat::Json => tracing::error!("{error}"),
            LogFormat::Text => {
                let lines: Vec<String> = error.to_string().lines().map(cell::for_terminal).collect();
                eprintln!("kubetables: {}", lines.join("\n"));
            }
        }
    }
}

/// A progress bar, until it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn start(action: &str, unit: &str) -> Progress {
        let template = format!("{action} {{bar:30}} {{human_pos}}/{{human_len}} {unit}{{msg}} ({{elapsed}})");
        let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Progress(BARS.add(ProgressBar::new(0).with_style(style)))
    }

    pub fn show(&self, done: u64, total: u64, note: &str) {
        self.0.set_length(total);
        self.0.set_position(done);
        self.0.set_message(note.to_owned());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

#[derive(clap::Args)]
pub struct Confirmation {
    /// Go ahead without asking
    #[arg(short, long)]
    yes: bool,
}

impl Confirmation {
    /// Fails unless the user agrees. `effect` says what the command does.
    pub fn ask(&self, effect: &str) -> anyhow::Result<()> {
        if self.yes {
            return Ok(());
        }
        anyhow::ensure!(io::stdin().is_terminal(), "this {effect}, and cannot be undone; confirm it with --yes");
        eprint!("This {effect}, and cannot be undone. Go ahead? [y/N] ");
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        anyhow::ensure!(["y", "yes"].contains(&&*answer.trim().to_lowercase()), "nothing was changed");
        Ok(())
    }
}

/// A token that SIGTERM or SIGINT cancels. A second signal ends the process at once, which loses nothing either.
pub fn stop_on_signal() -> io::Result<CancellationToken> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let stop = CancellationToken::new();
    let trigger = stop.clone();
    tokio::spawn(async move {
        let mut next = async || tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} };
        next().await;
        tracing::info!("stopping");
        trigger.cancel();
        next().await;
        std::process::exit(130);
    });
    Ok(stop)
}
