//! Usage against quotas: headroom, groups, the past, and what is not known.

use kubetables::model::time;
use serde_json::{Value, json};

use super::{HOUR, answer, ask, lines, shell};
use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Build, Feeder, deployment, namespace, object, pod};

fn quota(namespace: &str, name: &str, spec: Value) -> Value {
    object("v1", "ResourceQuota", namespace, name).with(json!({"spec": spec}))
}

/// Each pod requests 100m and 64Mi. `shop` has had 3 pods and a deployment for an hour, and had 2 pods before.
async fn cluster(database: &Database) -> Feeder {
    let (mut feeder, then) = (Feeder::new(database, "east").await, time::now() - 3 * HOUR);
    for (name, team) in [("shop", "red"), ("cart", "red"), ("free", "red"), ("blog", "blue")] {
        feeder.put(then, namespace(name).labelled("team", team)).put(then, pod(name, "one"));
    }
    feeder.put(then, namespace("empty")).put(then, deployment("blog", "web"));
    feeder.put(then, pod("shop", "batch").with(json!({"spec": {"activeDeadlineSeconds": 60}})));
    let hard = json!({"cpu": "1", "pods": "4", "count/deployments.apps": "2", "secrets": "5", "limits.memory": "1Ei"});
    feeder.put(then, quota("shop", "all", json!({"hard": hard})).with(json!({"status": {"used": {"secrets": "2"}}})));
    feeder.put(then, quota("shop", "jobs", json!({"hard": {"requests.cpu": "0.4"}, "scopes": ["Terminating"]})));
    feeder.put(then, quota("cart", "all", json!({"hard": {"cpu": "80m", "memory": "1Gi"}})));
    feeder.put(then + 2 * HOUR, pod("shop", "two")).put(then + 2 * HOUR, deployment("shop", "web"));
    feeder.catch_up().await;
    feeder
}

async fn headroom_is_the_smallest_of_any_quota(database: Database) {
    let feeder = cluster(&database).await;
    let (store, columns) = (feeder.store(), "resource quota hard used left percent");
    let expected = [
        "pods all 4 3 1 75",
        "count/deployments.apps all 2 1 1 50",
        "requests.cpu jobs 0.4 0.1 0.3 25",
        "limits.memory all 1152921504606846976 0 1152921504606846976 0",
        "count/secrets all 5 - - -",
    ];
    assert_eq!(lines(store, "quota_headroom?namespace=shop", columns).await, expected);
    let before = lines(store, "quota_usage?namespace=shop&at=-2h&where=quota=all,hard%3C5", "resource used").await;
    assert_eq!(before, ["count/deployments.apps 0", "cpu 0.2", "pods 2"]);
    assert_eq!(lines(store, "quota_usage?namespace=blog,shop&at=-1m&where=hard=2", "used").await, ["1"]);
    let query = "SELECT resource, hard, used, \"left\" FROM quota_usage WHERE namespace = 'cart' ORDER BY 1";
    assert_eq!(shell(&database, query), ["cpu 0.08 0.1 0", "memory 1073741824 67108864 1006632960"]);

    let data = &answer(store, "/kapis/resources.kubesphere.io/v1alpha2/namespaces/shop/quotas").await["data"];
    let amounts = |key: &str| json!([data["hard"][key], data["used"][key], data["left"][key]]);
    assert_eq!(amounts("cpu"), json!(["1", "300m", "700m"]));
    assert_eq!(amounts("secrets"), json!(["5", "2", "3"]));
    assert_eq!(amounts("limits.memory"), json!(["1Ei", "0", "1Ei"]));
    assert_eq!(amounts("count/pods"), json!([null, "3", null]));
    let all = answer(store, "/kapis/resources.kubesphere.io/v1alpha2/quotas").await;
    assert_eq!((&all["namespace"], &all["data"]["used"]["count/pods"]), (&json!("\"\""), &json!("6")));
}

async fn usage_is_grouped_sorted_and_paged(database: Database) {
    let feeder = cluster(&database).await;
    let store = feeder.store();
    let column = async |query: &str, name: &str| -> Value {
        let page = answer(store, &format!("/v1/usage?{query}")).await;
        page["items"].as_array().unwrap().iter().map(|item| item.pointer(name).cloned().unwrap_or_default()).collect()
    };
    assert_eq!(column("", "/namespace").await, json!(["blog", "cart", "empty", "free", "shop"]));
    assert_eq!(column("", "/resources/requests.cpu/used").await, json!([0.1, 0.1, null, 0.1, 0.1]));
    assert_eq!(column("", "/services").await, json!([null, null, null, null, null]));
    assert_eq!(column("sort=-quota_percent&limit=3", "/quota_percent").await, json!([125.0, 75.0, null]));
    assert_eq!(column("sort=-pods&limit=2&page=2", "/namespace").await, json!(["cart", "free"]));
    assert_eq!(column("limit=2&page=3", "/resources/pods/left").await, json!([1]));
    let (whole, page) = (answer(store, "/v1/usage").await, answer(store, "/v1/usage?limit=3").await);
    assert_eq!((&page["items"], &page["total"]), (&json!(whole["items"].as_array().unwrap()[..3]), &json!(5)));
    assert_eq!(column("namespace=shop,free&limit=1", "/namespace").await, json!(["free"]));
    assert_eq!(column("by=cluster", "/cpu_request_millis").await, json!([600]));
    assert_eq!(column("by=cluster&at=-2h", "/pods").await, json!([5]));
    assert_eq!(column("by=label.team", "/group").await, json!(["blue", "red", null]));
    let pods =
        json!({"hard": 4, "used": 5, "left": 1, "percent": 75.0, "unlimited": 2, "quota": "all", "scopes": null});
    assert_eq!(column("by=label.team", "/resources/pods").await[1], pods);
    assert_eq!(column("by=label.team", "/resources/requests.cpu/hard").await[1], 0.48);
    assert!(ask(store, "/v1/usage?by=team").await.body().contains("label.KEY"));

    let table = Kubetables::new(&database).ok(&["usage", "-n", "cart", "--resources"]).await;
    let row = table.lines().find(|line| line.contains("requests.memory")).unwrap();
    assert_eq!(row.split_whitespace().collect::<Vec<_>>()[3..7], ["1Gi", "64Mi", "960Mi", "6.3"]);
}

async fn a_pod_past_its_grace_drops_out_with_no_event(database: Database) {
    let mut feeder = cluster(&database).await;
    let deleted = |name, at| {
        let metadata = json!({"deletionTimestamp": time::format_seconds(at), "deletionGracePeriodSeconds": 2});
        pod("shop", name).with(json!({"metadata": metadata}))
    };
    let store = feeder.store().clone();
    let look = async || {
        let response = ask(&store, "/v1/usage?namespace=shop").await;
        let page: Value = serde_json::from_str(response.body()).unwrap();
        (page["items"][0]["resources"]["pods"]["used"].clone(), response.headers()["etag"].clone())
    };
    let etag = eventually("the pod is seen within its grace", async || {
        let now = time::now();
        feeder.put(now, deleted("two", now + HOUR)).put(now, deleted("one", now)).catch_up().await;
        let (used, etag) = look().await;
        (used == 3).then_some(etag)
    })
    .await;
    eventually("the pod drops out", async || look().await.0 == 2).await;
    assert_ne!(look().await.1, etag);
}

on_both_databases!(
    headroom_is_the_smallest_of_any_quota,
    usage_is_grouped_sorted_and_paged,
    a_pod_past_its_grace_drops_out_with_no_event,
);
