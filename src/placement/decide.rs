//! Which clusters an environment goes to.
//!
//! The hub does not say which version of a Placement it decided on. So a decision is taken only if it fits the present
//! one, and after an update a refusal is believed only once the status has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde_json::Value;
use tokio::time::{sleep, timeout};

use super::hub::{Hub, Versions};
use super::objects::{CLUSTERS, DECISIONS, PLACEMENTS, is_being_deleted};
use crate::cluster;
use crate::model::lenient::{items, text};

const POLL: Duration = Duration::from_millis(300);
const PLACEMENT_LABEL: &str = "cluster.open-cluster-management.io/placement";

/// The clusters in order of their names, or why there are none.
pub type Answer = Result<Vec<String>, String>;

pub async fn named(hub: &Hub<'_>, name: &str) -> Answer {
    match hub.get(CLUSTERS.at("", name)).await.map_err(|error| error.to_string())? {
        None => Err(format!("the hub has no managed cluster {name}; `kubectl get managedclusters` lists them")),
        Some(found) if is_being_deleted(&found) => Err(format!("the managed cluster {name} is being deleted")),
        Some(found) if found["spec"]["hubAcceptsClient"] != true => Err(format!("the hub has not accepted {name}")),
        Some(_) => Ok(vec![name.into()]),
    }
}

/// The wait for the decision on one Placement.
pub struct Inquiry<'a> {
    pub hub: &'a Hub<'a>,
    pub placement: Versions,
    pub labels: &'a BTreeMap<String, String>,
    pub count: usize,
}

enum Finding {
    Settled(Answer),
    /// What stands in the way so far.
    Open(String),
}

impl Inquiry<'_> {
    pub async fn answer(&self, patience: Duration) -> Answer {
        let mut obstacle = "the hub did not answer".to_owned();
        let polling = async {
            loop {
                obstacle = match self.look().await {
                    Ok(Finding::Settled(answer)) => return answer,
                    Ok(Finding::Open(obstacle)) => obstacle,
                    Err(error) if error.is_forbidden() => return Err(error.to_string()),
                    Err(error) => error.to_string(),
                };
                sleep(POLL).await;
            }
        };
        let answer = timeout(patience, polling).await;
        answer.unwrap_or_else(|_| Err(format!("no decision in {}: {obstacle}", humantime::format_duration(patience))))
    }

    /// The hub writes decisions first and the status last, so they are read the other way round.
    async fn look(&self) -> Result<Finding, cluster::Error> {
        let (at, uid) = (PLACEMENTS.address_of(&self.placement.after), &self.placement.after["metadata"]["uid"]);
        let is_same = |now: &Value| {
            ["uid", "generation"].map(|key| now["metadata"][key] == self.placement.after["metadata"][key])
        };
        let Some(placement) = self.hub.get(at).await?.filter(|now| is_same(now) == [true; 2]) else {
            return Ok(Finding::Settled(Err(format!("someone else changed or deleted {at}; try again"))));
        };
        let decisions = self.hub.list(DECISIONS, at.namespace, &format!("{PLACEMENT_LABEL}={}", at.name)).await?;
        let current = decisions.iter().filter(|decision| {
            let mut owners = items(&decision["metadata"]["ownerReferences"]).iter();
            owners.all(|owner| owner["kind"] != "Placement" || owner["uid"] == *uid)
        });
        let entries = current.flat_map(|decision| items(&decision["status"]["decisions"]));
        let chosen: BTreeSet<&str> = entries.map(|entry| text(&entry["clusterName"])).collect();
        let obstacle = match chosen.len() {
            0 => "the hub has chosen no cluster; check that its placement controller runs".into(),
            found if found != self.count => format!("the hub has chosen {found} clusters, not {}", self.count),
            _ => match self.misfit(&chosen).await? {
                Some(name) => format!("the hub still chooses {name}, which does not have the labels"),
                None => return Ok(Finding::Settled(Ok(chosen.into_iter().map(String::from).collect()))),
            },
        };
        Ok(match refusal(&placement) {
            Some(refusal) if placement["status"] == self.placement.before["status"] => {
                Finding::Open(format!("the hub's answer from before the update stands: {refusal}"))
            }
            Some(refusal) => Finding::Settled(Err(refusal)),
            None => Finding::Open(obstacle),
        })
    }

    /// One of these clusters that the labels do not select.
    async fn misfit<'c>(&self, chosen: &BTreeSet<&'c str>) -> Result<Option<&'c str>, cluster::Error> {
        let terms: Vec<String> = self.labels.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let fitting = self.hub.list(CLUSTERS, "", &terms.join(",")).await?;
        let fitting: BTreeSet<&str> = fitting.iter().map(|cluster| text(&cluster["metadata"]["name"])).collect();
        Ok(chosen.iter().copied().find(|name| !fitting.contains(name)))
    }
}

/// The hub's reason for not meeting a Placement.
fn refusal(placement: &Value) -> Option<String> {
    let conditions = items(&placement["status"]["conditions"]);
    let find = |ty: &str, status: &str| conditions.iter().find(|own| own["type"] == ty && own["status"] == status);
    let condition = find("PlacementMisconfigured", "True").or(find("PlacementSatisfied", "False"))?;
    Some(format!("{}: {}", text(&condition["reason"]), text(&condition["message"])))
}
