//! The faults. Each is brought about for real, lasts until it has had an effect, and is then taken away.

use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use kubetables::model::time;
use serde_json::json;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, PgConnection};

use super::churn::Churner;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::postgres::Postgres;
use crate::support::process::{Process, tool};
use crate::support::proxy::Proxy;
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Kill,
    ApiServerRestart,
    Stall,
    Cut,
    HalfLine,
    Compaction,
    Lock,
    FullDisk,
    RightsWithdrawn,
    ClockStepsBack,
    PostgresRestart,
}

impl Fault {
    pub fn all(on_postgres: bool) -> Vec<Fault> {
        use Fault::*;
        let anywhere =
            [Kill, ApiServerRestart, Stall, Cut, HalfLine, Compaction, Lock, FullDisk, RightsWithdrawn, ClockStepsBack];
        anywhere.into_iter().chain(on_postgres.then_some(PostgresRestart)).collect()
    }

    /// Whether the cluster itself may forget changes to this resource. With no cache, Events may need a list at any time.
    pub fn may_lose(self, resource: &str) -> bool {
        matches!(self, Fault::ApiServerRestart | Fault::Compaction) || resource == "events"
    }
}

/// A running worker, and everything around it that can fail.
pub struct Scene<'a> {
    pub tenant: &'a Tenant,
    pub churner: &'a Churner<'a>,
    pub proxy: &'a Proxy,
    pub postgres: Option<&'a mut Postgres>,
    pub database: &'a Database,
    pub tables: &'a Tables<'a>,
    pub clock: &'a Path,
    pub start_worker: &'a dyn Fn() -> Process,
    pub worker: Process,
}

/// Makes a program's wall clock differ from the machine's by the seconds in a file.
pub fn with_clock(kubetables: Kubetables, file: &Path) -> Kubetables {
    set_clock(file, 0);
    let library = Command::new(tool("faketime")).args(["-m", "-f", "+0", "printenv", "LD_PRELOAD"]).output().unwrap();
    kubetables
        .with_env("LD_PRELOAD", String::from_utf8(library.stdout).unwrap().trim())
        .with_env("FAKETIME_TIMESTAMP_FILE", file.to_str().unwrap())
        .with_env("FAKETIME_NO_CACHE", "1")
        .with_env("FAKETIME_DONT_FAKE_MONOTONIC", "1")
}

fn set_clock(file: &Path, seconds: i64) {
    let draft = file.with_extension("new");
    std::fs::write(&draft, format!("{seconds:+}\n")).unwrap();
    std::fs::rename(draft, file).unwrap();
}

impl Drop for Scene<'_> {
    fn drop(&mut self) {
        self.kill_worker();
        if std::thread::panicking() {
            let log = self.worker.stderr();
            let lines: Vec<&str> = log.lines().collect();
            println!("The worker's last lines:\n{}", lines[lines.len().saturating_sub(40)..].join("\n"));
        }
    }
}

impl Scene<'_> {
    pub async fn suffer(&mut self, fault: Fault, random: &mut Rng) {
        let (churner, proxy, writes) = (self.churner, self.proxy, random.usize(3..20));
        match fault {
            Fault::Kill => {
                self.kill_worker();
                churner.pass(writes).await;
                self.worker = (self.start_worker)();
            }
            Fault::ApiServerRestart => self.tenant.plane.restart_api_server().await,
            Fault::Stall => {
                proxy.stall();
                churner.pass(writes).await;
                proxy.resume();
            }
            Fault::Cut => {
                // What the server has sent during the stall never arrives.
                proxy.stall();
                churner.pass(writes / 4).await;
                proxy.cut();
                proxy.resume();
            }
            Fault::HalfLine => {
                // TLS passes whole records of up to 16 KB, so only a longer line can arrive in part.
                proxy.cut_after(Some(random.usize(50_000..150_000)));
                self.write_large(random).await;
                self.wait_for_state("configmaps", "failed").await;
                proxy.cut_after(None);
                churner.put("configmaps", "large", "").await;
            }
            Fault::Compaction => self.compact(writes).await,
            Fault::Lock => self.lock(writes, random).await,
            Fault::FullDisk => self.fill_disk(random).await,
            Fault::RightsWithdrawn => {
                self.allow(&["get"]).await;
                // Rights are checked only as a watch begins.
                eventually("a stream is forbidden", async || {
                    proxy.cut();
                    churner.pass(12).await;
                    !self.tables.rows("SELECT 1 FROM sync_status WHERE state = 'forbidden'").await.is_empty()
                })
                .await;
                self.allow(&["list", "watch"]).await;
            }
            Fault::ClockStepsBack => {
                // The API server's certificate is valid from an hour before its first start.
                set_clock(self.clock, -random.i64(300..3000));
                let behind = format!("SELECT 1 FROM kt_streams WHERE synced_at < {} LIMIT 1", time::now() - 200_000);
                self.tables.wait_for(&behind, &["1"]).await;
                churner.pass(writes).await;
                set_clock(self.clock, 0);
            }
            Fault::PostgresRestart => {
                let server = self.postgres.as_mut().unwrap();
                if random.bool() {
                    server.crash().await
                } else {
                    server.stop().await
                }
                churner.pass(writes).await;
                server.start_again().await;
            }
        }
    }

    /// libfaketime leaves two files behind, and would refuse to start in a later process with the same id.
    fn kill_worker(&mut self) {
        self.worker.kill9();
        for name in ["faketime_shm", "sem.faketime_sem"] {
            let _ = std::fs::remove_file(format!("/dev/shm/{name}_{}", self.worker.id()));
        }
    }

    async fn write_large(&self, random: &mut Rng) -> u64 {
        let note: String = std::iter::repeat_with(|| random.alphanumeric()).take(200_000).collect();
        self.churner.put("configmaps", "large", &note).await.unwrap()
    }

    async fn wait_for_state(&self, resource: &str, state: &str) {
        self.tables.wait_for(&format!("SELECT state FROM sync_status WHERE resource = '{resource}'"), &[state]).await;
    }

    async fn allow(&self, verbs: &[&str]) {
        let roles = format!("/apis/rbac.authorization.k8s.io/v1/namespaces/{}/roles", self.tenant.namespace);
        let name = self.tenant.plane.get(&roles).await["items"][0]["metadata"]["name"].take();
        let rules = json!({"rules": [{"apiGroups": ["*"], "resources": ["*"], "verbs": verbs}]});
        self.tenant.plane.patch(&format!("{roles}/{}", name.as_str().unwrap()), rules).await;
    }

    async fn compact(&self, writes: usize) {
        let gaps = "SELECT 1 FROM sync_gaps WHERE resource = 'events' AND reason <> 'delayed'";
        let before = self.tables.rows(gaps).await.len();
        self.proxy.stall();
        self.churner.pass(writes).await;
        self.churner.mark().await;
        self.tenant.plane.compact(self.churner.mark().await[0]).await;
        self.proxy.cut();
        self.proxy.resume();
        eventually("the Events are listed again", async || self.tables.rows(gaps).await.len() > before).await;
    }

    async fn lock(&self, writes: usize, random: &mut Rng) {
        if self.database.is_postgres() {
            let mut holder = PgConnection::connect(self.database.url()).await.unwrap();
            sqlx::raw_sql("BEGIN; LOCK TABLE kt_log").execute(&mut holder).await.unwrap();
            self.churner.pass(writes).await;
            return holder.close().await.unwrap();
        }
        let mut holder = SqliteConnectOptions::new().filename(self.database.url()).connect().await.unwrap();
        eventually("the file is ours", async || sqlx::raw_sql("BEGIN EXCLUSIVE").execute(&mut holder).await.is_ok())
            .await;
        let complaints = || self.worker.stderr().matches("database is locked").count();
        let before = complaints();
        self.churner.pass(writes).await;
        if random.u8(..5) == 0 {
            eventually("the worker has given up waiting", async || complaints() > before).await;
        }
        holder.close().await.unwrap();
    }

    /// No file of the writing processes can grow, or be written to. On SQLite that includes the worker's own log.
    async fn fill_disk(&mut self, random: &mut Rng) {
        self.limit_files("1").await;
        let logged = format!("SELECT 1 FROM changes WHERE resource_version = '{}'", self.write_large(random).await);
        self.churner.pass(20).await;
        self.worker.assert_running();
        if let Some(server) = &mut self.postgres {
            // Postgres shuts down when it cannot write its WAL, and fails to recover while the disk is full.
            server.wait_for_end().await;
            server.start_again().await;
        } else {
            assert_eq!(self.tables.lines(&logged).await, [""; 0], "the disk was not full");
            Kubetables::new(self.database).ok(&["get", "pods"]).await;
            self.limit_files("unlimited").await;
        }
        self.churner.put("configmaps", "large", "").await;
    }

    async fn limit_files(&self, bytes: &str) {
        let script =
            format!("for pid in $0 $(cat /proc/$0/task/$0/children); do prlimit --pid $pid --fsize={bytes}:; done");
        let mut limit = match &self.postgres {
            Some(server) => server.home.spawn(Path::new("sh"), &["-c", &script, &server.id().to_string()]),
            None => Process::start("sh", |command| {
                command.args(["-c", &script, &self.worker.id().to_string()]);
            }),
        };
        limit.wait().await;
    }
}
