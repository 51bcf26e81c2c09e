//! One pass over a namespace, which brings its objects to what the settings ask for.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::namespace::{INIT_TIME, Namespace};
use super::owned::{BINDINGS, Class, LABEL, RBAC, ROLES, Repair, SECRETS, is_owned};
use super::site::Site;
use super::{roles, secrets};
use crate::cluster::{self, Address};
use crate::model::lenient::text;
use crate::model::time;

/// The content of each wanted object, by name. None where it could not be worked out, and the object stays as it is.
type Wanted = BTreeMap<String, Option<Value>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Success {
    Done,
    /// The namespace is gone, going or no longer selected, and needs no further passes.
    Released,
}

struct Pass<'a> {
    site: &'a Site,
    name: &'a str,
    /// One object's failure does not stop the others.
    failures: Vec<String>,
}

pub async fn converge(site: &Site, name: &str) -> Result<Success, String> {
    let at = Address { api_version: "v1", plural: "namespaces", namespace: "", name };
    let live = read(site, at).await?.map(|object| Namespace::read(&object));
    let Some(namespace) = live.filter(|namespace| !namespace.is_terminating()) else {
        site.forget(name).await;
        return Ok(Success::Released);
    };
    let settings = &site.setup.settings;
    let (mut pass, is_selected) = (Pass { site, name, failures: Vec::new() }, settings.selects(&namespace));
    pass.access(&namespace, is_selected && settings.roles).await;
    pass.copies(is_selected).await;
    if !pass.failures.is_empty() {
        return Err(pass.failures.join("; "));
    }
    if is_selected && namespace.annotation(INIT_TIME).is_none() {
        let annotations = json!({INIT_TIME: time::format_seconds(time::now())});
        let patch = json!({"metadata": {"uid": namespace.uid, "annotations": annotations}});
        site.record(name, "annotate", at, site.cluster.merge_patch(at, &patch, settings.dry_run).await).await?;
    }
    Ok(if is_selected { Success::Done } else { Success::Released })
}

async fn read(site: &Site, at: Address<'_>) -> Result<Option<Value>, String> {
    let read = async { site.cluster.get(&at.path()?).await };
    read.await.map_err(|error| format!("cannot read {at}: {error}"))
}

async fn list(site: &Site, path: &str) -> Result<Vec<Value>, cluster::Error> {
    let mut answer = site.cluster.get(path).await?.unwrap_or_default();
    Ok(answer.get_mut("items").and_then(Value::as_array_mut).map(std::mem::take).unwrap_or_default())
}

impl Pass<'_> {
    fn note<T>(&mut self, result: Result<T, String>) -> Option<T> {
        result.map_err(|failure| self.failures.push(failure)).ok()
    }

    async fn access(&mut self, namespace: &Namespace, is_wanted: bool) {
        let all = roles::all().map(|(name, content)| (name.to_owned(), Some(content)));
        let wanted: Wanted = if is_wanted { all.into() } else { Wanted::new() };
        // Without knowing whose the roles are, it is not safe to bind anyone to them.
        let Some(own_roles) = self.settle(&ROLES, &wanted, !is_wanted).await else { return };
        let is_own = |role: &str| own_roles.iter().any(|own| own == role);
        let mut bindings = Wanted::new();
        for role in [roles::ADMIN, roles::VIEWER] {
            if is_own(role) {
                let subjects = self.members(namespace, role).await;
                bindings.insert(role.into(), self.note(subjects).map(|subjects| roles::binding(role, &subjects)));
            }
        }
        let is_trusted = self.site.setup.settings.trust_creator && is_own(roles::ADMIN);
        if let Some(creator) = namespace.creator().filter(|_| is_trusted) {
            let refusal = || format!("the creator {creator:?} is a system user, and is not made an admin");
            let binding = self.note(roles::creator_binding(creator).ok_or_else(refusal));
            bindings.extend(binding.map(|(name, content)| (name, Some(content))));
        }
        self.settle(&BINDINGS, &bindings, !is_wanted).await;
    }

    async fn members(&self, namespace: &Namespace, role: &str) -> Result<Value, String> {
        let Some(workspace) = namespace.workspace() else { return Ok(Value::Null) };
        let name = &roles::members_of(workspace, role);
        let at = Address { api_version: RBAC, plural: "clusterrolebindings", namespace: "", name };
        Ok(read(self.site, at).await?.map(|binding| binding["subjects"].clone()).unwrap_or_default())
    }

    async fn copies(&mut self, is_selected: bool) {
        let (site, settings) = (self.site, &self.site.setup.settings);
        let mut sources = if is_selected { settings.secrets.clone() } else { Vec::new() };
        if is_selected && settings.rbd_secrets {
            let classes = list(site, "/apis/storage.k8s.io/v1/storageclasses").await;
            // Without the list, their copies would look unwanted.
            let classes = classes.map_err(|error| format!("cannot list storageclasses: {error}"));
            let Some(classes) = self.note(classes) else { return };
            sources.extend(classes.iter().filter_map(secrets::of_storage_class));
        }
        site.sources.lock().await.extend(sources.iter().cloned());
        let (mut wanted, mut taken) = (Wanted::new(), BTreeMap::new());
        for source in &sources {
            if let Some(first) = taken.get(&source.name) {
                if *first != source {
                    self.failures.push(format!("the Secret {source} is not copied, since {first} has the same name"));
                }
                continue;
            }
            taken.insert(&source.name, source);
            if source.namespace == self.name {
                continue;
            }
            let copy = match self.note(read(site, SECRETS.address(&source.namespace, &source.name)).await) {
                None => Ok(None),
                Some(None) => Err("does not exist"),
                Some(Some(secret)) => secrets::copy_of(&secret).map(Some).ok_or("is a service account's token"),
            };
            let copy = self.note(copy.map_err(|cause| format!("the Secret {source} is not copied, since it {cause}")));
            wanted.extend(copy.map(|content| (source.name.clone(), content)));
        }
        self.settle(&SECRETS, &wanted, settings.secrets.is_empty() && !settings.rbd_secrets).await;
    }

    /// Makes, repairs and withdraws the objects of a class. Returns the names of the wanted ones that are set-up's own.
    /// A class that `is_off` needs no rights.
    async fn settle(&mut self, class: &Class, wanted: &Wanted, is_off: bool) -> Option<Vec<String>> {
        let (site, namespace) = (self.site, self.name);
        let all = class.address(namespace, "");
        let owned = match list(site, &format!("{}?labelSelector={LABEL}%3Dtrue", all.collection())).await {
            Err(error) if is_off && error.is_forbidden() => return None,
            listed => self.note(listed.map_err(|error| format!("cannot list {all}: {error}")))?,
        };
        let mut kept = BTreeMap::new();
        for live in &owned {
            let name = text(&live["metadata"]["name"]);
            if wanted.contains_key(name) {
                kept.insert(name, live);
            } else {
                let withdrawn = delete(site, class.address(namespace, name), live).await;
                self.note(withdrawn);
            }
        }
        let mut names = Vec::new();
        for (name, content) in wanted {
            let (Some(content), at) = (content, class.address(namespace, name)) else { continue };
            let live = kept.get(name.as_str());
            let result = match live {
                Some(live) => repair(site, class, at, live, content).await,
                None => add(site, class, at, content).await,
            };
            if self.note(result).is_some() || live.is_some() {
                names.push(name.clone());
            }
        }
        Some(names)
    }
}

async fn add(site: &Site, class: &Class, at: Address<'_>, content: &Value) -> Result<(), String> {
    match read(site, at).await? {
        None => create(site, class, at, content).await,
        Some(live) if is_owned(&live) => repair(site, class, at, &live, content).await,
        Some(_) => Err(format!("{at} was not made by kubetables; delete it, or label it {LABEL}=true to hand it over")),
    }
}

async fn create(site: &Site, class: &Class, at: Address<'_>, content: &Value) -> Result<(), String> {
    let created = site.cluster.create(at, &class.manifest(at.name, content), site.setup.settings.dry_run).await;
    site.record(at.namespace, "create", at, created).await
}

async fn repair(site: &Site, class: &Class, at: Address<'_>, live: &Value, content: &Value) -> Result<(), String> {
    let dry_run = site.setup.settings.dry_run;
    match class.repair(live, content) {
        Repair::None => Ok(()),
        Repair::Patch(patch) => {
            site.record(at.namespace, "update", at, site.cluster.merge_patch(at, &patch, dry_run).await).await
        }
        // The old object would still be in the way.
        Repair::Replace if dry_run => delete(site, at, live).await,
        Repair::Replace => {
            delete(site, at, live).await?;
            create(site, class, at, content).await
        }
    }
}

async fn delete(site: &Site, at: Address<'_>, live: &Value) -> Result<(), String> {
    let uid = text(&live["metadata"]["uid"]);
    site.record(at.namespace, "delete", at, site.cluster.delete(at, uid, site.setup.settings.dry_run).await).await
}
