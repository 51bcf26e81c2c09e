//! The cluster's side: how fast its API server is, and making it change.

use std::time::Instant;

use anyhow::{Result, ensure};
use http_body_util::BodyExt;

const LISTS: [(&str, &[&str]); 5] = [
    ("api/v1", &["namespaces", "nodes", "pods", "services", "persistentvolumeclaims", "resourcequotas"]),
    ("apis/apps/v1", &["deployments", "replicasets", "statefulsets", "daemonsets"]),
    ("apis/batch/v1", &["jobs", "cronjobs"]),
    ("apis/networking.k8s.io/v1", &["ingresses"]),
    ("apis/rbac.authorization.k8s.io/v1", &["roles"]),
];

/// F: the seconds that the API server needs to send its main lists to a client that discards them. A median of three.
pub async fn yardstick() -> Result<f64> {
    let client = kube::Client::try_default().await?;
    let mut rounds = Vec::new();
    for _ in 0..3 {
        let started = Instant::now();
        for path in LISTS.iter().flat_map(|(prefix, kinds)| kinds.iter().map(move |kind| format!("/{prefix}/{kind}"))) {
            let mut response = client.send(http::Request::get(&path).body(kube::client::Body::empty())?).await?;
            ensure!(response.status().is_success(), "{path} answered {}", response.status());
            while response.body_mut().frame().await.transpose()?.is_some() {}
        }
        rounds.push(started.elapsed().as_secs_f64());
    }
    Ok(crate::report::percentile(&mut rounds, 50))
}

/// The command of `--churn`.
pub struct Churn(pub String);

impl Churn {
    pub async fn run(&self, changes: u32, rate: u32) -> Result<()> {
        let command = self.0.replace("{changes}", &changes.to_string()).replace("{rate}", &rate.to_string());
        let output = tokio::process::Command::new("sh").args(["-c", &command]).output().await?;
        ensure!(output.status.success(), "{command} failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }
}
