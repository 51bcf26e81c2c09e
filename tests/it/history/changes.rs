//! `history` and `diff`.

use kubetables::model::time::{self, HOUR};
use serde_json::{Value, json};

use super::{T0, iso, lines, refusal, walk};
use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Build, Feeder, deployment, namespace, object, pod};
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

fn by(manager: &str, object: Value) -> Value {
    object.with(json!({"metadata": {"managedFields": [{"manager": manager, "time": "2025-01-01T00:00:00Z"}]}}))
}

/// An hour in which `cart` is scaled and replaced pod by pod, among changes that come to nothing.
async fn incident(database: &Database) -> Feeder {
    let (cart, at) = (deployment("shop", "cart"), |minutes: i64| T0 + minutes * 60_000);
    let scaled = cart.clone().with(json!({"spec": {"replicas": 5}, "metadata": {"generation": 2}}));
    let old_secret = object("v1", "Secret", "shop", "old").with(json!({"metadata": {"creationTimestamp": iso(0)}}));
    let mut feeder = Feeder::new(database, "east").await;
    feeder.list(T0, "namespaces", [namespace("shop")]).list(T0, "deployments", [cart.clone()]).list(T0, "events", []);
    feeder.list(T0, "pods", [pod("shop", "a"), pod("shop", "quiet"), pod("bank", "back")]);
    feeder.put(at(1), by("kubectl", scaled.clone().labelled("a.io/b", "\u{1b}[2J")));
    feeder
        .put(at(2), by("controller", scaled.labelled("a.io/b", "\u{1b}[2J").with(json!({"status": {"replicas": 5}}))));
    feeder.delete(at(3), pod("shop", "a")).put(at(4), pod("shop", "a").with(json!({"metadata": {"uid": "second"}})));
    feeder.put(at(5), pod("shop", "quiet").with(json!({"status": {"phase": "Failed"}})));
    feeder.put(at(6), pod("bank", "back").labelled("x", "y")).put(at(7), pod("bank", "back"));
    feeder.put(at(8), pod("shop", "brief")).delete(at(9), pod("shop", "brief"));
    feeder.put(at(10), object("v1", "Event", "shop", "pulled")).put(at(11), namespace("shop").labelled("team", "red"));
    feeder.list(at(12), "secrets", [old_secret]).commit().await;
    feeder
}

async fn diff_shows_net_differences_and_hides_noise(database: Database) {
    let feeder = incident(&database).await;
    let (store, path) = (feeder.store(), format!("/v1/diff?from={}&to={}&limit=1", iso(T0), iso(T0 + HOUR)));
    let diff = async |rest| lines(&walk(store, &format!("{path}{rest}")).await, "op name managers diff/0/path diff/2");
    let expected = [
        r#"modified cart ["kubectl"] /metadata/labels -"#,
        "deleted a - - -",
        "added a - - -",
        "modified shop - /metadata/labels -",
    ];
    assert_eq!(diff("").await, expected);
    assert_eq!(diff("&namespace=shop").await, expected);
    assert_eq!(diff("&namespace=bank").await, [""; 0]);
    assert_eq!(diff("&kind=events,ns").await, ["added pulled - - -", expected[3]]);
    assert_eq!(
        lines(&walk(store, &format!("{path}&noise=true")).await, "op name").join(", "),
        "modified cart, deleted a, added a, modified quiet, transient brief, added pulled, modified shop"
    );
    for (rest, cause) in [
        ("", "from: it is required"),
        ("from=2024-01-01", "the earliest time is 2025-01-01"),
        ("from=-1h&to=-2h", "is not before the end"),
        ("from=-1h&to=2999-01-01", "in the future"),
        ("from=-1h&cursor=x", "cursor"),
        ("from=-1h&at=-1h", "at: there is no such parameter"),
    ] {
        assert!(refusal(store, &format!("/v1/diff?{rest}")).await.contains(cause), "{rest}");
    }
    let table = Kubetables::new(&database).ok(&["diff", "--from", &iso(T0), "--kind", "deploy", "-n", "shop"]).await;
    let words: Vec<String> = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        words[1..],
        [
            r#"2025-01-01T00:01:00.000Z east deployments.apps cart modified kubectl metadata.labels - {"a.io/b":"\u001b[2J"}"#,
            "spec.replicas 1 5"
        ]
    );
}

async fn history_spans_namesakes_and_finds_the_deleted(database: Database) {
    let feeder = incident(&database).await;
    let store = feeder.store();
    Feeder::on(store, "west").await.put(T0, pod("shop", "w")).delete(T0 + 300_000, pod("shop", "w")).commit().await;
    assert_eq!(
        lines(&walk(store, "/v1/history/po/a?limit=1").await, "op uid"),
        ["added second", "deleted Pod-shop-a", "added Pod-shop-a"]
    );
    assert_eq!(lines(&walk(store, "/v1/history/pods/brief?").await, "op"), ["deleted", "added"]);
    assert_eq!(
        lines(&walk(store, "/v1/deleted/pods?limit=1").await, "cluster name"),
        ["east brief", "west w", "east a"]
    );
    assert_eq!(walk(store, "/v1/deleted/pods?namespace=bank").await, json!([]));
    assert!(refusal(store, "/v1/history/pods/a?namespace=bank").await.contains("none of the pods is named"));

    let kubetables = Kubetables::new(&database);
    let csv = kubetables.ok(&["history", "deploy", "cart", "--limit", "1", "-o", "csv"]).await;
    assert!(csv.ends_with(",controller,/status/replicas,1,5\n") && csv.lines().count() == 2, "{csv}");
    assert_eq!(kubetables.ok(&["history", "pods", "--deleted", "-o", "name"]).await, "brief\nw\na\n");
}

async fn history_names_the_field_managers_of_a_real_cluster(database: Database) {
    let tenant = Tenant::new().await;
    let kubetables = tenant.kubetables(&database);
    let _worker = kubetables.spawn(&tenant.narrow(&["sync"], "configmaps"));
    let tables = Tables::of(&database).await;
    tables.wait_for("SELECT state FROM sync_status", &["live"]).await;
    for command in
        ["create configmap app --from-literal=size=1", "label configmap app tier=web", "delete configmap app"]
    {
        // The API server records when a manager wrote only to the second.
        let second = time::now() / 1000;
        eventually("a new second has begun", async || time::now() / 1000 > second).await;
        tenant.plane.kubectl(&command.split(' ').chain(["-n", &tenant.namespace]).collect::<Vec<_>>()).await;
    }
    tables.wait_for("SELECT name FROM changes WHERE op = 'deleted'", &["app"]).await;
    let history = serde_json::from_str(&kubetables.ok(&["history", "cm", "app", "-o", "json"]).await).unwrap();
    assert_eq!(
        lines(&history, "op manager diff/0/path diff/0/new/tier"),
        ["deleted - - -", "modified kubectl-label /metadata/labels web", "added kubectl-create - -"]
    );
}

on_both_databases!(
    diff_shows_net_differences_and_hides_noise,
    history_spans_namesakes_and_finds_the_deleted,
    history_names_the_field_managers_of_a_real_cluster
);
