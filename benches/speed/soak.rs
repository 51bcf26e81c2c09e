//! Steady change with readers, retention and a BI tool's long transactions. It prints a row for each minute.

use std::cell::RefCell;
use std::time::Duration;

use anyhow::Result;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, Executor, PgConnection};
use tokio::time::{MissedTickBehavior, interval, sleep};

use crate::cluster::Churn;
use crate::pages::{PAGES, Requests};
use crate::program::{Program, Server};
use crate::report::percentile;

const RATE: u32 = 500;
const MINUTE: Duration = Duration::from_secs(60);
const PAUSE_OF_READERS: Duration = Duration::from_millis(50);
const LONG_QUERY: &str = "SELECT namespace, count(*), sum(cpu_request_millis) FROM pods_history GROUP BY 1";

pub async fn run(program: &Program, churn: &Churn, requests: &mut Requests, minutes: u32) -> Result<()> {
    let server = program.serve_with(&["--retention-age", "3m"]).await?;
    let times = RefCell::new(Vec::new());
    println!("\n| Minute | Changes | Memory, MiB | Store, MB | Largest WAL, MB | Page p50, ms | Page p99, ms |");
    println!("|---|---|---|---|---|---|---|");
    tokio::select! {
        ended = churn.run(minutes * 60 * RATE, RATE) => ended?,
        failed = read(&server, requests, &times) => failed?,
        failed = analyse(program) => failed?,
        failed = record(program, &server, &times) => failed?,
    }
    server.settle().await?;
    println!("\nPeak memory was {:.0} MiB. {}", server.peak_mib()?, program.output(&["verify"])?);
    println!("Gaps:\n{}", program.output(&["sql", "SELECT * FROM sync_gaps"])?);
    Ok(())
}

async fn read(server: &Server, requests: &mut Requests, times: &RefCell<Vec<f64>>) -> Result<()> {
    for (_, draw, _) in PAGES.iter().cycle() {
        let time = server.time(&requests.page(*draw)).await?;
        times.borrow_mut().push(time);
        sleep(PAUSE_OF_READERS).await;
    }
    Ok(())
}

/// Holds a snapshot for one minute in five, on a connection of its own.
async fn analyse(program: &Program) -> Result<()> {
    loop {
        sleep(3 * MINUTE).await;
        if program.is_postgres() {
            hold(PgConnection::connect(&program.db).await?, "BEGIN ISOLATION LEVEL REPEATABLE READ").await?;
        } else {
            hold(SqliteConnectOptions::new().filename(&program.db).read_only(true).connect().await?, "BEGIN").await?;
        }
        sleep(MINUTE).await;
    }
}

async fn hold<C: Connection>(mut connection: C, begin: &'static str) -> Result<()>
where
    for<'c> &'c mut C: Executor<'c>,
{
    for statement in [begin, LONG_QUERY] {
        connection.execute(statement).await?;
    }
    sleep(MINUTE).await;
    Ok(connection.close().await?)
}

async fn record(program: &Program, server: &Server, times: &RefCell<Vec<f64>>) -> Result<()> {
    let mut ticks = interval(MINUTE / 12);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    ticks.tick().await;
    for minute in 1_u32.. {
        let mut wal = 0_f64;
        for _ in 0..12 {
            ticks.tick().await;
            wal = wal.max(wal_bytes(program).await? / 1e6);
        }
        let (changes, memory) = (program.number("SELECT sum(seq) FROM clusters")?, server.resident_mib()?);
        let [p50, p99] = [50, 99].map(|percent| percentile(&mut times.borrow_mut(), percent));
        let store = program.disk_bytes()? / 1e6;
        println!("| {minute} | {changes} | {memory:.0} | {store:.0} | {wal:.0} | {p50:.1} | {p99:.1} |");
        times.borrow_mut().clear();
    }
    Ok(())
}

async fn wal_bytes(program: &Program) -> Result<f64> {
    if !program.is_postgres() {
        return Ok(std::fs::metadata(format!("{}-wal", program.db))?.len() as f64);
    }
    let size = sqlx::query_scalar("SELECT CAST(sum(size) AS FLOAT8) FROM pg_ls_waldir()");
    Ok(size.fetch_one(&mut PgConnection::connect(&program.db).await?).await?)
}
