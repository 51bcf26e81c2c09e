//! A pod's requests and limits, as the scheduler and quotas count them.

use std::collections::BTreeSet;

use super::column::{Malformed, quantity};
use super::fields::{condition, gpus, plus};
use super::pod_spec::{Container, Role, containers};
use crate::model::{Json, Quantity};

/// The bits of [`PodResources::unset`] that are for limits.
pub const UNSET_LIMITS: i64 = 0b1100;
/// Each takes a pass over the containers.
const MAX_OTHER_RESOURCES: usize = 64;

/// An amount of a resource; none if nothing names the resource.
pub type Amount = Result<Option<Quantity>, Malformed>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Request,
    Limit,
}

impl Bound {
    fn key(self) -> &'static str {
        match self {
            Bound::Request => "requests",
            Bound::Limit => "limits",
        }
    }
}

/// What a container's spec sets. A missing request is the limit, as the API server fills it in for a template's pods.
pub fn declared(container: &Json, bound: Bound, read: &impl Fn(&Json) -> Amount) -> Amount {
    let resources = &container["resources"];
    match read(&resources[bound.key()])? {
        None if bound == Bound::Request => read(&resources["limits"]),
        amount => Ok(amount),
    }
}

/// Reads one resource from a map of them.
pub fn named(resource: &str) -> impl Fn(&Json) -> Amount {
    move |resources| quantity(&resources[resource])
}

/// The totals of a pod, or of a pod template.
pub struct PodResources<'j> {
    containers: Vec<Container<'j>>,
    /// The pod's own `resources`, which replace those of its containers where they name a resource.
    own: &'j Json<'j>,
    status: &'j Json<'j>,
    overhead: &'j Json<'j>,
    resize_is_infeasible: bool,
}

impl<'j> PodResources<'j> {
    pub fn of(pod: &'j Json<'j>) -> PodResources<'j> {
        let (spec, status) = (&pod["spec"], &pod["status"]);
        let mut containers = containers(pod);
        containers.retain(|container| container.role != Role::Ephemeral);
        // Before 1.33 a field held what the condition holds now.
        let resize_is_infeasible =
            condition(pod, "PodResizePending")["reason"] == "Infeasible" || status["resize"] == "Infeasible";
        let (own, overhead) = (&spec["resources"], &spec["overhead"]);
        PodResources { containers, own, status, overhead, resize_is_infeasible }
    }

    /// The pod's request for a resource such as `cpu` or `nvidia.com/gpu`.
    pub fn request(&self, resource: &str) -> Amount {
        self.total(Bound::Request, &named(resource))
    }

    /// The pod's limit. A container that has none adds nothing: see [`PodResources::is_unbounded`].
    pub fn limit(&self, resource: &str) -> Amount {
        self.total(Bound::Limit, &named(resource))
    }

    /// The pod's request for the GPUs of all vendors together.
    pub fn gpu_request(&self) -> Amount {
        self.total(Bound::Request, &gpus)
    }

    /// Whether some container may use any amount of CPU or of memory.
    pub fn is_unbounded(&self) -> bool {
        self.unset() & UNSET_LIMITS != 0
    }

    /// A bit for each that some container lacks, from the lowest: CPU request, memory request, CPU limit, memory limit.
    pub fn unset(&self) -> i64 {
        let lacks = |resources: &Json| {
            let (requests, limits) = (&resources["requests"], &resources["limits"]);
            let (cpu, memory) = (&limits["cpu"], &limits["memory"]);
            let amounts = [requests.get("cpu").unwrap_or(cpu), requests.get("memory").unwrap_or(memory), cpu, memory];
            let is_unset = |amount: &Json| amount.is_null() || *amount == "0" || amount.int() == Some(0);
            amounts.into_iter().rev().fold(0, |bits, amount| bits << 1 | i64::from(is_unset(amount)))
        };
        lacks(self.own) & self.containers.iter().fold(0, |bits, each| bits | lacks(&each.spec["resources"]))
    }

    /// The resources other than CPU and memory that it names.
    pub fn other_resources(&self) -> Result<BTreeSet<&'j str>, Malformed> {
        let specs = self.containers.iter().map(|each| &each.spec["resources"]).chain([self.own]);
        let maps = specs.flat_map(|resources| [&resources["requests"], &resources["limits"]]).chain([self.overhead]);
        let mut names = BTreeSet::new();
        for (name, _) in maps.flat_map(Json::fields).filter(|(name, _)| name != "cpu" && name != "memory") {
            names.insert(&**name);
        }
        if names.len() > MAX_OTHER_RESOURCES { Err(Malformed("more than 64 kinds of resource")) } else { Ok(names) }
    }

    fn total(&self, bound: Bound, read: &impl Fn(&Json) -> Amount) -> Amount {
        let total = match read(&self.own[bound.key()])? {
            // Where nothing requests a resource, the API server makes the pod's own limit its request.
            None => self.peak(bound, read)?.or(read(&self.own["limits"])?),
            own => self.held(own, self.status, bound, read)?,
        };
        if bound == Bound::Limit && total.unwrap_or_default() == Quantity::ZERO {
            return Ok(total);
        }
        Ok(plus(total, read(self.overhead)?))
    }

    /// The most that the containers hold at once. An init container runs beside the sidecars declared before it.
    fn peak(&self, bound: Bound, read: &impl Fn(&Json) -> Amount) -> Amount {
        let (mut running, mut peak) = (None, None);
        for container in &self.containers {
            let wanted = declared(container.spec, bound, read)?;
            if container.role == Role::Init {
                peak = peak.max(plus(running, wanted));
            } else {
                running = plus(running, self.held(wanted, container.status, bound, read)?);
            }
        }
        Ok(peak.max(running))
    }

    /// While it is resized in place, a container or a pod holds the larger of its old and new amounts.
    fn held(&self, wanted: Option<Quantity>, status: &Json, bound: Bound, read: &impl Fn(&Json) -> Amount) -> Amount {
        let actual = &status["resources"];
        if actual.is_null() {
            return Ok(wanted);
        }
        let mut held = read(&actual[bound.key()])?;
        if bound == Bound::Request {
            held = held.max(read(&status["allocatedResources"])?);
        }
        Ok(if self.resize_is_infeasible { held } else { held.max(wanted) })
    }
}
