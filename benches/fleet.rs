//! Follows the current kubeconfig's cluster under many names, and prints what that costs. See docs/fleet.md.

#[expect(dead_code, reason = "the other benchmark uses the rest")]
#[path = "speed/program.rs"]
mod program;

use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use kube::config::Kubeconfig;
use tempfile::TempDir;

use program::{Program, cpu_millis, peak_mib};

const MEMORY_MIB: f64 = 512.0;
const TAKEOVER_SECONDS: f64 = 15.0;
/// In this time each watch is renewed about once.
const IDLE: Duration = Duration::from_secs(30);
const POLL_PAUSE: Duration = Duration::from_millis(250);
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(Parser)]
struct Options {
    /// How many names the cluster gets
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(2..))]
    clusters: u32,
    /// An empty Postgres database. Without it, a temporary SQLite file is used
    #[arg(long)]
    postgres: Option<String>,
    #[arg(long, default_value = env!("CARGO_BIN_EXE_kubetables"))]
    binary: PathBuf,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

struct Fleet {
    program: Program,
    clusters: u32,
    config: PathBuf,
}

/// It is killed when it is dropped.
struct Worker(Child);

fn main() -> Result<()> {
    let (Options { clusters, postgres, binary, .. }, folder) = (Options::parse(), TempDir::new()?);
    let db = postgres.unwrap_or_else(|| folder.path().join("fleet.db").display().to_string());
    let fleet = Fleet { program: Program { binary, db }, clusters, config: folder.path().join("fleet.toml") };
    ensure!(fleet.program.output(&["status"]).is_err(), "the database must be empty");
    fleet.configure()?;
    println!("| Figure | Measured | Target | |\n|---|---|---|---|");

    let first = fleet.first_sync()?;
    idle(&first)?;
    drop(first);
    figure("Size of the store", fleet.program.disk_bytes()? / f64::from(1 << 20), "MiB");
    let mut survivor = fleet.start()?;
    figure("Restart, until all are live", fleet.wait(&survivor, clusters)?, "s");
    target("Peak memory in the restart", survivor.peak_mib()?, MEMORY_MIB, "MiB");
    if fleet.program.is_postgres() {
        for signal in ["KILL", "STOP"] {
            survivor = fleet.take_over(survivor, signal)?;
        }
    }
    Ok(())
}

fn idle(worker: &Worker) -> Result<()> {
    let before = cpu_millis(&worker.0)?;
    std::thread::sleep(IDLE);
    figure("Idle CPU", (cpu_millis(&worker.0)? - before) / IDLE.as_millis() as f64 * 100.0, "% of a core");
    figure("Open files", std::fs::read_dir(format!("/proc/{}/fd", worker.0.id()))?.count() as f64, "files");
    target("Peak memory", worker.peak_mib()?, MEMORY_MIB, "MiB");
    Ok(())
}

impl Fleet {
    fn configure(&self) -> Result<()> {
        let context = Kubeconfig::read()?.current_context.context("the kubeconfig has no current context")?;
        let entry = |number| format!("[[clusters]]\nname = 'cluster-{number}'\ncontext = {context:?}\n");
        Ok(std::fs::write(&self.config, (0..self.clusters).map(entry).collect::<String>())?)
    }

    fn start(&self) -> Result<Worker> {
        Ok(Worker(self.program.command(&["sync"]).env("KUBETABLES_CONFIG", &self.config).spawn()?))
    }

    fn first_sync(&self) -> Result<Worker> {
        let worker = self.start()?;
        let seconds = self.wait(&worker, self.clusters)?;
        let count = |view| self.program.number(&format!("SELECT count(*) FROM {view}"));
        figure(
            &format!("First sync of {} objects in {} streams", count("objects")?, count("sync_status")?),
            seconds,
            "s",
        );
        Ok(worker)
    }

    /// Starts a second worker, lets it take its half, and then sends the first a signal.
    fn take_over(&self, first: Worker, signal: &str) -> Result<Worker> {
        let second = self.start()?;
        figure("A second worker's start, until its half is live", self.wait(&second, self.clusters / 2)?, "s");
        self.wait(&first, self.clusters / 2)?;
        ensure!(Command::new("kill").args(["-s", signal, &first.0.id().to_string()]).status()?.success());
        target(&format!("SIG{signal}, until all are live"), self.wait(&second, self.clusters)?, TAKEOVER_SECONDS, "s");
        Ok(second)
    }

    /// The seconds until the worker has this many clusters whose every stream is live.
    fn wait(&self, worker: &Worker, clusters: u32) -> Result<f64> {
        let query = format!(
            "SELECT count(*) FROM clusters WHERE worker LIKE '%:{}' AND name IN \
             (SELECT cluster FROM sync_status GROUP BY 1 HAVING min(CAST(is_current AS INTEGER)) = 1)",
            worker.0.id()
        );
        let started = Instant::now();
        loop {
            // It fails until the worker has made the store.
            let live = self.program.number(&query);
            if live.as_ref().is_ok_and(|live| *live >= f64::from(clusters)) {
                return Ok(started.elapsed().as_secs_f64());
            }
            worker.peak_mib()?;
            ensure!(started.elapsed() < PATIENCE, "only {} clusters are live", live?);
            std::thread::sleep(POLL_PAUSE);
        }
    }
}

impl Worker {
    fn peak_mib(&self) -> Result<f64> {
        peak_mib(&self.0).context("the worker has ended")
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn figure(name: &str, measured: f64, unit: &str) {
    println!("| {name} | {measured:.1} {unit} | | |");
}

fn target(name: &str, measured: f64, most: f64, unit: &str) {
    println!("| {name} | {measured:.1} {unit} | {most} {unit} | {} |", if measured <= most { "met" } else { "MISSED" });
}
