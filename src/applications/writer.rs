//! Carries out a request within its deadline, does nothing that is done already, and records the attempt.

use serde::Serialize;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};

use super::helm::Helm;
use super::release::{self, Release, Stored};
use super::{Change, Chart, Error, Package, Request, Settings, naming};
use crate::cluster::Cluster;
use crate::store::{Action, Outcome, Reader};

/// Each run of helm takes some 100 MB.
const MAX_AT_ONCE: usize = 4;

pub struct Writer {
    pub settings: Settings,
    turns: Semaphore,
}

/// What a write did or, in a dry run, would do.
#[derive(Serialize)]
pub struct Receipt {
    cluster: String,
    namespace: String,
    name: String,
    action: &'static str,
    changed: bool,
    dry_run: bool,
    revision: Option<i64>,
    chart: Option<String>,
    chart_version: Option<String>,
}

impl Writer {
    pub fn new(settings: Settings) -> Writer {
        Writer { settings, turns: Semaphore::new(MAX_AT_ONCE) }
    }

    /// Helm runs with the credentials of `cluster`, and `actor` is who the record names.
    pub async fn write(
        &self,
        store: &Reader,
        cluster: &Cluster,
        actor: &str,
        request: Request,
    ) -> Result<Receipt, Error> {
        request.check()?;
        let deadline = Instant::now() + self.settings.timeout;
        let attempt = timeout_at(deadline, self.attempt(cluster, &request, deadline)).await;
        let result = attempt.unwrap_or(Err(Error::Deadline(self.settings.timeout)));
        let message = match &result {
            Ok((true, Some(release))) => {
                format!("revision {}, chart {} {}", release.revision, release.chart().name, release.chart().version)
            }
            Ok((true, None)) => String::new(),
            Ok((false, _)) => "unchanged".into(),
            Err(error) => error.to_string(),
        };
        let Request { namespace, name, change, dry_run } = request;
        let action = Action {
            cluster: cluster.name(),
            actor,
            capability: "applications",
            verb: change.verb(),
            object: &format!("applications/{namespace}/{name}"),
            dry_run,
            outcome: if result.is_ok() { Outcome::Succeeded } else { Outcome::Failed },
            message: &message,
        };
        let outcome = if result.is_ok() { "succeeded" } else { "failed" };
        store.record_action(action).await.map_err(|cause| Error::Unrecorded { outcome, cause })?;
        let (changed, release) = result?;
        let (chart, chart_version) =
            release.as_ref().map(|own| own.chart().clone()).map(|own| (own.name, own.version)).unzip();
        let (cluster, revision) = (cluster.name().into(), release.map(|release| release.revision));
        Ok(Receipt {
            cluster,
            namespace,
            name,
            action: change.verb(),
            changed,
            dry_run,
            revision,
            chart,
            chart_version,
        })
    }

    /// Whether it changes anything, and the revision that it is about.
    async fn attempt(
        &self,
        cluster: &Cluster,
        request: &Request,
        deadline: Instant,
    ) -> Result<(bool, Option<Release>), Error> {
        let _turn = self.turns.acquire().await;
        let (driver, current) =
            release::find(cluster, request).await?.map(|Stored { driver, release }| (driver, release)).unzip();
        let helm = Helm { settings: &self.settings, cluster, request, driver, deadline };
        match (&request.change, current) {
            (Change::Upgrade(_) | Change::Rename { .. }, None) => Err(Error::NotInstalled(request.name.clone())),
            (Change::Install(package) | Change::Upgrade(package), current) => {
                deploy(&helm, package, current).await.map(|(changed, release)| (changed, Some(release)))
            }
            (Change::Rename { display_name, description }, current) => {
                Ok((naming::set(cluster, request, display_name.as_deref(), description.as_deref()).await?, current))
            }
            (Change::Delete, current) => {
                if current.is_some() {
                    helm.uninstall().await?;
                }
                Ok((naming::remove(cluster, request).await? || current.is_some(), current))
            }
        }
    }
}

/// An install may repeat one that failed, but never changes a release that is deployed.
async fn deploy(helm: &Helm<'_>, package: &Package, current: Option<Release>) -> Result<(bool, Release), Error> {
    let Request { change, name, dry_run, .. } = helm.request;
    let is_upgrade = matches!(change, Change::Upgrade(_));
    let keep_values = is_upgrade && package.values.is_none();
    if let Some(current) = current.filter(|current| current.is_live) {
        let is_published = matches!(package.chart, Chart::Published { .. });
        if current.is_deployed() && helm.deploy(package, keep_values, true).await?.equals(&current, is_published) {
            return Ok((false, current));
        }
        if !is_upgrade {
            return Err(Error::Installed(name.clone()));
        }
    }
    Ok((true, helm.deploy(package, keep_values, *dry_run).await?))
}
