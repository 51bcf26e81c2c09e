//! KubeSphere's lists. Expected results follow its rules, less the departures in docs/kubesphere.md.

use kubetables::model::time;
use reqwest::StatusCode;
use serde_json::{Value, json};

use crate::on_both_databases;
use crate::support::binary::{Kubetables, Server};
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, deployment, namespace, object, pod, replicaset};

const V2: &str = "/kapis/resources.kubesphere.io/v1alpha2";
const V3: &str = "/kapis/resources.kubesphere.io/v1alpha3";

fn day(day: u8) -> String {
    format!("2026-01-{day:02}T00:00:00Z")
}

fn annotated(object: Value, key: &str, value: &str) -> Value {
    object.with(json!({"metadata": {"annotations": {key: value}}}))
}

fn workloads() -> Vec<Value> {
    let changed = |on| json!([{"type": "Available", "status": "True", "lastUpdateTime": day(on)}]);
    let job = |name, outcome| {
        object("batch/v1", "Job", "shop", name)
            .with(json!({"status": {"conditions": [{"type": outcome, "status": "True"}]}}))
    };
    let cron_job = |name| object("batch/v1", "CronJob", "shop", name);
    vec![
        deployment("shop", "web").with(json!({"status": {"conditions": changed(5)}})),
        deployment("shop", "api").with(json!({"spec": {"replicas": 3}, "status": {"conditions": changed(9)}})),
        deployment("shop", "off").with(json!({"spec": {"replicas": 0}, "status": null})),
        replicaset("shop", "web-1").owned_by(&deployment("shop", "web")),
        job("done", "Complete").owned_by(&cron_job("nightly")),
        job("broken", "Failed"),
        job("new", "Suspended"),
        cron_job("nightly").with(json!({"status": {"lastScheduleTime": day(3)}})),
        cron_job("unused").with(json!({"spec": {"suspend": true}})),
    ]
}

/// Created in the order a, b, then c and d together.
fn pods() -> Vec<Value> {
    let made = |pod: Value, on| pod.with(json!({"metadata": {"creationTimestamp": day(on)}}));
    let volumes = json!([{"name": "v", "persistentVolumeClaim": {"claimName": "data"}}]);
    let owners = json!([{"kind": "Job", "name": "done", "uid": "u1"}, {"kind": "Widget", "name": "w", "uid": "u2"}]);
    let ended = json!([{"name": "app", "state": {"terminated": {"reason": "Error", "exitCode": 1}}}]);
    let a = made(pod("shop", "a"), 1).labelled("app", "web").labelled("release", "blue").labelled("flag", "");
    vec![
        a.owned_by(&replicaset("shop", "web-1")).with(json!({"status": {"startTime": day(8), "podIP": "10.0.0.7"}})),
        annotated(made(pod("shop", "b"), 2), "kubesphere.io/alias-name", "Basket")
            .with(json!({"spec": {"volumes": volumes}, "status": {"startTime": day(7)}})),
        made(pod("shop", "c"), 3).with(json!({
            "metadata": {"ownerReferences": owners},
            "status": {"phase": "Failed", "startTime": day(9), "conditions": null, "containerStatuses": ended},
        })),
        made(pod("lab", "d"), 3)
            .labelled("app", "web")
            .with(json!({"spec": {"nodeName": null}, "status": null}))
            .with(json!({"status": {"phase": "Pending"}})),
    ]
}

fn others() -> Vec<Value> {
    let claim =
        |name, phase| object("v1", "PersistentVolumeClaim", "shop", name).with(json!({"status": {"phase": phase}}));
    let node = |name| {
        let status =
            json!({"conditions": [{"type": "Ready", "status": "True"}], "allocatable": {"cpu": "3", "memory": "1Gi"}});
        object("v1", "Node", "", name).with(json!({"status": status}))
    };
    let role = |kind, namespace, name| object("rbac.authorization.k8s.io/v1", kind, namespace, name);
    let by_user = |role| annotated(role, "kubesphere.io/creator", "admin");
    vec![
        namespace("shop").labelled("kubesphere.io/workspace", "sales"),
        namespace("lab").with(json!({"status": {"phase": "Terminating"}})),
        object("v1", "Service", "shop", "web").with(json!({"spec": {"selector": {"app": "web"}}})),
        claim("data", "Bound").with(json!({"spec": {"storageClassName": "fast"}})),
        claim("gone", "Lost"),
        claim("wish", "Pending"),
        node("node-1").labelled("node-role.kubernetes.io/worker", ""),
        node("node-2").with(json!({"spec": {"unschedulable": true}})),
        by_user(role("Role", "shop", "mine")),
        role("Role", "shop", "system"),
        by_user(role("ClusterRole", "", "mine")),
        by_user(role("ClusterRole", "", "theirs")).labelled("kubesphere.io/workspace", "sales").owned_by(&object(
            "tenant.kubesphere.io/v1alpha1",
            "Workspace",
            "",
            "sales",
        )),
    ]
}

async fn serve(database: &Database, objects: impl IntoIterator<Item = Value>) -> (Feeder, Server) {
    let mut feeder = Feeder::new(database, "eu").await;
    for object in objects {
        feeder.put(time::now(), object);
    }
    feeder.catch_up().await;
    (feeder, Kubetables::new(database).listen(&["serve"]).await)
}

async fn serve_sample(database: &Database) -> (Feeder, Server) {
    serve(database, [workloads(), pods(), others()].concat()).await
}

/// Checks each line, which is a request, `->`, the names in the answer and, unless it is their number, the total.
async fn check(server: &Server, prefix: &str, cases: &str) {
    for (request, expected) in cases.lines().filter_map(|line| line.trim().split_once(" ->")) {
        let list = server.json(&format!("{prefix}/{request}")).await;
        let items = list["items"].as_array().unwrap();
        let mut found: String =
            items.iter().map(|item| format!(" {}", item["metadata"]["name"].as_str().unwrap())).collect();
        let total = &list[if prefix.ends_with('2') { "total_count" } else { "totalItems" }];
        if *total != items.len() {
            found += &format!(" of {total}");
        }
        assert_eq!(found, expected, "{request}");
    }
}

async fn v1alpha2_filters_orders_and_pages(database: Database) {
    let (_feeder, server) = serve_sample(&database).await;
    let cases = "
        pods -> a b d c
        namespaces/shop/pods?reverse=T -> c b a
        namespaces/none/pods ->
        pods?orderBy=anything&reverse=maybe -> a b c d
        pods?orderBy=startTime -> b a c d
        pods?orderBy=startTime&reverse=true -> d c a b
        cronjobs?orderBy=lastScheduleTime -> unused nightly
        cronjobs?orderBy=lastScheduleTime&reverse=1 -> nightly unused
        deployments?orderBy=updateTime -> off web api
        pods?paging=limit=3,page=2 -> c of 4
        pods?paging=limit=3,page=9 -> of 4
        pods?paging=limit=0,page=1 -> of 4
        pods?paging=limit=-1,page=2 -> a b d c
        pods?paging=page=2,limit=1&limit=1 -> a b d c
        pods?limit=1&page=2 -> b of 4
        pods?paging=limit=2,page=1&start=1 -> b d of 4
        pods?conditions=name=a|c,, -> a c
        pods?conditions=name=a,name=b -> b
        pods?conditions=name~Bask -> b
        pods?conditions=name~bask ->
        pods?conditions=app=web -> a d
        pods?conditions=app=web,app~blu -> a
        pods?conditions=app!=web ->
        pods?conditions=flag -> a
        pods?conditions=app ->
        pods?conditions=release~ -> b d c
        pods?conditions=keyword=blue -> a
        pods?conditions=label~releas -> a
        pods?conditions=annotation~Basket -> b
        pods?conditions=status=Running ->
        pods?conditions=owner=u2 -> c
        pods?conditions=ownerKind=Deployment,ownerName=web -> a
        pods?conditions=ownerKind=ReplicaSet,ownerName=web-1 -> a
        pods?conditions=ownerKind=Widget,ownerName=w -> c
        pods?conditions=ownerKind=Widget,ownerName=done ->
        pods?conditions=ownerKind=ReplicaSet ->
        pods?conditions=nodeName= -> d
        pods?conditions=nodeName=node-1,pvcName=data -> b
        pods?conditions=serviceName=web -> a
        deployments?conditions=status=updating|stopped -> api off
        jobs?conditions=status=failed -> broken
        jobs?conditions=includeCronJob=false,includeS2iRun=false -> broken new
        jobs?conditions=includeCronJob=no -> broken done new
        cronjobs?conditions=status=paused -> unused
        persistentvolumeclaims?conditions=status=lost|pending -> gone wish
        persistentvolumeclaims?conditions=storageClassName=fast -> data
        nodes?conditions=role=worker,status=running -> node-1
        namespaces?conditions=kubesphere.io/workspace~ -> lab
        roles?conditions=userfacing=true -> mine
        clusterroles?conditions=userfacing=true -> mine
        clusterroles?conditions=ownerKind=Workspace -> theirs
        clusterroles?conditions=ownerKind=Workspace,ownerName=other ->";
    check(&server, V2, cases).await;
    let counts = json!({"daemonsets": 0, "deployments": 1, "jobs": 1, "persistentvolumeclaims": 2, "statefulsets": 0});
    assert_eq!(server.json(&format!("{V2}/abnormalworkloads")).await, json!({"namespace": "", "data": counts}));
    let lab = server.json(&format!("{V2}/namespaces/lab/abnormalworkloads")).await;
    assert_eq!((&lab["namespace"], &lab["data"]["jobs"]), (&json!("lab"), &json!(0)));
}
on_both_databases!(v1alpha2_filters_orders_and_pages);

async fn v1alpha3_filters_orders_and_pages(database: Database) {
    let (_feeder, server) = serve_sample(&database).await;
    let cases = "
        pods -> d c b a
        namespaces/shop/pods?ascending=true&sortBy=unknown -> a b c
        pods?sortBy=name&limit=3&page=2 -> a of 4
        pods?limit=2&page=0 -> of 4
        pods?limit=x&page=3 -> d c b a
        pods?names=a,c&names=b,d -> d b
        pods?name=Bask ->
        pods?alias=Bask -> b
        pods?uid=Pod-shop-a -> a
        pods?namespace=lab -> d
        pods?ownerReference=u1 -> c
        pods?ownerKind=Widget -> c
        pods?labelSelector=app in (web),!release -> d
        pods?label=app=web -> d a
        pods?label=( ->
        pods?annotation=kubesphere.io/alias-name=Basket -> b
        pods?colour=red ->
        services?nodeName=node-1 ->
        pods?status=Running -> b a
        pods?status=Error -> c
        pods?status=Waiting|Completed -> d
        pods?phase=Pending&nodeName= -> d
        pods?pvcName=data -> b
        pods?serviceName=web&podIP=0.7 -> a
        deployments?status=running -> web api
        deployments?sortBy=lastUpdateTimestamp -> api web off
        jobs?sortBy=status&ascending=true -> done broken new
        namespaces?status=Terminating -> lab
        nodes?status=unschedulable -> node-2
        persistentvolumeclaims?status=BOUND|Lost -> gone data";
    check(&server, V3, cases).await;
    assert_eq!(server.json(&format!("{V3}/namespaces/shop")).await["kind"], "Namespace");
    assert_eq!(server.json(&format!("{V3}/namespaces/shop/pods/a")).await["status"]["podIP"], "10.0.0.7");
    for kind in server.json("/v1/kinds").await["items"].as_array().unwrap() {
        for prefix in [V2, V3] {
            assert!(server.json(&format!("{prefix}/{}", kind["plural"].as_str().unwrap())).await["items"].is_array());
        }
    }
}
on_both_databases!(v1alpha3_filters_orders_and_pages);

async fn claims_and_nodes_gain_annotations_from_their_own_cluster(database: Database) {
    let (mut eu, server) = serve_sample(&database).await;
    let mut us = Feeder::on(eu.store(), "us").await;
    for object in others() {
        us.put(time::now(), object);
    }
    us.catch_up().await;
    let at = |cluster: &str, rest: &str| format!("/kapis/clusters/{cluster}/resources.kubesphere.io/{rest}");
    let annotations = async |path: String| server.json(&path).await["items"][0]["metadata"]["annotations"].take();
    for (cluster, in_use) in [("eu", "true"), ("us", "false")] {
        let found = annotations(at(cluster, "v1alpha2/namespaces/shop/persistentvolumeclaims")).await;
        assert_eq!(found, json!({"kubesphere.io/in-use": in_use, "kubesphere.io/allow-snapshot": "false"}));
    }
    // Two unfinished pods of 100m and 64Mi, on 3 cores and 1Gi.
    let node = annotations(at("eu", "v1alpha3/nodes?name=node-1")).await;
    let figures =
        ["cpu-requests", "cpu-requests-fraction", "memory-requests", "memory-requests-fraction", "cpu-limits"];
    assert_eq!(figures.map(|name| &node[format!("node.kubesphere.io/{name}")]), ["200m", "6%", "128Mi", "12%", "0"]);
    assert_eq!(annotations(at("us", "v1alpha3/nodes?name=node-1")).await["node.kubesphere.io/cpu-requests"], "0");

    let path = at("eu", "v1alpha3/nodes/node-1");
    let etag = server.get(&path).await.headers()["etag"].clone();
    eu.put(time::now(), pod("shop", "e")).commit().await;
    assert_ne!(server.get(&path).await.headers()["etag"], etag);

    for (path, status, cause) in [
        (format!("{V3}/nodes/node-1"), StatusCode::BAD_REQUEST, "2 nodes are named"),
        (format!("{V3}/namespaces/shop/pods/z"), StatusCode::NOT_FOUND, "none of the pods"),
        (format!("{V3}/widgets"), StatusCode::NOT_FOUND, "no kind"),
        (format!("{V3}/pods?labelSelector=("), StatusCode::BAD_REQUEST, "labelSelector"),
        (format!("{V2}/namespaces/shop/nodes"), StatusCode::NOT_FOUND, "not in namespaces"),
        (format!("{V2}/pods?conditions=a b=c"), StatusCode::BAD_REQUEST, "invalid conditions"),
        (format!("{V2}/pods?paging=limit=5,page=0"), StatusCode::BAD_REQUEST, "numbered from 1"),
        (format!("{V2}/pods?limit=-2"), StatusCode::BAD_REQUEST, "-1 for all"),
        (at("mars", "v1alpha2/pods"), StatusCode::BAD_REQUEST, "no cluster"),
    ] {
        let answer = server.get(&path).await;
        assert_eq!(answer.status(), status, "{path}");
        assert!(answer.text().await.unwrap().contains(cause), "{path}");
    }
}
on_both_databases!(claims_and_nodes_gain_annotations_from_their_own_cluster);

async fn long_lists_are_streamed_whole_and_in_order(database: Database) {
    let name = |index: usize| format!("p{index:04}");
    let (_feeder, server) = serve(&database, (0..2300).map(|index| pod("shop", &name(index)))).await;
    let names = |range: std::ops::Range<usize>| range.map(name).collect::<Vec<_>>().join(" ");
    assert_eq!(server.get(&format!("{V3}/pods")).await.content_length(), None);
    check(&server, V3, &format!("pods?ascending=true -> {}", names(0..2300))).await;
    check(&server, V2, &format!("pods -> {} of 2300", names(0..10))).await;
    check(&server, V2, &format!("pods?paging=limit=1100,page=2 -> {} of 2300", names(1100..2200))).await;
    let unstarted: Vec<String> = (0..2200).rev().map(name).collect();
    let request = "pods?orderBy=startTime&reverse=true&limit=-1&start=100";
    check(&server, V2, &format!("{request} -> {} of 2300", unstarted.join(" "))).await;
}
on_both_databases!(long_lists_are_streamed_whole_and_in_order);
