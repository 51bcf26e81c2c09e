//! Runs `helm`: with no shell, names after `--`, values on standard input, and credentials in a private file.

use std::io::Write;
use std::process::Stdio;

use http::StatusCode;
use tempfile::{NamedTempFile, TempDir};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tokio::time::Instant;

use super::release::Release;
use super::{Chart, Error, Package, Request, Settings};
use crate::cluster::Cluster;

pub struct Helm<'a> {
    pub settings: &'a Settings,
    pub cluster: &'a Cluster,
    pub request: &'a Request,
    /// That of the release, if it exists.
    pub driver: Option<&'static str>,
    pub deadline: Instant,
}

impl Helm<'_> {
    /// Installs or upgrades, and returns the revision that this made or would make.
    pub async fn deploy(&self, package: &Package, keep_values: bool, dry_run: bool) -> Result<Release, Error> {
        let mut command = self.command("upgrade");
        command.args(["--install", "--output=json"]);
        command.args((!keep_values).then_some(["--reset-values", "--values=-"]).into_iter().flatten());
        command.args(dry_run.then_some("--dry-run=server"));
        command.args(package.version.iter().map(|version| format!("--version={version}")));
        // Helm prefers a folder of the chart's name to the repository, so it gets a place where there is none.
        let empty = TempDir::new().map_err(Error::Files)?;
        let chart = match &package.chart {
            Chart::Given(chart) => chart.clone(),
            Chart::Published { repository, name } if repository.starts_with("oci://") => {
                command.current_dir(&empty);
                format!("{}/{name}", repository.trim_end_matches('/'))
            }
            Chart::Published { repository, name } => {
                command.current_dir(&empty).arg(format!("--repo={repository}"));
                name.clone()
            }
        };
        command.args(["--", &self.request.name, &chart]);
        let printed = self.run(command, package.values.as_deref().unwrap_or_default()).await?;
        // A pull from a registry prints lines of its own first.
        let release = printed.split(|byte| *byte == b'\n').find_map(|line| serde_json::from_slice(line).ok());
        release.ok_or(Error::Helm { status: StatusCode::BAD_GATEWAY, cause: "it did not print a release" })
    }

    pub async fn uninstall(&self) -> Result<(), Error> {
        let mut command = self.command("uninstall");
        command.args(self.request.dry_run.then_some("--dry-run")).args(["--", &self.request.name]);
        self.run(command, &[]).await.map(drop)
    }

    fn command(&self, verb: &str) -> Command {
        // Given the chance to give up first, helm marks the release as failed, and does not leave it pending.
        let patience = self.deadline.saturating_duration_since(Instant::now()).mul_f32(0.8).as_millis();
        let mut command = Command::new(&self.settings.helm);
        command.args([verb, &format!("--namespace={}", self.request.namespace), &format!("--timeout={patience}ms")]);
        // These would replace the credentials, or hand a plugin this program's own.
        for (name, _) in std::env::vars_os() {
            if ["HELM_KUBE", "KUBETABLES_"].iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
                command.env_remove(name);
            }
        }
        command.envs(self.driver.map(|driver| ("HELM_DRIVER", driver)));
        command
    }

    /// Dropping the future, as the deadline does, kills the program.
    async fn run(&self, mut command: Command, input: &[u8]) -> Result<Vec<u8>, Error> {
        let mut kubeconfig = NamedTempFile::new().map_err(Error::Files)?;
        kubeconfig.write_all(self.cluster.kubeconfig()?.to_string().as_bytes()).map_err(Error::Files)?;
        command.env("KUBECONFIG", kubeconfig.path()).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(Error::NoHelm)?;
        let stdin = child.stdin.take();
        // If helm leaves before reading it all, its status says so.
        let feed = async move { stdin?.write_all(input).await.ok() };
        let output = tokio::join!(feed, child.wait_with_output()).1.map_err(Error::NoHelm)?;
        if output.status.success() { Ok(output.stdout) } else { Err(Error::of_helm(&output.stderr)) }
    }
}
