//! The program under test, run as a user runs it.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const TOKEN: &str = "the-token-of-the-benchmark";
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Program {
    pub binary: PathBuf,
    pub db: String,
}

impl Program {
    pub fn is_postgres(&self) -> bool {
        self.db.starts_with("postgres")
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(args).env("KUBETABLES_DB", &self.db).env("KUBETABLES_TOKEN", TOKEN).env("KUBETABLES_LOG", "warn");
        command
    }

    pub fn output(&self, args: &[&str]) -> Result<String> {
        let output = self.command(args).output()?;
        ensure!(output.status.success(), "{args:?} failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    }

    /// The one number that a query gives.
    pub fn number(&self, query: &str) -> Result<f64> {
        Ok(self.output(&["sql", query, "-o", "name"])?.trim().parse()?)
    }

    /// The size of the store, less its WAL.
    pub fn disk_bytes(&self) -> Result<f64> {
        self.number(if self.is_postgres() {
            "SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relkind = 'r' AND relname LIKE 'kt!_%' ESCAPE '!'"
        } else {
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        })
    }

    /// Starts `run`, and waits until it is ready.
    pub async fn serve(&self) -> Result<Server> {
        self.serve_with(&[]).await
    }

    pub async fn serve_with(&self, options: &[&str]) -> Result<Server> {
        let address = std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?.to_string();
        let child = self.command(&["run", "--listen", &address]).args(options).stdout(Stdio::null()).spawn()?;
        let http = reqwest::Client::builder().no_proxy().build()?;
        let server = Server { child, url: format!("http://{address}"), http, token: TOKEN.into() };
        let started = Instant::now();
        while !server.request("/readyz").send().await.is_ok_and(|answer| answer.status().is_success()) {
            ensure!(started.elapsed() < PATIENCE, "the server never became ready");
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        Ok(server)
    }
}

pub struct Server {
    child: Child,
    url: String,
    http: reqwest::Client,
    /// Whom requests are made as; at first the admin.
    pub token: String,
}

impl Server {
    pub fn request(&self, path: &str) -> reqwest::RequestBuilder {
        self.http.get(format!("{}{path}", self.url)).bearer_auth(&self.token)
    }

    pub async fn json(&self, path: &str) -> Result<Value> {
        Ok(self.request(path).send().await?.error_for_status()?.json().await?)
    }

    /// The milliseconds until the whole answer has arrived.
    pub async fn time(&self, path: &str) -> Result<f64> {
        let started = Instant::now();
        let mut answer = self.request(path).send().await?.error_for_status()?;
        while answer.chunk().await?.is_some() {}
        Ok(started.elapsed().as_secs_f64() * 1000.0)
    }

    pub async fn position(&self) -> Result<String> {
        Ok(self.json("/v1/resources/pods?limit=0").await?["position"].as_str().context("no position")?.into())
    }

    /// Waits until the store is current and has stopped changing.
    pub async fn settle(&self) -> Result<()> {
        let (started, mut last) = (Instant::now(), String::new());
        loop {
            let position = self.position().await?;
            if position == last && self.json("/v1/resources/pods?limit=0").await?["freshness"]["current"] == true {
                return Ok(());
            }
            ensure!(started.elapsed() < PATIENCE, "the store never settled");
            last = position;
            tokio::time::sleep(Duration::from_millis(300)).await;
        }
    }

    pub fn cpu_millis(&self) -> Result<f64> {
        cpu_millis(&self.child)
    }

    pub fn peak_mib(&self) -> Result<f64> {
        peak_mib(&self.child).context("the server has ended")
    }

    pub fn resident_mib(&self) -> Result<f64> {
        memory_mib(&self.child, "VmRSS:").context("the server has ended")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = Command::new("kill").arg(self.child.id().to_string()).status();
        let _ = self.child.wait();
    }
}

pub fn cpu_millis(child: &Child) -> Result<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id()))?;
    // User and system time, in hundredths of a second.
    Ok(stat.split(' ').skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()? * 10.0)
}

/// The most resident memory that a running process has had.
pub fn peak_mib(child: &Child) -> Option<f64> {
    memory_mib(child, "VmHWM:")
}

fn memory_mib(child: &Child, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix(field))?.trim().strip_suffix(" kB")?;
    Some(kib.parse::<f64>().ok()? / 1024.0)
}
