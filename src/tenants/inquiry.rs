//! Finding where a caller may list each kind, in few requests.
//!
//! Only the cluster's answers grant anything. The stored RoleBindings just tell which namespaces are worth asking about.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use futures::{StreamExt, TryStreamExt, stream};

use super::Error;
use crate::cluster::{Address, Cluster, User};
use crate::kinds::Kind;
use crate::model::time::{self, Millis};
use crate::store::read::Outline;
use crate::store::{Reach, Store};

const REQUESTS_AT_ONCE: usize = 8;

pub struct Inquiry<'a> {
    pub store: &'a Store,
    /// The cluster with the server's credentials, and with the caller's.
    pub server: &'a Cluster,
    pub caller: &'a Cluster,
    pub user: &'a User,
    pub outline: &'a Outline,
}

type Kinds = Vec<Arc<Kind>>;

impl Inquiry<'_> {
    pub async fn reaches(&self) -> Result<BTreeMap<Arc<str>, Reach>, Error> {
        let (rules, kinds) = (self.caller.rules_everywhere().await?, &self.outline.kinds);
        let everywhere = match rules.incomplete {
            true => self.confirmed(kinds, "").await?,
            false => kinds.iter().filter(|kind| rules.let_list(&kind.resource)).cloned().collect(),
        };
        let mut reaches: BTreeMap<_, _> =
            everywhere.iter().map(|kind| (kind.name.clone(), Reach::Everywhere)).collect();
        let mut rest: Kinds = kinds.clone();
        rest.retain(|kind| kind.resource.namespaced && !reaches.contains_key(&kind.name));
        if rest.is_empty() {
            return Ok(reaches);
        }
        let bound = match self.outline.knows_bindings() {
            true => self.store.namespaces_binding(self.outline, &self.user.username, &self.user.groups).await?,
            false => self.store.namespaces_of(self.outline).await?,
        };
        let asked =
            if rules.incomplete { &self.store.namespaces_of(self.outline).await? | &bound } else { bound.clone() };
        let answers = stream::iter(asked).map(|namespace| async {
            let kinds = self.listable(&rest, &namespace, bound.contains(&namespace), rules.incomplete).await?;
            Ok::<_, Error>((self.not_outdated(kinds, &namespace).await?, Arc::<str>::from(namespace)))
        });
        let mut answers = answers.buffer_unordered(REQUESTS_AT_ONCE);
        while let Some((kinds, namespace)) = answers.try_next().await? {
            for kind in kinds {
                if let Reach::In(namespaces) = reaches.entry(kind.name.clone()).or_insert(Reach::In(BTreeSet::new())) {
                    namespaces.insert(namespace.clone());
                }
            }
        }
        Ok(reaches)
    }

    /// Where a webhook has a say, each kind takes a request, so one kind first tells whether the others are worth it.
    async fn listable(
        &self,
        kinds: &Kinds,
        namespace: &str,
        is_bound: bool,
        has_webhook: bool,
    ) -> Result<Kinds, Error> {
        if is_bound {
            let rules = self.caller.rules_in(namespace).await?;
            let granted: Kinds = kinds.iter().filter(|kind| rules.let_list(&kind.resource)).cloned().collect();
            if !has_webhook && !rules.incomplete {
                return Ok(granted);
            } else if !granted.is_empty() {
                return self.confirmed(kinds, namespace).await;
            }
        }
        match kinds.iter().find(|kind| *kind.name == *"pods").or(kinds.first()) {
            Some(probe) if self.caller.may_list(&probe.resource, namespace).await? => {
                self.confirmed(kinds, namespace).await
            }
            _ => Ok(Vec::new()),
        }
    }

    async fn confirmed(&self, kinds: &Kinds, namespace: &str) -> Result<Kinds, Error> {
        let mut confirmed = Vec::new();
        for kind in kinds {
            if self.caller.may_list(&kind.resource, namespace).await? {
                confirmed.push(kind.clone());
            }
        }
        Ok(confirmed)
    }

    /// A stream that stopped before the namespace was made holds only what an earlier one of that name had.
    async fn not_outdated(&self, mut kinds: Kinds, namespace: &str) -> Result<Kinds, Error> {
        let stopped_at = |kind: &Kind| {
            let streams = self.outline.streams.iter().filter(|stream| stream.resource == *kind.name);
            let own = || streams.clone().filter(|stream| stream.covers(namespace));
            own().filter_map(|stream| stream.synced_at).max().filter(|_| !own().any(|stream| stream.is_current()))
        };
        if kinds.iter().any(|kind| stopped_at(kind).is_some()) {
            let created_at = self.created_at(namespace).await?;
            kinds.retain(|kind| stopped_at(kind).is_none_or(|at| created_at.is_some_and(|created| created <= at)));
        }
        Ok(kinds)
    }

    /// None if the namespace is gone, or the server may not read it.
    async fn created_at(&self, name: &str) -> Result<Option<Millis>, Error> {
        let path = Address { api_version: "v1", plural: "namespaces", namespace: "", name }.path()?;
        let found = match self.server.get(&path).await {
            Err(error) if error.is_forbidden() => None,
            found => found?,
        };
        Ok(found.and_then(|namespace| time::parse_rfc3339(namespace["metadata"]["creationTimestamp"].as_str()?)))
    }
}
