//! One run: each environment is decided and written on its own, and then what is no longer wanted is removed.

use std::collections::HashSet;
use std::time::Duration;

use futures::future::join_all;
use serde_json::Value;

use super::application::{Choice, Environment};
use super::decide::{self, Inquiry};
use super::hub::Hub;
use super::objects::{Api, CLUSTERS, DECISIONS, PLACEMENTS, WORKS, environment_of, is_being_deleted};
use super::{Application, Decision, Error, Outcome, Reach, Report, Settings, Verdict};
use crate::cluster::Cluster;
use crate::model::{Json, Resource};
use crate::redact::Rules;

struct Run<'a> {
    hub: Hub<'a>,
    patience: Duration,
    served: Vec<Resource>,
    rules: &'a Rules,
}

/// The failure of an environment is in the report. An error means that the run as a whole could not go on.
pub async fn place(
    cluster: &Cluster,
    application: &Application,
    rules: &Rules,
    Settings { reach, patience }: Settings<'_>,
) -> Result<Report, Error> {
    let served = cluster.discover().await?.resources;
    for Api { api_version, plural, .. } in [CLUSTERS, PLACEMENTS, DECISIONS, WORKS] {
        if !served.iter().any(|own| own.plural == plural && api_version.split('/').next() == Some(own.group.as_str())) {
            return Err(Error::NotAHub { hub: cluster.name().into(), resource: format!("{plural} of {api_version}") });
        }
    }
    let actor = if matches!(reach, Reach::Nothing) { String::new() } else { cluster.who_am_i().await? };
    let run = Run { hub: Hub { cluster, application, reach, actor }, patience, served, rules };
    // Listing first finds a lack of rights before anything is written.
    let owned = run.owned().await?;
    let mut report = Report::default();
    for part in join_all(application.environments.iter().map(|environment| run.environment(environment))).await {
        let Report { decisions, changes, manifests } = part?;
        report.decisions.extend(decisions);
        report.changes.extend(changes);
        report.manifests.extend(manifests);
    }
    for (api, object) in unwanted(owned, &report) {
        report.changes.push(run.hub.remove(api, &object).await?);
    }
    Ok(report)
}

/// An environment that is undecided or has failed in any way keeps all that it has.
fn unwanted(mut owned: Vec<(Api, Value)>, report: &Report) -> Vec<(Api, Value)> {
    let wanted: HashSet<&String> = report.changes.iter().map(|change| &change.object).collect();
    let undecided = report.decisions.iter().filter(|decision| decision.status == Verdict::Undecided);
    let spared: HashSet<&str> =
        undecided.map(|decision| &*decision.environment).chain(report.failures().into_keys()).collect();
    owned.retain(|(api, object)| {
        !wanted.contains(&api.address_of(object).to_string()) && !spared.contains(environment_of(object))
    });
    owned
}

impl Run<'_> {
    async fn owned(&self) -> Result<Vec<(Api, Value)>, Error> {
        let (application, mut owned) = (self.hub.application, Vec::new());
        for (api, namespace) in [(WORKS, ""), (PLACEMENTS, &*application.namespace)] {
            let marked = self.hub.list(api, namespace, &application.selector()).await?.into_iter();
            let own = marked.filter(|object| application.owns(object) && !is_being_deleted(object));
            owned.extend(own.map(|object| (api, object)));
        }
        Ok(owned)
    }

    async fn environment(&self, environment: &Environment) -> Result<Report, Error> {
        let mut report = Report::default();
        let (status, clusters, reason) = match self.decide(environment, &mut report).await? {
            Some(Ok(clusters)) => (Verdict::Placed, clusters, None),
            Some(Err(reason)) => (Verdict::Unplaceable, Vec::new(), Some(reason)),
            None => (Verdict::Undecided, Vec::new(), Some("deciding needs its Placement on the hub".into())),
        };
        for cluster in &clusters {
            for component in &environment.components {
                let work = self.hub.application.work(environment, cluster, component, &self.served);
                report.changes.push(self.hub.ensure(WORKS, &work).await?.0);
                report.manifests.push(self.redacted(&work));
            }
        }
        report.decisions.push(Decision { environment: environment.name.clone(), status, clusters, reason });
        Ok(report)
    }

    /// None if the hub would need a Placement that this run may not write.
    async fn decide(&self, environment: &Environment, report: &mut Report) -> Result<Option<decide::Answer>, Error> {
        let (labels, count) = match &environment.choice {
            Choice::Cluster(name) => return Ok(Some(decide::named(&self.hub, name).await)),
            Choice::Labels { labels, count } => (labels, *count),
        };
        let wanted = self.hub.application.placement(&environment.name, labels, count);
        let (change, placement) = self.hub.ensure(PLACEMENTS, &wanted).await?;
        let answer = match change.outcome {
            Outcome::Done => Some(Inquiry { hub: &self.hub, placement, labels, count }.answer(self.patience).await),
            Outcome::Failed => change.reason.clone().map(Err),
            Outcome::Planned => None,
        };
        report.changes.push(change);
        Ok(answer)
    }

    /// The work as the store would keep it.
    fn redacted(&self, work: &Value) -> Value {
        let text = work.to_string();
        let mut work = Json::parse(&text).unwrap_or_default();
        let resource = self.served.iter().find(|resource| resource.plural == WORKS.plural).cloned();
        self.rules.apply(&resource.unwrap_or_default(), &mut work);
        serde_json::to_value(work).unwrap_or_default()
    }
}
