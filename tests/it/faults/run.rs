//! The fault run: churn on a real API server, one random fault after another, and the same checks after each.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use fastrand::Rng;
use tempfile::TempDir;

use super::churn::{Churner, RESOURCES};
use super::inject::{Fault, Scene, with_clock};
use super::oracle::{Log, assert_rebuild_changes_nothing};
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::postgres::Postgres;
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

const SEED: &str = "KUBETABLES_FAULT_SEED";
const COUNT: &str = "KUBETABLES_FAULTS";
/// Each check reads and rebuilds the whole log, so a long run moves on to a new store now and then.
const FAULTS_TO_A_STORE: usize = 25;

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn sqlite() {
    run(None).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn postgres() {
    run(Some(Postgres::start().await)).await;
}

#[derive(Default)]
struct Tally {
    times: u32,
    took: Duration,
    writes: usize,
    in_gaps: usize,
}

/// It prints itself when the run ends, well or badly.
struct Record {
    database: &'static str,
    seed: u64,
    begun: Vec<Fault>,
    tallies: BTreeMap<Fault, Tally>,
}

impl Drop for Record {
    fn drop(&mut self) {
        let Record { database, seed, begun, tallies } = self;
        let mut text = format!("\n{} faults on {database}, with {SEED}={seed}\n", begun.len());
        text += "fault               times  mean s  writes  in gaps\n";
        for (fault, Tally { times, took, writes, in_gaps }) in tallies.iter() {
            let mean = (*took / *times).as_secs_f64();
            text += &format!("{:18}  {times:5}  {mean:6.1}  {writes:6}  {in_gaps:7}\n", format!("{fault:?}"));
        }
        if std::thread::panicking() {
            text += &format!("It failed in the last of these: {begun:?}\n");
        }
        print!("{text}");
    }
}

fn number(variable: &str) -> Option<u64> {
    std::env::var(variable).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{variable} is not a number")))
}

/// Every fault once in a random order, and so on again.
fn schedule(on_postgres: bool, random: &mut Rng) -> Vec<Fault> {
    let mut deck = Fault::all(on_postgres);
    let count = number(COUNT).map_or(deck.len(), |count| count as usize);
    let shuffled = || {
        random.shuffle(&mut deck);
        deck.clone()
    };
    std::iter::repeat_with(shuffled).flatten().take(count).collect()
}

async fn run(mut postgres: Option<Postgres>) {
    let (seed, database) = (number(SEED).unwrap_or(1), if postgres.is_some() { "Postgres" } else { "SQLite" });
    let mut record = Record { database, seed, begun: Vec::new(), tallies: BTreeMap::new() };
    let random = &mut Rng::with_seed(seed);
    let tenant = Tenant::on(ControlPlane::start().await).await;
    tenant.plane.grant("alice", &tenant.namespace, &["list", "watch"], &["*"]).await;
    let (proxy, kubeconfig) = tenant.plane.behind_proxy("alice").await;
    let (folder, kinds, churner) = (TempDir::new().unwrap(), RESOURCES.join(","), Churner::new(&tenant));
    let clock = folder.path().join("clock");

    for faults in schedule(postgres.is_some(), random).chunks(FAULTS_TO_A_STORE) {
        let database = match &postgres {
            Some(server) => server.database().await,
            None => Database::sqlite().await,
        };
        let worker = tenant.kubetables(&database).with_kubeconfig(&kubeconfig).with_env("KUBETABLES_LOG", "debug");
        let worker = with_clock(worker, &clock);
        let start_worker = || worker.spawn(&tenant.narrow(&["sync", "--audit-every", "3s"], &kinds));
        let (worker, tables) = (start_worker(), Tables::of(&database).await);
        let mut scene = Scene {
            tenant: &tenant,
            churner: &churner,
            proxy: &proxy,
            postgres: postgres.as_mut(),
            database: &database,
            tables: &tables,
            clock: &clock,
            start_worker: &start_worker,
            worker,
        };
        scene.settle().await;
        churner.take_writes();
        let (mut head, mut rounds) = (Log::read(&tables).await.head(), Vec::new());
        for &fault in faults {
            record.begun.push(fault);
            let (started, churn, mut own) = (Instant::now(), random.fork(), random.fork());
            let work = async {
                churner.pass(own.usize(1..8)).await;
                scene.suffer(fault, &mut own).await;
                churner.pass(own.usize(1..8)).await;
            };
            churner.during(churn, work).await;
            scene.settle().await;
            let log = scene.check().await;
            rounds.push((fault, churner.take_writes(), std::mem::replace(&mut head, log.head())));
            let tally = record.tallies.entry(fault).or_default();
            // Earlier rounds are checked again, since a fault could undo what was committed.
            let mut last = (0, 0);
            for (fault, writes, since) in &rounds {
                let lost = log.lost(writes, *since);
                assert!(lost.iter().all(|write| fault.may_lose(write.resource)), "{fault:?} lost {lost:?}");
                last = (writes.len(), lost.len());
            }
            (tally.times, tally.took) = (tally.times + 1, tally.took + started.elapsed());
            (tally.writes, tally.in_gaps) = (tally.writes + last.0, tally.in_gaps + last.1);
        }
    }
}

impl Scene<'_> {
    /// Waits until every stream has brought a last write, and is live.
    async fn settle(&mut self) {
        let marks: Vec<String> = self.churner.mark().await.iter().map(|version| format!("'{version}'")).collect();
        let settled = format!(
            "SELECT s.resource FROM sync_status s JOIN objects o ON o.resource = s.resource \
             WHERE s.state = 'live' AND o.resource_version IN ({}) ORDER BY 1",
            marks.join(", ")
        );
        eventually("the worker has caught up", async || {
            self.worker.assert_running();
            self.tables.try_rows(&settled).await.is_ok_and(|rows| rows.len() == RESOURCES.len())
        })
        .await;
    }

    async fn check(&self) -> Log {
        // Its connections are new, where those of the scene may have died with the server.
        let tables = Tables::of(self.database).await;
        self.tenant.kubetables(self.database).ok(&["verify"]).await;
        let drift = tables.lines("SELECT resource, drift FROM sync_status WHERE drift > 0").await;
        assert_eq!(drift, [""; 0], "an audit had to mend what the watch missed");
        assert_rebuild_changes_nothing(self.database, &tables).await;
        Log::read(&tables).await
    }
}
