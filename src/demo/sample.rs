//! What the sample fleet consists of, and what goes wrong in it.

use Shape::{Cron, Daemon, Service, Stateful, Web};

use crate::model::time::Millis;
pub use crate::model::time::{DAY, HOUR};

pub const MINUTE: Millis = 60_000;

pub struct Site {
    pub name: &'static str,
    pub env: &'static str,
    pub region: &'static str,
    pub utc_offset: Millis,
    /// The minor version of Kubernetes. GPU nodes lag two behind.
    pub minor: usize,
    pub nodes: usize,
    pub gpu_nodes: usize,
    /// Its replica counts, as a percentage of the apps' own.
    pub scale: usize,
}

#[rustfmt::skip]
pub static SITES: [Site; 3] = [
    Site { name: "demo-prod-eu", env: "prod", region: "eu-west", utc_offset: HOUR, minor: 33, nodes: 10, gpu_nodes: 2, scale: 100 },
    Site { name: "demo-prod-us", env: "prod", region: "us-east", utc_offset: -5 * HOUR, minor: 32, nodes: 8, gpu_nodes: 1, scale: 75 },
    Site { name: "demo-staging", env: "staging", region: "eu-west", utc_offset: HOUR, minor: 34, nodes: 4, gpu_nodes: 1, scale: 25 },
];

/// A namespace, its team, and its quota as a percentage of what its apps request at their peak.
pub const NAMESPACES: [(&str, &str, Option<i64>); 7] = [
    ("storefront", "web", Some(150)),
    ("search", "web", Some(130)),
    ("checkout", "payments", Some(105)),
    ("analytics", "data", Some(101)),
    ("inference", "ml", Some(125)),
    ("monitoring", "platform", None),
    ("kube-system", "platform", None),
];

/// This namespace goes to this team, this long before the demo starts.
pub const HANDOVER: (&str, &str, Millis) = ("search", "discovery", 3 * DAY);
/// The site and number of a node that is down from one time to another, counted back from the demo's start.
pub const OUTAGES: [(&str, usize, Millis, Millis); 2] =
    [("demo-prod-eu", 4, 3 * HOUR, Millis::MIN), ("demo-prod-us", 2, 4 * DAY, 4 * DAY - 5 * HOUR)];

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// A deployment that follows the time of day, with an autoscaler, a disruption budget and an ingress.
    Web,
    Service,
    Stateful,
    Daemon,
    /// It runs every so many hours.
    Cron(i64),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trouble {
    CrashLoop,
    OutOfMemory,
    /// A rollout to an image that does not exist.
    BadImage,
    /// A rollout that asks for more memory than any node has.
    TooBig,
}

/// The site and app that a trouble strikes, and how long before the demo's start it began.
pub const TROUBLES: [(&str, &str, Trouble, Millis); 5] = [
    ("demo-prod-eu", "fraud-check", Trouble::CrashLoop, 7 * HOUR),
    ("demo-prod-eu", "indexer", Trouble::OutOfMemory, 2 * DAY),
    ("demo-prod-us", "payments-api", Trouble::BadImage, 5 * HOUR),
    ("demo-staging", "grafana", Trouble::TooBig, 20 * HOUR),
    ("demo-staging", "catalog", Trouble::CrashLoop, 2 * HOUR),
];

pub struct App {
    pub namespace: &'static str,
    pub name: &'static str,
    pub shape: Shape,
    pub replicas: usize,
    pub cpu_millis: i64,
    pub memory_mib: i64,
    /// The field manager that rolls it out.
    pub manager: &'static str,
}

const fn app(place: [&'static str; 2], shape: Shape, replicas: usize, size: [i64; 2], manager: &'static str) -> App {
    App { namespace: place[0], name: place[1], shape, replicas, cpu_millis: size[0], memory_mib: size[1], manager }
}

pub static APPS: [App; 20] = [
    app(["storefront", "frontend"], Web, 12, [500, 768], "argocd-controller"),
    app(["storefront", "catalog"], Service, 8, [400, 1024], "argocd-controller"),
    app(["storefront", "thumbnails"], Service, 6, [250, 512], "kubectl-set"),
    app(["storefront", "sessions"], Stateful, 3, [250, 2048], "helm"),
    app(["search", "query-api"], Web, 6, [750, 1536], "kustomize-controller"),
    app(["search", "indexer"], Service, 4, [500, 1024], "kustomize-controller"),
    app(["search", "shards"], Stateful, 4, [1500, 8192], "helm"),
    app(["checkout", "cart"], Web, 6, [300, 512], "argocd-controller"),
    app(["checkout", "payments-api"], Service, 8, [600, 1024], "argocd-controller"),
    app(["checkout", "fraud-check"], Service, 4, [500, 2048], "kubectl-client-side-apply"),
    app(["checkout", "ledger-db"], Stateful, 3, [2000, 8192], "helm"),
    app(["checkout", "settlement"], Cron(24), 1, [500, 1024], "argocd-controller"),
    app(["analytics", "collector"], Service, 10, [400, 1024], "kustomize-controller"),
    app(["analytics", "broker"], Stateful, 3, [1500, 6144], "helm"),
    app(["analytics", "rollup"], Cron(6), 1, [500, 1024], "kustomize-controller"),
    app(["inference", "recommender"], Service, 5, [2000, 16384], "argocd-controller"),
    app(["monitoring", "prometheus"], Stateful, 2, [1000, 6144], "helm"),
    app(["monitoring", "grafana"], Service, 2, [200, 512], "helm"),
    app(["monitoring", "log-agent"], Daemon, 0, [100, 128], "helm"),
    app(["kube-system", "coredns"], Service, 3, [100, 128], "kubeadm"),
];

impl App {
    pub fn gpus(&self) -> i64 {
        i64::from(self.namespace == "inference")
    }
}
