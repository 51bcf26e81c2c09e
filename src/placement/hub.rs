//! Reads the hub, and makes the only writes to it: within reach, on what the application owns, and on record.

use serde_json::{Value, json};

use super::objects::{Api, PLACEMENTS, environment_of, is_being_deleted};
use super::{Application, Change, Error, Outcome, Reach, Verb};
use crate::cluster::{self, Address, Cluster};
use crate::model::lenient::{items, text};
use crate::store::{self, Action, Store};

/// A work is 500 KiB at most, so this many fit in one answer.
const PAGE_SIZE: &str = "40";
/// The hub writes statuses all the while, and each such write fails a precondition.
const MAX_ATTEMPTS: u32 = 5;

pub struct Hub<'a> {
    pub cluster: &'a Cluster,
    pub application: &'a Application,
    pub reach: Reach<'a>,
    pub actor: String,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("{0} exists and does not belong to this application; remove it, or rename the application")]
    Foreign(String),
    #[error("{0} is being deleted; try again when it is gone")]
    Terminating(String),
    #[error(transparent)]
    Cluster(#[from] cluster::Error),
}

/// An object on the hub, before and after it was brought in line. Each is null if there was none to be had.
#[derive(Default)]
pub struct Versions {
    pub before: Value,
    pub after: Value,
}

impl Hub<'_> {
    pub async fn get(&self, at: Address<'_>) -> Result<Option<Value>, cluster::Error> {
        self.cluster.get(&at.path()?).await
    }

    /// The matching objects, without their specs. An empty namespace stands for all.
    pub async fn list(&self, api: Api, namespace: &str, selector: &str) -> Result<Vec<Value>, cluster::Error> {
        let (mut found, mut token) = (Vec::new(), String::new());
        loop {
            let pairs = [("labelSelector", selector), ("limit", PAGE_SIZE), ("continue", &token)];
            let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
            let page = self.cluster.get(&format!("{}?{query}", api.at(namespace, "").collection())).await?;
            let page = page.unwrap_or_default();
            let listed = items(&page["items"]).iter();
            found.extend(listed.map(|item| json!({"metadata": item["metadata"], "status": item["status"]})));
            token = text(&page["metadata"]["continue"]).into();
            if token.is_empty() {
                return Ok(found);
            }
        }
    }

    /// Where to record this write, if it is within reach.
    fn ledger(&self, api: Api, verb: Verb) -> Option<&Store> {
        match self.reach {
            Reach::Everything(store) => Some(store),
            Reach::Placements(store) if api == PLACEMENTS && verb != Verb::Delete => Some(store),
            _ => None,
        }
    }

    /// Creates or updates an object, unless it is as wanted already.
    pub async fn ensure(&self, api: Api, wanted: &Value) -> Result<(Change, Versions), Error> {
        let mut attempts = 1;
        loop {
            let (mut verb, mut versions) = (Verb::Keep, Versions::default());
            match self.attempt(api, wanted, &mut verb, &mut versions).await {
                Err(Refusal::Cluster(error)) if error.is_conflict() && attempts < MAX_ATTEMPTS => attempts += 1,
                result => return Ok((self.conclude(api, wanted, verb, result).await?, versions)),
            }
        }
    }

    /// Sets `verb` to what it does or tries to do.
    async fn attempt(&self, api: Api, wanted: &Value, verb: &mut Verb, seen: &mut Versions) -> Result<(), Refusal> {
        let at = api.address_of(wanted);
        let Some(found) = self.get(at).await? else {
            *verb = Verb::Create;
            if self.ledger(api, *verb).is_some() {
                seen.after = self.cluster.create(at, wanted, false).await?;
            }
            return Ok(());
        };
        if !self.application.owns(&found) {
            return Err(Refusal::Foreign(at.to_string()));
        } else if is_being_deleted(&found) {
            return Err(Refusal::Terminating(at.to_string()));
        } else if covers(&found["spec"], &wanted["spec"]) {
            seen.after = found;
            return Ok(());
        }
        *verb = Verb::Update;
        if self.ledger(api, *verb).is_some() {
            // Selectors and manifests are inside lists, which a merge patch replaces whole.
            let version = &found["metadata"]["resourceVersion"];
            let patch = json!({"metadata": {"resourceVersion": version}, "spec": wanted["spec"]});
            seen.after = self.cluster.merge_patch(at, &patch, false).await?;
            // The server tidies the metadata of manifests, which may leave no difference.
            if seen.after["metadata"]["resourceVersion"] == *version {
                *verb = Verb::Keep;
            }
        }
        seen.before = found;
        Ok(())
    }

    /// Deletes an object that was listed, and not a later one of its name.
    pub async fn remove(&self, api: Api, object: &Value) -> Result<Change, Error> {
        let mut result = Ok(());
        if self.ledger(api, Verb::Delete).is_some() {
            let deletion = self.cluster.delete(api.address_of(object), text(&object["metadata"]["uid"]), false);
            result = deletion.await.map(drop).map_err(Refusal::from);
        }
        self.conclude(api, object, Verb::Delete, result).await
    }

    async fn conclude(
        &self,
        api: Api,
        object: &Value,
        verb: Verb,
        result: Result<(), Refusal>,
    ) -> Result<Change, Error> {
        let (environment, object) = (environment_of(object).to_owned(), api.address_of(object).to_string());
        let (reason, ledger) = (result.err().map(|refusal| refusal.to_string()), self.ledger(api, verb));
        if let Some(store) = ledger.filter(|_| verb != Verb::Keep) {
            let purpose = format!("{}/{} in {environment}", self.application.namespace, self.application.name);
            let action = Action {
                cluster: self.cluster.name(),
                actor: &self.actor,
                capability: "placement",
                verb: verb.into(),
                object: &object,
                dry_run: false,
                outcome: if reason.is_some() { store::Outcome::Failed } else { store::Outcome::Succeeded },
                message: reason.as_deref().unwrap_or(&purpose),
            };
            store.record_action(action).await?;
        }
        let outcome = match reason {
            Some(_) => Outcome::Failed,
            None if verb == Verb::Keep || ledger.is_some() => Outcome::Done,
            None => Outcome::Planned,
        };
        Ok(Change { environment, object, action: verb, outcome, reason })
    }
}

/// Whether merging `wanted` would change nothing. The server's defaults and other people's fields may lie beside it.
fn covers(found: &Value, wanted: &Value) -> bool {
    match wanted {
        Value::Object(fields) => fields.iter().all(|(key, value)| covers(&found[key], value)),
        _ => is_same(found, wanted),
    }
}

/// A null is the same as no field, since the server drops some, such as `creationTimestamp: null`.
fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Value::Object(own), Value::Object(other)) => {
            own.iter().all(|(key, value)| is_same(value, &b[key]))
                && other.iter().all(|(key, value)| value.is_null() || own.contains_key(key))
        }
        _ => a == b,
    }
}
