//! Figures of the side that writes.

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use kubetables::model::time;

use crate::cluster::Churn;
use crate::program::{Program, Server, peak_mib};
use crate::report::{Report, percentile};

const MEMORY_MIB: f64 = 128.0;
const BURST: u32 = 10_000;

/// Runs a command to its end, and returns its seconds and its peak memory.
fn measure(program: &Program, args: &[&str]) -> Result<(f64, f64)> {
    let (started, mut child, mut peak) = (Instant::now(), program.command(args).spawn()?, 0.0);
    loop {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{args:?} failed");
            return Ok((started.elapsed().as_secs_f64(), peak));
        }
        peak = peak_mib(&child).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub async fn first_sync(program: &Program, report: &Report) -> Result<()> {
    ensure!(program.output(&["status"]).is_err(), "the database must be empty");
    let (seconds, peak) = measure(program, &["sync", "--once"])?;
    let objects = program.number("SELECT count(*) FROM objects")?;
    report.in_f(&format!("First sync of {objects} objects"), seconds, report.pick([1.5, 2.0]));
    report.figure("Peak memory in the first sync", peak, MEMORY_MIB, "MiB");
    report.figure("Disk for each object", program.disk_bytes()? / objects / 1000.0, 8.0, "KB");
    Ok(())
}

pub async fn restart(program: &Program, report: &Report) -> Result<Server> {
    let started = Instant::now();
    let server = program.serve().await?;
    report.millis("Restart until ready", started.elapsed().as_secs_f64() * 1000.0, 1000.0);
    server.settle().await?;
    Ok(server)
}

pub fn rebuild(program: &Program, report: &Report) -> Result<()> {
    report.in_f("Rebuild", measure(program, &["rebuild"])?.0, 1.5);
    Ok(())
}

pub async fn burst(server: &Server, churn: &Churn, report: &Report) -> Result<()> {
    server.settle().await?;
    let before = server.cpu_millis()?;
    churn.run(BURST, 0).await?;
    server.settle().await?;
    report.millis("Own CPU for each change, in a burst", (server.cpu_millis()? - before) / f64::from(BURST), 0.2);
    Ok(())
}

/// From when the worker received each change until a client that polls the log has it, so polling counts too.
pub async fn lag(server: &Server, churn: &Churn, report: &Report) -> Result<()> {
    let (mut position, is_over) = (server.position().await?, Cell::new(false));
    let poll = async {
        let mut lags = Vec::new();
        while !is_over.get() {
            let page = server.json(&format!("/v1/changes?limit=1000&position={position}")).await?;
            let times = page["items"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|change| time::parse_rfc3339(change["observed_at"].as_str()?));
            lags.extend(times.map(|observed_at| (time::now() - observed_at) as f64));
            position = page["position"].as_str().context("no position")?.into();
            tokio::time::sleep(Duration::from_millis(4)).await;
        }
        Ok(lags)
    };
    let (mut lags, ()) = tokio::try_join!(poll, async { churn.run(BURST, 1000).await.map(|()| is_over.set(true)) })?;
    report.millis("Change received to readable, p99 at 1,000 a second", percentile(&mut lags, 99), 50.0);
    Ok(())
}

/// Makes many changes, and returns a server with a time from the middle of them.
pub async fn long_history(program: &Program, churn: &Churn, changes: u32, report: &Report) -> Result<(Server, String)> {
    let count = || program.number("SELECT sum(seq) FROM clusters");
    let (bytes_before, count_before, server) = (program.disk_bytes()?, count()?, program.serve().await?);
    churn.run(changes / 2, 0).await?;
    let midway = time::format_millis(time::now());
    churn.run(changes / 2, 0).await?;
    server.settle().await?;
    report.figure("Peak memory under churn", server.peak_mib()?, MEMORY_MIB, "MiB");
    let logged = count()? - count_before;
    let each = (program.disk_bytes()? - bytes_before) / logged;
    report.figure(&format!("Disk for each of {logged} further changes"), each / 1000.0, 1.0, "KB");
    Ok((server, midway))
}
