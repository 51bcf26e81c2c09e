//! The test in the part of a hub: its clusters, its decisions, and an application to place on them.

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::support::binary::Kubetables;
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::extensions::extended_plane;
use crate::support::feeder::Build;
use crate::support::process::Process;

pub const MARK: &str = "planted-placement-value";
const GROUP: &str = "cluster.open-cluster-management.io";
const WORK_API: &str = "work.open-cluster-management.io/v1";

pub struct Hub {
    pub plane: ControlPlane,
    pub kubetables: Kubetables,
    pub namespace: String,
    file: NamedTempFile,
}

pub fn condition(ty: &str, status: &str, reason: &str) -> Value {
    json!({"type": ty, "status": status, "reason": reason, "message": "said the hub", "lastTransitionTime": "2026-05-01T09:00:00Z"})
}

pub fn name(object: &Value) -> &str {
    object["metadata"]["name"].as_str().unwrap()
}

impl Hub {
    /// With the clusters `a` and `b` in the region `eu`, and `c` in `us`.
    pub async fn new(database: &Database) -> Hub {
        let plane = extended_plane().await;
        let kubetables = Kubetables::new(database).with_kubeconfig(plane.kubeconfig("admin"));
        let hub = Hub { namespace: plane.namespace().await, plane, kubetables, file: NamedTempFile::new().unwrap() };
        for (short, region) in [("a", "eu"), ("b", "eu"), ("c", "us")] {
            let metadata = json!({"name": hub.cluster(short), "labels": {"region": region, "tier": "gold"}});
            hub.plane.create("/api/v1/namespaces", json!({"metadata": metadata})).await;
            let cluster = json!({"apiVersion": format!("{GROUP}/v1"), "kind": "ManagedCluster", "metadata": metadata});
            let cluster = cluster.with(json!({"spec": {"hubAcceptsClient": true}}));
            hub.plane.create(&format!("/apis/{GROUP}/v1/managedclusters"), cluster).await;
        }
        hub
    }

    /// The full name of one of this test's clusters.
    pub fn cluster(&self, short: &str) -> String {
        format!("{}-{short}", self.namespace)
    }

    /// Writes the file. In `environments`, `@a` stands for a cluster.
    pub fn want(&self, environments: &str) {
        let (namespace, environments) = (&self.namespace, environments.replace('@', &self.cluster("")));
        let text = format!(
            "name: cart
namespace: {namespace}
components:
  - name: web
    manifests:
      - {{apiVersion: v1, kind: ConfigMap, metadata: {{name: look, creationTimestamp: null}}, data: {{colour: red}}}}
      - {{apiVersion: v1, kind: Namespace, metadata: {{name: shop}}}}
  - name: login
    manifests:
      - {{apiVersion: v1, kind: Secret, metadata: {{name: login}}, stringData: {{word: {MARK}}}}}
environments: [{environments}]
"
        );
        std::fs::write(self.file.path(), text).unwrap();
    }

    pub fn args<'a>(&'a self, flags: &[&'a str]) -> Vec<&'a str> {
        [&["place", "-f", self.file.path().to_str().unwrap()], flags].concat()
    }

    pub fn start(&self, flags: &[&str]) -> Process {
        self.kubetables.spawn(&self.args(&[flags, &["-o", "json"]].concat()))
    }

    /// Waits for a run, and returns its report: each decision, and each change that is not `keep`, as a line.
    pub async fn finish(&self, mut process: Process, succeeds: bool) -> Vec<String> {
        assert_eq!(process.wait().await.success(), succeeds, "{}", process.stderr());
        assert!(!process.stdout().contains(MARK) && !process.stderr().contains(MARK));
        let report: Value = serde_json::from_str(&process.stdout()).unwrap_or_else(|_| panic!("{}", process.stderr()));
        let each = |key: &str| report[key].as_array().unwrap().iter();
        let decisions = each("decisions").map(|own| {
            let detail = if own["reason"].is_null() { &own["clusters"] } else { &own["reason"] };
            format!("{} {} {detail}", own["environment"], own["status"])
        });
        let changes = each("changes").filter(|own| own["action"] != "keep").map(|own| {
            format!(
                "{} {} {}",
                own["outcome"],
                own["action"],
                own["object"].as_str().unwrap().rsplit_once('-').unwrap().0
            )
        });
        decisions.chain(changes).map(|line| self.shorten(&line)).collect()
    }

    pub async fn place(&self, flags: &[&str], succeeds: bool) -> Vec<String> {
        self.finish(self.start(flags), succeeds).await
    }

    fn shorten(&self, text: &str) -> String {
        let text = text.replace(&self.cluster(""), "").replace(&format!("{}/", self.namespace), "");
        text.replace("manifestworks/", "").replace('"', "")
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/apis/{GROUP}/v1beta1/namespaces/{}/{rest}", self.namespace)
    }

    pub fn works_path(&self, cluster: &str) -> String {
        format!("/apis/{WORK_API}/namespaces/{}/manifestworks", self.cluster(cluster))
    }

    pub async fn items(&self, path: &str) -> Vec<Value> {
        self.plane.get(path).await["items"].as_array().unwrap().clone()
    }

    /// Each work as its cluster and its name without the digest.
    pub async fn works(&self) -> Vec<String> {
        let mut works = Vec::new();
        for cluster in ["a", "b", "c"] {
            let found = self.items(&self.works_path(cluster)).await;
            works.extend(found.iter().map(|work| format!("{cluster}/{}", name(work).rsplit_once('-').unwrap().0)));
        }
        works
    }

    /// Waits for this version of an environment's Placement.
    pub async fn placement(&self, environment: &str, generation: i64) -> Value {
        let path = self.path(&format!("placements?labelSelector=kubetables.io/environment%3D{environment}"));
        let is_due = |placement: &Value| placement["metadata"]["generation"] == generation;
        eventually("the placement is written", async || self.items(&path).await.pop().filter(is_due)).await
    }

    /// Writes a decision object for each cluster, and then the status, which is a refusal if there are none.
    pub async fn decide(&self, placement: &Value, clusters: &[&str]) {
        let (owner, api_version) = (name(placement), format!("{GROUP}/v1beta1"));
        let earlier = self.path(&format!("placementdecisions?labelSelector={GROUP}/placement%3D{owner}"));
        self.plane.request(http::Method::DELETE, &earlier, None).await.unwrap();
        for (number, cluster) in clusters.iter().enumerate() {
            let name = format!("{owner}-decision-{number}");
            let uid = &placement["metadata"]["uid"];
            let owners = json!([{"apiVersion": api_version, "kind": "Placement", "name": owner, "uid": uid}]);
            let metadata =
                json!({"name": name, "labels": {format!("{GROUP}/placement"): owner}, "ownerReferences": owners});
            let decision = json!({"apiVersion": api_version, "kind": "PlacementDecision", "metadata": metadata});
            self.plane.create(&self.path("placementdecisions"), decision).await;
            let status = json!({"decisions": [{"clusterName": self.cluster(cluster), "reason": ""}]});
            self.plane.patch_status(&self.path(&format!("placementdecisions/{name}")), status).await;
        }
        let (status, reason) = if clusters.is_empty() { ("False", "NoMatch") } else { ("True", "Scheduled") };
        let conditions = [condition("PlacementSatisfied", status, reason)];
        let status = json!({"numberOfSelectedClusters": clusters.len(), "conditions": conditions});
        self.plane.patch_status(&self.path(&format!("placements/{owner}")), status).await;
    }
}
