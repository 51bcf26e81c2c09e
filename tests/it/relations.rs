//! Lists by node, claim, service, ancestor and role.

use kubetables::model::time;
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};

use crate::on_both_databases;
use crate::support::binary::{Kubetables, Server};
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, deployment, object, pod, replicaset};

const HOUR: i64 = 3_600_000;

fn service(namespace: &str, name: &str, selector: Value) -> Value {
    object("v1", "Service", namespace, name).with(json!({"spec": {"selector": selector}}))
}

fn places(page: &Value) -> Vec<String> {
    let place = |item: &Value| {
        ["cluster", "namespace", "name"].iter().filter_map(|key| item[key].as_str()).collect::<Vec<_>>().join("/")
    };
    page["items"].as_array().unwrap().iter().map(place).collect()
}

async fn listed(server: &Server, request: &str) -> Vec<String> {
    let page = server.json(&format!("/v1/resources/{request}&sort=cluster,name")).await;
    assert_eq!(page["total"], places(&page).len(), "{request}");
    places(&page)
}

async fn objects_state_their_node_claims_and_roles(database: Database) {
    let (mut feeder, at) = (Feeder::new(&database, "eu").await, time::now());
    let volumes = json!([{"name": "v", "persistentVolumeClaim": {"claimName": "data"}}]);
    let node = |name| object("v1", "Node", "", name);
    feeder.put(at, pod("shop", "a")).put(at, node("node-1").labelled("node-role.kubernetes.io/worker", ""));
    feeder.put(at, pod("shop", "b").with(json!({"spec": {"nodeName": "node-2", "volumes": volumes}})));
    feeder.put(at, node("node-2")).catch_up().await;
    let kubetables = Kubetables::new(&database);
    for (args, expected) in [
        (["pods", "--node", "node-1"], "pod/a\n"),
        (["pods", "--node", "node-2,node-3"], "pod/b\n"),
        (["pods", "--claim", "data"], "pod/b\n"),
        (["pods", "--claim", "dat"], ""),
        (["nodes", "--role", "worker"], "node/node-1\n"),
    ] {
        assert_eq!(kubetables.ok(&[&["get", "-o", "name"], &args[..]].concat()).await, expected, "{args:?}");
    }
    for (args, cause) in [
        (["pods", "--role", "worker"], "pods are not listed by role"),
        (["nodes", "--service", "web"], "nodes are not listed by service"),
        (["pods", "--ancestor", "deploy/"], "neither a uid nor"),
    ] {
        assert!(kubetables.fails(&[&["get"], &args[..]].concat()).await.contains(cause), "{args:?}");
    }
}
on_both_databases!(objects_state_their_node_claims_and_roles);

async fn a_service_selects_in_its_own_place_and_time(database: Database) {
    let (mut eu, then) = (Feeder::new(&database, "eu").await, time::now() - 2 * HOUR);
    let mut us = Feeder::on(eu.store(), "us").await;
    for feeder in [&mut eu, &mut us] {
        for (namespace, name, app) in [("shop", "a", "x"), ("shop", "b", "x"), ("shop", "c", "y"), ("lab", "d", "x")] {
            feeder.put(then, pod(namespace, name).labelled("app", app).labelled("tier", "web"));
        }
    }
    eu.put(then, service("shop", "web", json!({"app": "x", "tier": "web"})));
    eu.put(then, service("shop", "external", json!({}))).catch_up().await;
    us.catch_up().await;
    let server = Kubetables::new(&database).listen(&["serve"]).await;
    assert_eq!(listed(&server, "pods?service=web").await, ["eu/shop/a", "eu/shop/b"]);
    assert!(listed(&server, "pods?service=external").await.is_empty());
    let behind = &server.json("/v1/resources/pods?service=web").await["freshness"]["behind"];
    assert!(behind.as_array().unwrap().iter().any(|own| own["cluster"] == "us" && own["resource"] == "services"));

    let path = "/v1/resources/pods?service=web&cluster=eu&sort=name&limit=1";
    let first = server.get(path).await;
    let again = || server.request(Method::GET, path).header("if-none-match", &first.headers()["etag"]).send();
    let cursor = server.json(path).await["next_cursor"].as_str().unwrap().to_owned();
    eu.put(time::now(), deployment("shop", "unrelated")).commit().await;
    assert_eq!(again().await.unwrap().status(), StatusCode::NOT_MODIFIED);
    eu.put(time::now(), service("shop", "web", json!({"app": "y"}))).commit().await;
    assert_eq!(again().await.unwrap().status(), StatusCode::OK);
    assert_eq!(places(&server.json(&format!("{path}&cursor={cursor}")).await), ["eu/shop/c"]);
    let other = server.get(&format!("{}&cursor={cursor}", path.replace("web", "external"))).await;
    assert_eq!(other.status(), StatusCode::BAD_REQUEST);
    assert_eq!(listed(&server, "pods?service=web&at=-1h").await, ["eu/shop/a", "eu/shop/b"]);
}
on_both_databases!(a_service_selects_in_its_own_place_and_time);

async fn an_ancestor_is_followed_through_any_kinds(database: Database) {
    let (mut eu, then) = (Feeder::new(&database, "eu").await, time::now() - 2 * HOUR);
    let mut us = Feeder::on(eu.store(), "us").await;
    let operator = object("example.com/v1", "Operator", "", "main");
    let role = object("rbac.authorization.k8s.io/v1", "ClusterRole", "", "granted").owned_by(&operator);
    let web = deployment("shop", "web").owned_by(&role);
    let set = replicaset("shop", "web-1").owned_by(&web);
    let driver = pod("shop", "driver").owned_by(&set);
    let owners = json!([
        {"kind": "Job", "name": "other", "uid": "other-uid", "controller": true},
        {"kind": "Pod", "name": "driver", "uid": driver["metadata"]["uid"]},
    ]);
    let (left, right) = (object("v1", "ConfigMap", "shop", "left"), object("v1", "ConfigMap", "shop", "right"));
    for object in [
        role,
        web,
        set.clone(),
        driver.clone(),
        pod("shop", "executor").owned_by(&driver),
        pod("shop", "shared").with(json!({"metadata": {"ownerReferences": owners}})),
        pod("shop", "stale").owned_by(&set.clone().with(json!({"metadata": {"uid": "an-earlier-one"}}))),
        pod("lab", "elsewhere").owned_by(&set),
        object("v1", "PersistentVolumeClaim", "shop", "scratch").owned_by(&driver),
        left.clone().owned_by(&right),
        right.owned_by(&left),
    ] {
        eu.put(then, object);
    }
    eu.catch_up().await;
    us.put(then, pod("shop", "abroad").owned_by(&set)).catch_up().await;
    let server = Kubetables::new(&database).listen(&["serve"]).await;

    let family = ["eu/shop/driver", "eu/shop/executor", "eu/shop/shared"];
    for ancestor in ["Deployment/web", "deploy/web", "Deployment-shop-web", "operator/main&namespace=shop"] {
        assert_eq!(listed(&server, &format!("pods?ancestor={ancestor}")).await, family, "{ancestor}");
    }
    assert_eq!(listed(&server, "pods?ancestor=Job/other").await, ["eu/shop/shared"]);
    assert_eq!(listed(&server, "pvc?ancestor=deploy/web").await, ["eu/shop/scratch"]);
    assert_eq!(listed(&server, "cm?ancestor=cm/left").await, ["eu/shop/left", "eu/shop/right"]);
    assert!(listed(&server, "pods?ancestor=StatefulSet/web").await.is_empty());
    let misplaced = server.get("/v1/resources/nodes?ancestor=deploy/web&namespace=shop").await;
    assert_eq!(misplaced.status(), StatusCode::BAD_REQUEST);

    let path = "/v1/resources/pods?ancestor=deploy/web&facets=phase";
    assert_eq!(server.json(path).await["facets"], json!({"phase": {"Running": 3}}));
    let etag = server.get(path).await.headers()["etag"].clone();
    eu.put(time::now(), replicaset("shop", "web-1")).commit().await;
    assert_ne!(server.get(path).await.headers()["etag"], etag);
    assert!(listed(&server, "pods?ancestor=deploy/web").await.is_empty());
    assert_eq!(listed(&server, "pods?ancestor=deploy/web&at=-1h").await, family);
}
on_both_databases!(an_ancestor_is_followed_through_any_kinds);

async fn relations_past_their_limits_are_refused(database: Database) {
    let (mut feeder, at) = (Feeder::new(&database, "eu").await, time::now());
    for index in 0..30 {
        feeder.put(at, service(&format!("n{index}"), "web", json!({"app": index.to_string()})));
        feeder.put(at, pod("shop", &format!("p{}", index + 1)).owned_by(&pod("shop", &format!("p{index}"))));
    }
    feeder.catch_up().await;
    let kubetables = Kubetables::new(&database);
    assert!(kubetables.fails(&["get", "pods", "--service", "web"]).await.contains("name a namespace"));
    assert!(kubetables.fails(&["get", "pods", "--ancestor", "pod/p0"]).await.contains("longer than 20"));
    assert_eq!(kubetables.ok(&["get", "pods", "--ancestor", "pod/p10", "-o", "name"]).await.lines().count(), 20);
}
on_both_databases!(relations_past_their_limits_are_refused);
