//! `quota_usage` against what the real quota controller writes, for random objects and quotas.

use fastrand::Rng;
use http::Method;
use serde_json::{Map, Value, json};

use crate::support::binary::Kubetables;
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::Build;

/// Each fills a namespace.
const SEEDS: [u64; 5] = [1, 2, 3, 7, 11];
const SCOPED_KEYS: &str = "pods count/pods cpu memory requests.cpu requests.memory limits.cpu limits.memory \
    requests.example.com/gpu count/services";
const CLAIM_KEYS: &str = "persistentvolumeclaims count/persistentvolumeclaims requests.storage \
    fast.storageclass.storage.k8s.io/requests.storage slow.storageclass.storage.k8s.io/persistentvolumeclaims";
const OTHER_KEYS: &str = "ephemeral-storage requests.ephemeral-storage limits.ephemeral-storage hugepages-2Mi \
    requests.hugepages-2Mi services services.nodeports services.loadbalancers configmaps count/configmaps \
    resourcequotas count/deployments.apps count/serviceaccounts count/widgets.example.com";
const UNCOUNTED_KEY: &str = "limits.example.com/gpu";
const SCOPES: &str = "Terminating NotTerminating BestEffort NotBestEffort CrossNamespacePodAffinity PriorityClass \
    VolumeAttributesClass In NotIn DoesNotExist";
const KINDS: &str = "pods,pvc,services,quota,configmaps,deployments,serviceaccounts,widgets.example.com";

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

fn container(rng: &mut Rng, name: &str) -> Value {
    let mut resources = json!({});
    for (resource, requests, limits) in [
        ("cpu", ["0.1m", "250m", "1"], ["1", "1500m", "3"]),
        ("memory", ["100m", "64Mi", "1500001m"], ["1Gi", "1G", "100000000001m"]),
        ("ephemeral-storage", ["1Gi", "300m", "5M"], ["2Gi", "3G", "1Ti"]),
    ] {
        for (bound, amounts) in [("requests", requests), ("limits", limits)] {
            if rng.u8(..3) > 0 {
                resources = resources.with(json!({bound: {resource: pick(rng, &amounts)}}));
            }
        }
    }
    match rng.u8(..6) {
        0 => resources = resources.with(json!({"limits": {"example.com/gpu": rng.u8(1..4)}})),
        1 => resources = resources.with(json!({"limits": {"hugepages-2Mi": "6Mi", "memory": "2Gi"}})),
        _ => {}
    }
    json!({"name": name, "image": "app:1", "resources": resources})
}

fn pod(rng: &mut Rng) -> Value {
    let mut spec = json!({"containers": [{"name": "app", "image": "app:1"}]});
    if rng.u8(..5) > 0 {
        let init = |index| {
            let policy = pick(rng, &[None, Some("Always")]);
            container(rng, &format!("init{index}")).with(json!({"restartPolicy": policy}))
        };
        spec["initContainers"] = (0..3).map(init).collect::<Vec<_>>()[..rng.usize(..4)].into();
        spec["containers"] = (0..rng.u8(1..3)).map(|index| container(rng, &format!("app{index}"))).collect();
    } else if rng.u8(..3) == 0 {
        spec["resources"] = json!({"requests": {"cpu": "2"}, "limits": {"cpu": "4", "memory": "3Gi"}});
    }
    let term = pick(rng, &[json!({}), json!({"namespaces": ["a"]}), json!({"namespaceSelector": {}})]);
    let term = term.with(json!({"topologyKey": "zone"}));
    let preferred = json!([{"weight": 1, "podAffinityTerm": term}]);
    let affinities = [
        Value::Null,
        json!({"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}),
        json!({"podAntiAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": preferred}}),
    ];
    json!({"spec": spec}).with(json!({"spec": {
        "affinity": pick(rng, &affinities),
        "activeDeadlineSeconds": pick(rng, &[None, None, Some(9000)]),
        "priorityClassName": pick(rng, &[None, Some("high"), Some("low")]),
        "runtimeClassName": pick(rng, &[None, None, Some("heavy")]),
    }}))
}

fn claim(rng: &mut Rng) -> Value {
    let annotation = pick(rng, &[None, None, Some("slow")]);
    json!({}).with(json!({
        "metadata": {"annotations": {"volume.beta.kubernetes.io/storage-class": annotation}},
        "spec": {
            "accessModes": ["ReadWriteOnce"],
            "resources": {"requests": {"storage": pick(rng, &["1Gi", "1500m", "3T"])}},
            "storageClassName": annotation.or(pick(rng, &[None, Some("fast"), Some("slow")])),
            "volumeAttributesClassName": pick(rng, &[None, Some("high"), Some("low")]),
        },
    }))
}

fn service(rng: &mut Rng) -> Value {
    let ports: Vec<Value> =
        (0..rng.u16(1..4)).map(|index| json!({"name": format!("p{index}"), "port": 80 + index})).collect();
    let (ty, allocates) =
        pick(rng, &[("ClusterIP", None), ("NodePort", None), ("LoadBalancer", None), ("LoadBalancer", Some(false))]);
    json!({"spec": {"type": ty, "ports": ports, "allocateLoadBalancerNodePorts": allocates}})
}

fn class_test(rng: &mut Rng, scope: &str) -> Value {
    let operator = pick(rng, &["In", "NotIn", "Exists", "DoesNotExist"]);
    let values = operator.ends_with("In").then(|| pick(rng, &[&["high"][..], &["low"], &["high", "low"], &["hi"]]));
    json!({"scopeName": scope, "operator": operator, "values": values})
}

fn quota(keys: &[&str], scopes: Vec<&str>, tests: Vec<Value>) -> Value {
    let hard: Map<_, _> =
        keys.iter().flat_map(|keys| keys.split_whitespace()).map(|key| (key.into(), json!("1P"))).collect();
    let selector = (!tests.is_empty()).then(|| json!({"matchExpressions": tests}));
    json!({"spec": {"hard": hard, "scopes": scopes, "scopeSelector": selector}})
}

fn quotas(rng: &mut Rng) -> Vec<Value> {
    let mut quotas = vec![
        quota(&[SCOPED_KEYS, CLAIM_KEYS, OTHER_KEYS, UNCOUNTED_KEY], vec![], vec![]),
        quota(&["pods count/pods"], vec!["BestEffort"], vec![]),
        quota(&[SCOPED_KEYS], vec!["PriorityClass"], vec![]),
    ];
    for _ in 0..6 {
        let scopes = [pick(rng, &["Terminating", "NotTerminating"]), "NotBestEffort", "CrossNamespacePodAffinity"];
        let scopes = scopes.into_iter().filter(|_| rng.u8(..3) == 0).collect();
        quotas.push(quota(
            &[SCOPED_KEYS],
            scopes,
            (0..rng.u8(..3)).map(|_| class_test(rng, "PriorityClass")).collect(),
        ));
        let tests = (0..rng.u8(1..3)).map(|_| class_test(rng, "VolumeAttributesClass")).collect();
        quotas.push(quota(&[CLAIM_KEYS, "count/pods"], vec![], tests));
    }
    quotas
}

async fn fill(plane: &ControlPlane, rng: &mut Rng) {
    let namespace = plane.namespace().await;
    let create = async |resource: &str, index: usize, object: Value| {
        let (collection, name) = (format!("/api/v1/namespaces/{namespace}/{resource}"), format!("o{index}"));
        plane.create(&collection, object.with(json!({"metadata": {"name": name}}))).await;
        format!("{collection}/{name}")
    };
    for index in 0..30 {
        let (fate, held) = (rng.u8(..10), json!({"metadata": {"finalizers": ["example.com/hold"]}}));
        let node = (fate == 3).then_some("node-1");
        let path = create("pods", index, pod(rng).with(held).with(json!({"spec": {"nodeName": node}}))).await;
        match fate {
            0 | 1 => drop(plane.patch_status(&path, json!({"phase": pick(rng, &["Succeeded", "Failed"])})).await),
            2 => drop(plane.delete(&path).await),
            3 => drop(plane.request(Method::DELETE, &format!("{path}?gracePeriodSeconds=9000"), None).await.unwrap()),
            _ => {}
        }
    }
    for index in 0..8 {
        let path = create("persistentvolumeclaims", index, claim(rng)).await;
        if index % 4 == 0 {
            let status = json!({"allocatedResources": {"storage": "2Gi"}, "currentVolumeAttributesClassName": "low"});
            plane.patch_status(&path, status).await;
        }
        create("services", index, service(rng)).await;
    }
    for index in 0..rng.u8(1..4) {
        let (name, labels) = (json!({"metadata": {"name": format!("o{index}")}}), json!({"app": "idle"}));
        let widget = name.clone().with(json!({"apiVersion": "example.com/v1", "kind": "Widget"}));
        plane.create(&format!("/apis/example.com/v1/namespaces/{namespace}/widgets"), widget).await;
        let template = json!({"metadata": {"labels": labels}, "spec": {"containers": [container(rng, "app")]}});
        let spec = json!({"replicas": 0, "selector": {"matchLabels": labels}, "template": template});
        plane
            .create(&format!("/apis/apps/v1/namespaces/{namespace}/deployments"), name.with(json!({"spec": spec})))
            .await;
        create("configmaps", index.into(), json!({})).await;
    }
    // Quotas come last, so that admission refuses nothing, and the controller has to count everything.
    for (index, quota) in quotas(rng).into_iter().enumerate() {
        create("resourcequotas", index, quota).await;
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn used_equals_what_the_controller_writes() {
    let plane = ControlPlane::start().await;
    plane.define_kind("example.com", "Widget", "widgets").await;
    for (name, value) in [("high", 10), ("low", 1)] {
        let class = json!({"metadata": {"name": name}, "value": value});
        plane.create("/apis/scheduling.k8s.io/v1/priorityclasses", class).await;
    }
    let overhead = json!({"podFixed": {"cpu": "30m", "memory": "10Mi"}});
    let runtime = json!({"metadata": {"name": "heavy"}, "handler": "heavy", "overhead": overhead});
    plane.create("/apis/node.k8s.io/v1/runtimeclasses", runtime).await;
    plane.create("/api/v1/nodes", json!({"metadata": {"name": "node-1"}})).await;
    let mut probe = json!({"metadata": {"name": "probe"}, "spec": {"containers": [{"name": "a", "image": "a"}]}});
    probe["spec"]["priorityClassName"] = "low".into();
    eventually("admission knows the classes", async || {
        plane.request(Method::POST, "/api/v1/namespaces/default/pods?dryRun=All", Some(probe.clone())).await.is_ok()
    })
    .await;
    for seed in SEEDS {
        fill(&plane, &mut Rng::with_seed(seed)).await;
    }
    plane.start_controllers().await;
    eventually("the controller has counted", async || {
        let quotas = plane.get("/api/v1/resourcequotas").await;
        quotas["items"].as_array().unwrap().iter().all(|quota| !quota["status"]["used"]["count/pods"].is_null())
    })
    .await;
    for database in [Database::sqlite().await, Database::postgres().await] {
        let kubetables = Kubetables::new(&database).with_kubeconfig(plane.kubeconfig("admin"));
        let differing = "SELECT * FROM quota_usage WHERE used IS DISTINCT FROM reported_used";
        eventually("our figures equal the controller's", async || {
            kubetables.ok(&["sync", "--once", "--kinds", KINDS]).await;
            let rows = kubetables.sql(differing).await;
            rows.iter().take(5).for_each(|row| println!("{row}"));
            rows.is_empty()
        })
        .await;
        let rows: Vec<Value> =
            serde_json::from_str(&kubetables.ok(&["report", "quota_usage", "-o", "json"]).await).unwrap();
        assert!(rows.iter().all(|row| row["used"] == row["reported_used"]));
        let counted = || rows.iter().filter(|row| row["used"].as_f64() > Some(0.0));
        for key in [SCOPED_KEYS, CLAIM_KEYS, OTHER_KEYS].iter().flat_map(|keys| keys.split_whitespace()) {
            assert!(counted().any(|row| row["resource"] == key), "nothing counted for {key}");
        }
        let scopes: Vec<&str> =
            counted().filter_map(|row| row["scopes"].as_str()).flat_map(|text| text.split([' ', ';'])).collect();
        for scope in SCOPES.split_whitespace() {
            assert!(scopes.contains(&scope), "nothing counted under {scope}");
        }
        let past = ["report", "quota_usage", "--at", "now", "-o", "json"];
        let past: Vec<Value> = serde_json::from_str(&kubetables.ok(&past).await).unwrap();
        assert!(past.iter().map(|row| &row["used"]).eq(rows.iter().map(|row| &row["used"])), "`at` counts otherwise");
        let used: Vec<f64> = rows.iter().filter_map(|row| row["used"].as_f64()).collect();
        assert!(used.iter().filter(|used| **used > 0.0).count() > 200, "too little was counted to compare");
        assert!(used.iter().any(|used| *used > 1e6 && used.fract() != 0.0), "no sum had a fraction of a byte");
    }
}
