//! One sample cluster as time passes: its nodes, namespaces and quotas, around its workloads.

use fastrand::Rng;
use serde_json::json;

use super::manifests;
use super::objects::Objects;
use super::sample::{APPS, DAY, HANDOVER, MINUTE, NAMESPACES, OUTAGES, Shape, Site};
use super::workload::{Node, Workload};
use crate::model::digest64;
use crate::model::time::{Millis, format_seconds};

pub struct Cluster {
    site: &'static Site,
    pub objects: Objects,
    nodes: Vec<Node>,
    workloads: Vec<Workload>,
    random: Rng,
    /// When the demo started.
    origin: Millis,
}

impl Cluster {
    /// A cluster that was set up weeks ago, and is first listed at `listed_at`.
    pub fn new(site: &'static Site, listed_at: Millis, origin: Millis) -> Cluster {
        let (founded, mut random) = (listed_at - 23 * DAY, Rng::with_seed(digest64(site.name.as_bytes()) as u64));
        let nodes = (0..site.nodes + site.gpu_nodes).map(|number| Node::new(site, number)).collect();
        let workloads = APPS.iter().map(|app| Workload::new(site, app, origin, random.fork())).collect();
        let mut cluster = Cluster { site, objects: Objects::new(site.name, founded), nodes, workloads, random, origin };
        let class = json!({"provisioner": "disk.csi.example.com", "reclaimPolicy": "Delete"});
        cluster.objects.put(["StorageClass", "", "ssd"], "helm", class);
        (0..cluster.nodes.len()).for_each(|number| cluster.report_node(number));
        for (namespace, team, _) in NAMESPACES {
            cluster.assign(namespace, team);
        }
        for workload in &cluster.workloads {
            manifests::install(&mut cluster.objects, workload);
        }
        manifests::claim(&mut cluster.objects, "analytics", "backfill-scratch", 500);
        cluster.settle(founded);
        cluster.settle(listed_at - 20 * MINUTE);
        cluster.objects.list(listed_at);
        cluster
    }

    /// Lets what is due at about this past time happen, and play out over the next minutes.
    pub fn settle(&mut self, time: Millis) {
        self.objects.now = time + self.random.i64(0..10 * MINUTE);
        let (namespace, team, before) = HANDOVER;
        if self.objects.now > self.origin - before {
            self.assign(namespace, team);
        }
        self.fail_nodes();
        self.workloads.iter_mut().for_each(|workload| workload.plan(self.objects.now));
        while self.reconcile() {
            self.objects.now += self.random.i64(5_000..20_000);
        }
    }

    /// Takes one step in the present, in which things happen much more often.
    pub fn stir(&mut self, now: Millis) {
        self.objects.now = now;
        if !self.reconcile() {
            let chosen = self.random.usize(..self.workloads.len());
            self.workloads[chosen].stir(now);
            self.reconcile();
        }
    }

    fn reconcile(&mut self) -> bool {
        let mut changed = Vec::new();
        for workload in &mut self.workloads {
            if let Some(before) = workload.reconcile(&mut self.nodes, self.objects.now) {
                manifests::publish(&mut self.objects, workload, &before, &self.nodes);
                changed.push(workload.app.namespace);
            }
        }
        for (namespace, _, percent) in NAMESPACES.into_iter().filter(|(name, ..)| changed.contains(name)) {
            percent.into_iter().for_each(|percent| self.report_quota(namespace, percent));
        }
        !changed.is_empty()
    }

    fn assign(&mut self, namespace: &str, team: &str) {
        let labels = json!({"kubernetes.io/metadata.name": namespace, "team": team, "env": self.site.env});
        let metadata = json!({"labels": labels, "annotations": {"example.com/cost-center": format!("cc-{team}")}});
        self.objects.put(
            ["Namespace", "", namespace],
            "terraform",
            json!({"metadata": metadata, "status": {"phase": "Active"}}),
        );
    }

    fn fail_nodes(&mut self) {
        for (_, number, from, to) in OUTAGES.into_iter().filter(|outage| outage.0 == self.site.name) {
            let is_ready = !(to..from).contains(&(self.origin - self.objects.now));
            if std::mem::replace(&mut self.nodes[number].is_ready, is_ready) != is_ready {
                self.report_node(number);
                let (ty, reason) = if is_ready { ("Normal", "NodeReady") } else { ("Warning", "NodeNotReady") };
                let about = ["Node", "", &self.nodes[number].name];
                self.objects.event(about, [ty, reason, "node-controller"], &format!("Node status is now: {reason}"));
            }
        }
    }

    fn report_node(&mut self, number: usize) {
        let (node, site) = (&self.nodes[number], self.site);
        let mut capacity =
            json!({"cpu": format!("{}m", node.cpu_millis), "memory": format!("{}Mi", node.memory_mib), "pods": "110"});
        let (pool, machine, minor) = match node.gpus {
            0 => ("general", "standard-8", site.minor),
            gpus => {
                capacity["nvidia.com/gpu"] = gpus.to_string().into();
                ("gpu", "gpu-16", site.minor - 2)
            }
        };
        let (ready, reason, manager, taints) = match node.is_ready {
            true => ("True", "KubeletReady", "kubelet", json!([])),
            false => {
                let taints = json!([{"key": "node.kubernetes.io/unreachable", "effect": "NoExecute"}]);
                ("Unknown", "NodeStatusUnknown", "kube-controller-manager", taints)
            }
        };
        let fields = json!({
            "metadata": {"labels": {
                "topology.kubernetes.io/region": site.region,
                "topology.kubernetes.io/zone": format!("{}-{}", site.region, ["a", "b", "c"][number % 3]),
                "karpenter.sh/nodepool": pool, "node.kubernetes.io/instance-type": machine,
                "node-role.kubernetes.io/worker": "",
            }},
            "spec": {"podCIDR": format!("10.244.{number}.0/24"), "taints": taints},
            "status": {
                "capacity": capacity, "allocatable": capacity,
                "addresses": [{"type": "InternalIP", "address": format!("10.0.0.{}", 10 + number)}],
                "conditions": [{"type": "Ready", "status": ready, "reason": reason, "lastTransitionTime": format_seconds(self.objects.now)}],
                "nodeInfo": {
                    "kubeletVersion": format!("v1.{minor}.3"), "osImage": "Debian GNU/Linux 12", "kernelVersion": "6.1.0",
                    "containerRuntimeVersion": "containerd://2.1.4", "architecture": "amd64",
                },
            },
        });
        self.objects.put(["Node", "", &node.name], manager, fields);
    }

    fn report_quota(&mut self, namespace: &str, percent: i64) {
        let amounts = |count: fn(&Workload) -> usize, percent: i64| {
            let own = || self.workloads.iter().filter(|workload| workload.app.namespace == namespace);
            let sum = |each: fn(&Workload) -> i64| {
                (own().map(|workload| count(workload) as i64 * each(workload)).sum::<i64>() * percent + 99) / 100
            };
            let mut amounts = json!({
                "pods": sum(|_| 1).to_string(),
                "requests.cpu": format!("{}m", sum(|workload| workload.app.cpu_millis)),
                "requests.memory": format!("{}Mi", sum(|workload| workload.app.memory_mib)),
            });
            if let gpus @ 1.. = sum(|workload| workload.app.gpus()) {
                amounts["requests.nvidia.com/gpu"] = gpus.to_string().into();
            }
            amounts
        };
        let hard = amounts(|workload| workload.peak + usize::from(workload.app.shape == Shape::Web), percent);
        let used = amounts(|workload| workload.pods.iter().filter(|pod| !pod.has_finished()).count(), 100);
        let quota = json!({"spec": {"hard": hard}, "status": {"hard": hard, "used": used}});
        self.objects.put(["ResourceQuota", namespace, "compute"], "kube-controller-manager", quota);
    }
}
