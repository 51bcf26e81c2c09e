//! Keeping a cluster's plan in step with what the cluster serves.
//!
//! Discovery is polled, since nothing else shows an aggregated API. CRDs can be large, so each is read only when its
//! resource appears, goes or changes version, or when a watch of all CRDs names it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use futures::{StreamExt, stream};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::sync::watch;

use super::Settings;
use super::identity::Guard;
use super::plan::{self, Plan, Wanted};
use crate::cluster::{self, Cluster, Discovery, Sink, Target};
use crate::kinds::{Definition, Origin, Pattern};
use crate::model::stream::{Arrival, Signal};
use crate::model::{Json, Resource};
use crate::store::Store;

/// Between polls, where the settings name kinds that have no declaration, and where they do not.
const SHORT_PAUSE: Duration = Duration::from_secs(2);
const LONG_PAUSE: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// A CRD is read again after this long, since the credentials may not allow the watch.
const REREAD: Duration = Duration::from_secs(300);
const CONCURRENT_READS: usize = 8;

pub struct Surveyor {
    cluster: Cluster,
    settings: Arc<Settings>,
    pub plan: Plan,
    read_at: BTreeMap<String, Instant>,
    changed: ChangedCrds,
}

/// The names of the CRDs that have changed since the last survey.
#[derive(Clone, Default)]
struct ChangedCrds(Arc<Mutex<BTreeSet<String>>>);

impl Sink for ChangedCrds {
    async fn object(&mut self, _: Arrival, crd: Json<'_>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend(crd["metadata"]["name"].text().map(String::from));
    }

    async fn signal(&mut self, _: Signal) {}
}

impl Surveyor {
    pub fn new(cluster: Cluster, settings: Arc<Settings>, plan: Plan) -> Surveyor {
        Surveyor { cluster, settings, plan, read_at: BTreeMap::new(), changed: ChangedCrds::default() }
    }

    /// Publishes each new plan, until it is dropped.
    pub async fn run(mut self, store: Store, guard: Arc<Guard>, plans: watch::Sender<Plan>) {
        let is_open = self.settings.patterns().any(Pattern::is_open);
        let (cluster, mut changed) = (self.cluster.clone(), self.changed.clone());
        let watch_crds = async {
            if is_open {
                cluster.follow(Target { resource: crds(), namespace: None }, None, None, &mut changed).await;
            }
        };
        let poll = async {
            let (shortest, mut took) = (if is_open { SHORT_PAUSE } else { LONG_PAUSE }, Duration::ZERO);
            loop {
                // An old server takes a request for each group.
                tokio::time::sleep((took * 10).clamp(shortest, LONGEST_PAUSE)).await;
                let started = Instant::now();
                let discovery = cluster.discover().await;
                took = started.elapsed();
                match discovery {
                    Ok(discovery) => self.survey(&discovery).await,
                    Err(error) => tracing::debug!(cluster = cluster.name(), "discovery failed: {error}"),
                }
                if *plans.borrow() != self.plan {
                    // A CRD that another cluster lacks is not gone.
                    guard.confirm(Instant::now()).await;
                    plans.send_replace(self.plan.clone());
                }
                store.refresh_views().await;
            }
        };
        tokio::join!(watch_crds, poll);
    }

    pub async fn survey(&mut self, discovery: &Discovery) {
        for resource in discovery.resources.iter().filter(|resource| self.settings.chooses(resource)) {
            self.plan.wanted.entry(resource.name()).or_insert_with(|| Wanted {
                definition: Definition::of(resource.clone()),
                served: Some(resource.clone()),
            });
        }
        let changed = std::mem::take(&mut *self.changed.0.lock().unwrap_or_else(PoisonError::into_inner));
        self.read_at.retain(|name, at| at.elapsed() < REREAD && !changed.contains(name));
        let mut to_read = Vec::new();
        for (name, wanted) in &mut self.plan.wanted {
            let is_known = !discovery.unknown_groups.contains(&wanted.definition.resource.group);
            if is_known {
                wanted.served = plan::served(&wanted.definition.resource, discovery).cloned();
            }
            let Wanted { definition, served } = wanted;
            if plan::origin(&definition.resource) == Origin::Builtin {
                continue;
            }
            if let Some(served) = served.as_ref().filter(|served| **served != definition.resource) {
                definition.resource = served.clone();
                self.read_at.remove(name);
            }
            definition.configured = self.settings.columns.of(&definition.resource);
            let is_due = if served.is_some() { !self.read_at.contains_key(name) } else { definition.has_crd };
            // The group of a CRD always has a dot.
            if is_known && is_due && definition.resource.group.contains('.') {
                to_read.push(name.clone());
            }
        }
        let cluster = self.cluster.clone();
        let mut reads = stream::iter(to_read).map(|name| read_crd(&cluster, name)).buffer_unordered(CONCURRENT_READS);
        while let Some((name, answer)) = reads.next().await {
            self.take_crd(name, answer);
        }
        let plain = self.settings.patterns().filter(|pattern| !matches!(pattern, Pattern::Glob(_)));
        self.plan.unmatched = plain.filter(|pattern| !self.plan.has(pattern)).map(Pattern::to_string).collect();
    }

    fn take_crd(&mut self, name: String, answer: CrdAnswer) {
        let Some(Wanted { definition, served }) = self.plan.wanted.get_mut(&name) else { return };
        let (is_custom, old_notes) = (plan::origin(&definition.resource) == Origin::Custom, definition.notes.clone());
        let is_final = answer.as_ref().err().is_none_or(cluster::Error::is_forbidden);
        match answer {
            Ok(Some(crd)) => {
                definition.has_crd = true;
                if is_custom {
                    definition.take_printer_columns(&crd);
                }
            }
            Ok(None) if served.is_none() => {
                self.plan.wanted.remove(&name);
                self.read_at.remove(&name);
                return;
            }
            Ok(None) => definition.notes.clear(),
            Err(error) if error.is_forbidden() && is_custom => {
                definition.notes = vec!["printer columns need the right to get customresourcedefinitions".into()];
            }
            Err(error) if is_final => tracing::debug!(cluster = self.cluster.name(), resource = name, "{error}"),
            Err(error) => tracing::warn!(cluster = self.cluster.name(), resource = name, "reading its CRD: {error}"),
        }
        for note in definition.notes.iter().filter(|note| !old_notes.contains(note)) {
            tracing::info!(cluster = self.cluster.name(), resource = name, "{note}");
        }
        if is_final {
            self.read_at.insert(name, Instant::now());
        }
    }
}

type CrdAnswer = Result<Option<serde_json::Value>, cluster::Error>;

async fn read_crd(cluster: &Cluster, name: String) -> (String, CrdAnswer) {
    let (crds, escaped) = (crds(), utf8_percent_encode(&name, NON_ALPHANUMERIC).to_string());
    (name, cluster.get(&format!("/apis/{}/{}/{escaped}", crds.api_version(), crds.plural)).await)
}

fn crds() -> Resource {
    Resource {
        group: "apiextensions.k8s.io".into(),
        version: "v1".into(),
        kind: "CustomResourceDefinition".into(),
        plural: "customresourcedefinitions".into(),
        ..Resource::default()
    }
}
