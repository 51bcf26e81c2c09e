//! `kubetables import`, on what kubectl prints and on files as people save them.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::feeder::Feeder;

on_both_databases!(
    what_kubectl_prints_gives_the_same_rows,
    manifests_are_completed_and_logged_once,
    long_lists_are_read_in_parts,
    bad_documents_are_named_and_the_rest_loaded,
    a_watched_cluster_is_refused,
    the_time_between_imports_is_not_observed,
);

const MANIFESTS: &str = "\
# The shop
---
---
apiVersion: extensions/v1beta1
kind: Deployment
metadata: {name: cart, labels: &labels {app: café}}
spec:
  template:
    metadata: {labels: {<<: *labels, tier: web}}
    spec: {volumes: [{name: a, secret: {defaultMode: 0644}}], containers: [{name: a, image: 'cart:1', args: ~}]}
--- # nothing
...
---
apiVersion: v1
kind: Secret
metadata: {name: login, namespace: other}
stringData:
  password: |
    hunter2
    ---
---
apiVersion: example.com/v1
kind: Policy
metadata: {name: strict, namespace: other}
";

fn save(folder: &TempDir, name: &str, content: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    path.to_str().unwrap().into()
}

async fn column(kubetables: &Kubetables, query: &str) -> Vec<Value> {
    let rows = kubetables.sql(query).await;
    rows.iter().map(|row| row.as_object().unwrap().values().next().unwrap().clone()).collect()
}

async fn what_kubectl_prints_gives_the_same_rows(database: Database) {
    let (plane, folder, kubetables) =
        (ControlPlane::shared().await, TempDir::new().unwrap(), Kubetables::new(&database));
    let namespace = plane.namespace().await;
    let accounts = format!("/api/v1/namespaces/{namespace}/serviceaccounts");
    plane.create(&accounts, json!({"metadata": {"name": "app"}})).await;
    let container = json!({"name": "app", "image": "cart:1", "resources": {"requests": {"cpu": "250m"}}});
    let metadata = json!({"name": "cart", "namespace": namespace, "labels": {"on": "yes", "build": "0123"}});
    let spec = json!({"serviceAccountName": "app", "containers": [container]});
    plane.apply(json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})).await;

    let mut paths = Vec::new();
    for format in ["json", "yaml"] {
        let dump = ["cluster-info", "dump", "--namespaces", &namespace];
        for command in [&["get", "pods,sa", "-n", &namespace][..], &["get", "pod", "cart", "-n", &namespace], &dump] {
            let printed = plane.kubectl(&[command, &["-o", format]].concat()).await;
            assert_eq!(printed.contains("==== START logs"), command == dump);
            // No kubelet runs, so the log is empty. A real one holds anything, and may end without a line feed.
            paths.push(save(
                &folder,
                &paths.len().to_string(),
                printed.replace("==== END", "{\"a\":\n---\n: [==== END"),
            ));
        }
        let directory = folder.path().join(format).to_str().unwrap().to_owned();
        plane.kubectl(&[&dump[..], &["-o", format, "--output-directory", &directory]].concat()).await;
        paths.push(directory);
    }
    for (number, path) in paths.iter().enumerate() {
        kubetables.ok(&["import", path, "--cluster", &format!("form-{number}")]).await;
    }
    let rows = kubetables
        .sql("SELECT name, cpu_request_millis AS cpu, labels ->> 'on' AS a, labels ->> 'build' AS b FROM pods")
        .await;
    assert_eq!(rows, vec![json!({"name": "cart", "cpu": 250, "a": "yes", "b": "0123"}); 8]);
    let known = "SELECT resource FROM sync_status WHERE cluster = 'form-2' AND synced_at IS NOT NULL";
    assert!(
        column(&kubetables, known).await.contains(&json!("deployments.apps")),
        "an empty list makes its kind known"
    );
}

async fn manifests_are_completed_and_logged_once(database: Database) {
    let (folder, kubetables) = (TempDir::new().unwrap(), Kubetables::new(&database));
    let windows = format!("\u{feff}{}", MANIFESTS.replace('\n', "\r\n"));
    let powershell: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [MANIFESTS.as_bytes(), windows.as_bytes(), &powershell] {
        kubetables.ok(&["import", &save(&folder, "shop.yaml", content), "--cluster", "plan", "-n", "shop"]).await;
    }
    let mut piped = Command::new(env!("CARGO_BIN_EXE_kubetables"));
    let mut piped =
        piped.args(["import", "-", "--cluster", "plan", "--db", database.url()]).stdin(Stdio::piped()).spawn().unwrap();
    piped
        .stdin
        .take()
        .unwrap()
        .write_all(br#"{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}}"#)
        .unwrap();
    assert!(piped.wait().unwrap().success());

    assert_eq!(
        column(&kubetables, "SELECT op || ' ' || resource || ' ' || namespace FROM changes ORDER BY seq").await,
        [
            "added deployments.apps shop",
            "added secrets other",
            "added policies.example.com other",
            "added pods default"
        ]
    );
    let bodies = json!(kubetables.sql("SELECT body FROM objects").await).to_string();
    assert!(bodies.contains("café") && bodies.contains("420") && !bodies.contains("hunter2"), "{bodies}");
    assert_eq!(column(&kubetables, "SELECT DISTINCT state FROM sync_status").await, ["imported"]);
    assert_eq!(column(&kubetables, "SELECT DISTINCT reason FROM sync_gaps").await, ["between_imports"]);
    kubetables.ok(&["status", "--check"]).await;
    let note = String::from_utf8(kubetables.run(&["get", "pods"]).await.stderr).unwrap();
    assert!(note.starts_with("note: plan imported"), "{note}");
    let usage = kubetables.listen(&["serve"]).await.json("/v1/usage?namespace=default").await.to_string();
    assert!(usage.contains(r#""pods":1"#) && usage.contains(r#""services":null"#), "{usage}");
}

async fn long_lists_are_read_in_parts(database: Database) {
    let (folder, kubetables, filler) = (TempDir::new().unwrap(), Kubetables::new(&database), "é ".repeat(2000));
    let item = |number| json!({"metadata": {"name": format!("c{number}")}, "data": {"a": filler}});
    let items: Vec<Value> = (0..300).map(item).collect();
    let indented: String = items.iter().map(|item| format!("  # next\n  - {item}\n")).collect();
    let yaml = format!("apiVersion: v1\nitems:\n{indented}kind: ConfigMapList\n");
    let json = format!("{:#}", json!({"kind": "ConfigMapList", "apiVersion": "v1", "items": items}));
    for (cluster, text) in [("json", &json), ("yaml", &yaml)] {
        kubetables.ok(&["import", &save(&folder, cluster, text), "--cluster", cluster]).await;
    }
    let whole = "SELECT count(*) FROM objects WHERE length(body -> 'data' ->> 'a') = 4000 GROUP BY cluster";
    assert_eq!(column(&kubetables, whole).await, [300, 300]);

    let cut = save(&folder, "cut", &json[..json.find("c250").unwrap()]);
    let error = kubetables.fails(&["import", &cut, "--cluster", "cut"]).await;
    assert!(error.contains("250 configmaps") && error.contains("cut short; only 250 of its items"), "{error}");
    let cut = save(
        &folder,
        "cut",
        yaml.replace("kind: ConfigMapList", "").replace("- {", "- {apiVersion: v1, kind: ConfigMap, "),
    );
    assert!(kubetables.fails(&["import", &cut, "--cluster", "cut"]).await.contains("may be cut short"));
    let broken = save(&folder, "broken", yaml.replace(r#""c290""#, "*nowhere"));
    let error = kubetables.fails(&["import", &broken, "--cluster", "broken"]).await;
    assert!(error.contains("an alias has no anchor at line 584"), "{error}");
}

async fn bad_documents_are_named_and_the_rest_loaded(database: Database) {
    let (folder, kubetables) = (TempDir::new().unwrap(), Kubetables::new(&database));
    let good = |name| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}});
    let list = json!({"kind": "List", "items": [good("c"), {"apiVersion": "v1", "kind": "Pod"}]});
    save(&folder, "a.jsonl", format!("{}\n{{\"data\": hunter2}}\n{}\n{list}\n", good("a"), good("b")));
    save(&folder, "b.yaml", format!("a: b\nhunter2: 1\nhunter2: 2\n---\n{}\n---\nhunter2\n", good("d")));
    let levels: String = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    save(&folder, "c.yaml", format!("a0: &a0 x\n{levels}"));
    save(&folder, "d.yaml", format!("a: &a {}\nb: [{}]\n", "x".repeat(50_000), "*a,".repeat(5000)));
    save(&folder, "e.yaml", "apiVersion: v1\nkind: Pod\nmetadata: {name: a, labels: {version: 1.10}}\n");
    save(&folder, "f.yaml", b"apiVersion: v1\nkind: Pod\nmetadata: {name: caf\xe9}\n");
    save(&folder, "g.yaml", "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\nspec: {replicas: '3'}\n");
    let error = kubetables.fails(&["import", folder.path().to_str().unwrap(), "--cluster", "a"]).await;
    for expected in [
        "4 configmaps\n9 refused",
        "a.jsonl:2: not valid JSON at line 2",
        "a.jsonl:4: item 2: it has no metadata.name",
        "b.yaml:1: a key is repeated at line 3",
        "b.yaml:7: it has no apiVersion and kind",
        "c.yaml:1: its aliases",
        "d.yaml:1: its aliases",
        "e.yaml:1: a value of metadata.labels is not text",
        "f.yaml:1: it is not UTF-8",
        "g.yaml:1: spec.replicas is not a whole number",
    ] {
        assert!(error.contains(expected) && !error.contains("hunter2"), "{expected}: {error}");
    }
    assert_eq!(column(&kubetables, "SELECT name FROM objects ORDER BY name").await, ["a", "b", "c", "d"]);
    assert!(kubetables.fails(&["import", &save(&folder, "empty", ""), "--cluster", "a"]).await.contains("no objects"));
    assert!(kubetables.fails(&["import", "missing.json", "--cluster", "a"]).await.contains("cannot read missing.json"));
}

async fn the_time_between_imports_is_not_observed(database: Database) {
    let kubetables = Kubetables::new(&database);
    for _ in 0..2 {
        kubetables.ok(&["import", "tests/fixtures/objects/pods.json", "--cluster", "prod"]).await;
    }
    let query = "SELECT count(DISTINCT namespace) AS billed, count(NULLIF(observed_hours, 0)) AS observed \
                 FROM daily_usage";
    assert_eq!(kubetables.sql(query).await, [json!({"billed": 1, "observed": 0})]);
}

async fn a_watched_cluster_is_refused(database: Database) {
    drop(Feeder::new(&database, "prod").await);
    let (folder, kubetables) = (TempDir::new().unwrap(), Kubetables::new(&database));
    let error = kubetables.fails(&["import", &save(&folder, "a.yaml", MANIFESTS), "--cluster", "prod"]).await;
    assert!(error.contains("filled by watch"), "{error}");
}
