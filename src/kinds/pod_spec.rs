//! The containers and claims of a pod. A pod template reads as a pod with no status.

use std::borrow::Cow;

use super::fields::{count, distinct, filled};
use crate::model::{Json, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Init,
    /// An init container that keeps running beside the others.
    Sidecar,
    App,
    Ephemeral,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Role::Init => "init",
            Role::Sidecar => "sidecar",
            Role::App => "app",
            Role::Ephemeral => "ephemeral",
        }
    }
}

pub struct Container<'j> {
    pub role: Role,
    pub spec: &'j Json<'j>,
    /// Null until the kubelet reports on it.
    pub status: &'j Json<'j>,
}

/// Every container with its status, in the order in which they start.
pub fn containers<'j>(pod: &'j Json<'j>) -> Vec<Container<'j>> {
    let (spec, status) = (&pod["spec"], &pod["status"]);
    let mut containers = Vec::new();
    for (role, specs, statuses) in [
        (Role::Init, "initContainers", "initContainerStatuses"),
        (Role::App, "containers", "containerStatuses"),
        (Role::Ephemeral, "ephemeralContainers", "ephemeralContainerStatuses"),
    ] {
        let specs = spec[specs].items();
        if specs.is_empty() {
            continue;
        }
        let statuses = ByName::new(status[statuses].items());
        containers.extend(specs.iter().map(|spec| Container {
            role: if role == Role::Init && is_sidecar(spec) { Role::Sidecar } else { role },
            spec,
            status: statuses.namesake(spec),
        }));
    }
    containers
}

pub fn is_sidecar(init_container: &Json) -> bool {
    init_container["restartPolicy"] == "Always"
}

/// Pairs specs with statuses, which come in different orders, without comparing each with each.
pub struct ByName<'j>(Vec<(Option<&'j str>, &'j Json<'j>)>);

impl<'j> ByName<'j> {
    pub fn new(items: &'j [Json<'j>]) -> ByName<'j> {
        let mut named: Vec<_> = items.iter().map(|item| (item["name"].text(), item)).collect();
        named.sort_by_key(|(name, _)| *name);
        ByName(named)
    }

    /// The item that has the same name as `other`; null if none has.
    pub fn namesake(&self, other: &Json) -> &'j Json<'j> {
        let name = other["name"].text();
        let found = self.0.binary_search_by(|(own, _)| own.cmp(&name));
        found.map_or(&Json::Null, |position| self.0[position].1)
    }
}

/// How a container last ended: its present state if it has ended, or else the one before.
pub fn last_termination<'j, 'a>(status: &'j Json<'a>) -> &'j Json<'a> {
    status["state"].get("terminated").unwrap_or_else(|| &status["lastState"]["terminated"])
}

/// Why a container ended, in one word.
pub fn termination_reason<'j>(terminated: &'j Json) -> Option<Cow<'j, str>> {
    if terminated.is_null() {
        return None;
    }
    Some(match (filled(&terminated["reason"]), count(&terminated["signal"])) {
        (Some(reason), _) => reason.into(),
        (None, 0) => format!("ExitCode:{}", count(&terminated["exitCode"])).into(),
        (None, signal) => format!("Signal:{signal}").into(),
    })
}

pub fn images(pod: &Json) -> Value {
    distinct(containers(pod).into_iter().filter_map(|each| filled(&each.spec["image"])))
}

/// The claims that its volumes use. An ephemeral volume's claim is named after the pod, so a template has none yet.
pub fn claims(pod: &Json) -> Value {
    distinct(pod["spec"]["volumes"].items().iter().filter_map(|volume| {
        if volume["ephemeral"].is_null() {
            return filled(&volume["persistentVolumeClaim"]["claimName"]).map(Cow::from);
        }
        Some(format!("{}-{}", filled(&pod["metadata"]["name"])?, volume["name"].text()?).into())
    }))
}
