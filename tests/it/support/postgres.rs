//! A Postgres server of a test's own, which it may stop, crash, restart and replicate.

use std::fs;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use super::database::Database;
use super::process::{Process, free_port};
use super::{eventually, setting};

const NOBODY: u32 = 65534;
const SETTINGS: [&str; 4] =
    ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", "shared_buffers=16MB"];

/// One of the programs that come with Postgres, such as `pg_dump`.
pub fn program(name: &str) -> PathBuf {
    Path::new(&setting("KUBETABLES_TEST_POSTGRES_BIN")).join(name)
}

/// A folder for a server that refuses to run as root, and so runs as nobody if the tests do.
pub struct Home {
    folder: TempDir,
    user: Option<u32>,
}

impl Home {
    pub fn create() -> Home {
        let folder = TempDir::new().unwrap();
        let user = (folder.path().metadata().unwrap().uid() == 0).then_some(NOBODY);
        chown(folder.path(), user, user).unwrap();
        Home { folder, user }
    }

    /// Writes a file that only the server can read, and returns its path.
    pub fn write(&self, name: &str, text: &str) -> String {
        let path = self.folder.path().join(name);
        fs::File::options().create(true).append(true).mode(0o600).open(&path).unwrap();
        fs::write(&path, text).unwrap();
        chown(&path, self.user, self.user).unwrap();
        path.to_str().unwrap().to_owned()
    }

    pub fn spawn(&self, program: &Path, args: &[&str]) -> Process {
        Process::start(program, |command| {
            command.args(args).current_dir(self.folder.path());
            if let Some(user) = self.user {
                command.uid(user).gid(user);
            }
        })
    }

    async fn run(&self, name: &str, args: &[&str]) {
        let mut process = self.spawn(&program(name), args);
        assert!(process.wait().await.success(), "{name}: {}", process.stderr());
    }
}

pub struct Postgres {
    pub home: Home,
    pub port: u16,
    /// Each is `name=value`. They take effect at the next start.
    pub settings: Vec<String>,
    process: Option<Process>,
}

impl Postgres {
    pub async fn start() -> Postgres {
        let home = Home::create();
        let options = ["--no-sync", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C"];
        home.run("initdb", &[&["-D", "db"], &options[..]].concat()).await;
        Postgres::start_in(home).await
    }

    /// A hot standby that streams from this server.
    pub async fn standby(&self) -> Postgres {
        let home = Home::create();
        let options = ["--no-sync", "--no-manifest", "--checkpoint=fast", "--write-recovery-conf"];
        home.run("pg_basebackup", &[&["-D", "db", "-d", &self.url()], &options[..]].concat()).await;
        Postgres::start_in(home).await
    }

    async fn start_in(home: Home) -> Postgres {
        let settings = SETTINGS.map(String::from).into();
        let mut server = Postgres { home, port: free_port(), settings, process: None };
        server.start_again().await;
        server
    }

    /// Without a database's name.
    pub fn url(&self) -> String {
        format!("postgres://postgres@127.0.0.1:{}", self.port)
    }

    pub fn log(&self) -> String {
        self.process.as_ref().map(Process::stderr).unwrap_or_default()
    }

    pub async fn database(&self) -> Database {
        Database::on(&self.url()).await
    }

    /// A fast shutdown: open transactions are rolled back, and their clients told.
    pub async fn stop(&mut self) {
        self.end("INT").await;
    }

    /// An immediate shutdown, after which the server has to replay its WAL.
    pub async fn crash(&mut self) {
        self.end("QUIT").await;
    }

    async fn end(&mut self, signal: &str) {
        let mut process = self.process.take().expect("the server runs");
        process.signal(signal);
        process.wait().await;
    }

    pub fn id(&self) -> u32 {
        self.process.as_ref().expect("the server runs").id()
    }

    /// Waits for it to give up by itself.
    pub async fn wait_for_end(&mut self) {
        self.process.take().expect("the server runs").wait().await;
    }

    /// Starts it on the same port, and waits until it takes connections.
    pub async fn start_again(&mut self) {
        let (port, url) = (self.port.to_string(), self.url());
        let settings = self.settings.iter().flat_map(|setting| ["-c", setting]);
        let args: Vec<&str> = ["-D", "db", "-p", &port].into_iter().chain(settings).collect();
        let process = self.process.insert(self.home.spawn(&program("postgres"), &args));
        eventually("Postgres takes connections", async || {
            process.assert_running();
            PgConnection::connect(&url).await.is_ok()
        })
        .await;
    }

    pub async fn restart(&mut self) {
        self.stop().await;
        self.start_again().await;
    }
}

/// A server that is only killed leaves its shared memory behind.
impl Drop for Postgres {
    fn drop(&mut self) {
        if let Some(process) = &self.process {
            let _ = Command::new("sh").args(["-c", &format!("kill -QUIT {}", process.id())]).status();
            let lock = self.home.folder.path().join("db/postmaster.pid");
            for _ in (0..500).take_while(|_| lock.exists()) {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
        }
    }
}
