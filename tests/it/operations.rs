//! Running kubetables in production: its socket, its metrics and logs, and the files in `deploy/`.

mod chart;
mod clients;
mod monitoring;
mod tls;

use std::ffi::OsStr;

use crate::support::process::{Process, tool};

/// What one of the test tools printed, or else its complaint. Paths start from the project's root.
async fn run_tool(name: &str, args: &[impl AsRef<OsStr>]) -> Result<String, String> {
    let mut process = Process::start(tool(name), |command| {
        command.current_dir(env!("CARGO_MANIFEST_DIR")).env("KUBECONFIG", "/nonexistent/kubeconfig").args(args);
    });
    if process.wait().await.success() { Ok(process.stdout()) } else { Err(process.stdout() + &process.stderr()) }
}
