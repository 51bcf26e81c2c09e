//! Child processes that cannot outlive the test process, and ports for them.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Write;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use tempfile::NamedTempFile;
use tokio::net::TcpSocket;

use super::setting;

/// Becomes the program, beside a watchdog that kills it if standard input closes without a line.
/// A limit on the size of files then fails a write, as a full disk does, and sends no signal.
const LEASH: &str = r#"trap '' XFSZ; exec 3<&0; (read -r _ <&3 || kill -KILL $$) & exec "$@" </dev/null 3<&-"#;

/// A running program. It is killed on drop, and also when the test process dies without dropping it.
pub struct Process {
    child: Child,
    leash: Option<ChildStdin>,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Process {
    pub fn start(program: impl AsRef<OsStr>, configure: impl FnOnce(&mut Command)) -> Process {
        let (stdout, stderr) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", LEASH, "sh"]).arg(program).stdin(Stdio::piped());
        command.stdout(File::create(&stdout).unwrap()).stderr(File::create(&stderr).unwrap());
        configure(&mut command);
        let mut child = command.spawn().unwrap();
        Process { leash: child.stdin.take(), child, stdout, stderr }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn stdout(&self) -> String {
        read(self.stdout.path())
    }

    pub fn stderr(&self) -> String {
        read(self.stderr.path())
    }

    pub fn assert_running(&mut self) {
        if let Some(status) = self.exit_status() {
            panic!("a program ended with {status}:\n{}", self.stderr());
        }
    }

    /// Sends a signal by its name, such as `STOP`.
    pub fn signal(&mut self, name: &str) {
        self.assert_running();
        let kill = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Returns once every thread has stopped, which can be well after the signal.
    pub async fn pause(&mut self) {
        self.signal("STOP");
        let is_stopped = |task: std::fs::DirEntry| {
            std::fs::read_to_string(task.path().join("status")).is_ok_and(|status| status.contains("State:\tT"))
        };
        let tasks = || std::fs::read_dir(format!("/proc/{}/task", self.id())).unwrap().flatten();
        super::eventually("the program stops", async || tasks().all(is_stopped)).await;
    }

    pub async fn wait(&mut self) -> ExitStatus {
        super::eventually("the program ends", async || self.exit_status()).await
    }

    pub async fn terminate(&mut self) -> ExitStatus {
        self.signal("TERM");
        self.wait().await
    }

    pub fn kill9(&mut self) {
        self.child.kill().unwrap();
        self.dismiss_watchdog();
        self.child.wait().unwrap();
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap().inspect(|_| self.dismiss_watchdog())
    }

    /// Once the program is gone, its id may be given to another.
    fn dismiss_watchdog(&mut self) {
        if let Some(mut leash) = self.leash.take() {
            let _ = leash.write_all(b"\n");
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill9();
    }
}

fn read(path: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()
}

/// The path of etcd, kubectl, helm or a Kubernetes server.
pub fn tool(name: &str) -> PathBuf {
    Path::new(&setting("KUBETABLES_TEST_TOOLS")).join(name)
}

/// A port below the ephemeral range, so that no outgoing connection takes it while its server restarts.
pub fn free_port() -> u16 {
    static NEXT: LazyLock<AtomicU32> = LazyLock::new(|| fastrand::u32(..20_000).into());
    // It must not listen: a child that another test is just starting holds a copy of the socket for a while.
    let is_free = |port: &u16| {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_reuseaddr(true).unwrap();
        socket.bind((Ipv4Addr::LOCALHOST, *port).into()).is_ok()
    };
    std::iter::repeat_with(|| 10_000 + (NEXT.fetch_add(1, Ordering::Relaxed) % 20_000) as u16).find(is_free).unwrap()
}
