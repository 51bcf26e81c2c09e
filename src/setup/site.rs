//! What the tasks of one cluster share, and the record that they leave.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::Arc;

use tokio::sync::{Mutex, OnceCell};

use super::Setup;
use super::secrets::Source;
use crate::cluster::Cluster;
use crate::store::{Action, Outcome, Store};

pub struct Site {
    pub setup: Arc<Setup>,
    pub cluster: Cluster,
    /// Each Secret that a task has read, or looked for, in order to copy it.
    pub sources: Mutex<BTreeSet<Source>>,
    store: Store,
    actor: OnceCell<String>,
    /// By namespace, the writes that have changed nothing: failures and dry runs. Their repeats are not recorded.
    fruitless: Mutex<BTreeMap<String, BTreeSet<String>>>,
}

impl Site {
    pub fn new(setup: Arc<Setup>, cluster: Cluster, store: Store) -> Site {
        Site { setup, cluster, store, sources: Mutex::default(), actor: OnceCell::new(), fruitless: Mutex::default() }
    }

    /// Records a write for a namespace, and words its failure.
    pub async fn record<T, E: Display>(
        &self,
        namespace: &str,
        verb: &str,
        object: impl Display,
        result: Result<T, E>,
    ) -> Result<(), String> {
        let (object, dry_run) = (object.to_string(), self.setup.settings.dry_run);
        let failure = result.err().map(|error| error.to_string());
        let message = failure.as_deref().unwrap_or_default();
        let is_news = if dry_run || failure.is_some() {
            self.fruitless
                .lock()
                .await
                .entry(namespace.into())
                .or_default()
                .insert(format!("{verb} {object} {message}"))
        } else {
            self.forget(namespace).await;
            true
        };
        if is_news {
            let cluster = self.cluster.name();
            let actor = self.actor.get_or_try_init(|| self.cluster.who_am_i()).await.map_or("unknown", String::as_str);
            let outcome = if failure.is_some() { Outcome::Failed } else { Outcome::Succeeded };
            tracing::info!(cluster, dry_run, ?outcome, "namespace set-up: {verb} {}", object.escape_debug());
            let capability = "namespace_setup";
            let action = Action { cluster, actor, capability, verb, object: &object, dry_run, outcome, message };
            let recorded = self.store.record_action(action).await;
            recorded.map_err(|error| format!("cannot record the {verb} of {object}: {error}"))?;
        }
        failure.map_or(Ok(()), |cause| Err(format!("cannot {verb} {object}: {cause}")))
    }

    pub async fn forget(&self, namespace: &str) {
        self.fruitless.lock().await.remove(namespace);
    }
}
