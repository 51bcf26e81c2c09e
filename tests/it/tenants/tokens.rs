//! Named tokens, and with them what holds for any caller who is held to namespaces.

use futures::future::join_all;
use kubetables::api::MAX_WATCHES_EACH;
use kubetables::model::time::{self, DAY, HOUR, Millis};
use kubetables::store::write::retention::Policy;
use reqwest::Method;
use serde_json::{Value, json};

use super::{Caller, read_until, until_cut_off};
use crate::on_both_databases;
use crate::secrets::raw_contents;
use crate::support::binary::{Kubetables, TOKEN};
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Build, Feeder, deployment, namespace, object, pod};

on_both_databases!(a_token_reads_its_own_places_until_it_is_revoked, an_earlier_namespace_stays_hidden);

const PODS: &str = "/v1/resources/pods";

async fn create(kubetables: &Kubetables, args: &[&str]) -> String {
    kubetables.ok(&[&["token", "create"], args].concat()).await.trim().into()
}

fn fill(feeder: &mut Feeder, at: Millis) {
    let places = ["shop", "lab", "vault"];
    let quota = json!({"spec": {"hard": {"requests.cpu": "8", "count/deployments.apps": "5"}}});
    feeder.list(at, "namespaces", places.map(|name| namespace(name).labelled("team", name)));
    feeder.list(at, "nodes", [object("v1", "Node", "", "node-1")]);
    feeder.list(at, "deployments.apps", places.map(|name| deployment(name, "web")));
    feeder.list(at, "resourcequotas", places.map(|name| object("v1", "ResourceQuota", name, "q").with(quota.clone())));
    let selector = json!({"spec": {"selector": {"app": "web"}}});
    feeder.list(at, "services", places.map(|name| object("v1", "Service", name, "web").with(selector.clone())));
    // One has a name that ends as generated ones do, and one a body that pages fetch apart.
    let pods = places.iter().flat_map(|name| {
        let large = pod(name, "large").with(json!({"spec": {"hostname": "x".repeat(40_000)}}));
        let web = pod(name, "web-5d8f7c6b9-x2k4q").with(json!({"metadata": {"generateName": "web-5d8f7c6b9-"}}));
        [web.labelled("app", "web").owned_by(&deployment(name, "web")), large, pod(name, "gone")]
    });
    feeder.list(at, "pods", pods);
    for name in places {
        feeder.delete(at + HOUR, pod(name, "gone"));
    }
}

async fn a_token_reads_its_own_places_until_it_is_revoked(database: Database) {
    let began = time::now() - 3 * HOUR;
    let mut feeder = Feeder::new(&database, "east").await;
    let mut other = Feeder::on(feeder.store(), "west").await;
    for feeder in [&mut feeder, &mut other] {
        fill(feeder, began);
        feeder.label(&[("env", "prod")]).await;
        feeder.catch_up().await;
    }
    let kubetables = Kubetables::new(&database);
    let board = create(&kubetables, &["board", "--cluster", "east", "-n", "shop,lab"]).await;
    let twin = create(&kubetables, &["twin", "--cluster", "east", "-n", "shop,lab", "--expires", "90d"]).await;
    let (all, brief) = (create(&kubetables, &["all"]).await, create(&kubetables, &["brief", "--expires", "1ms"]).await);
    for (args, cause) in [
        (&["create", "board"][..], "taken"),
        (&["create", "admin"], "taken"),
        (&["create", "a b"], "letters"),
        (&["create", "x", "-n", ""], "empty"),
        (&["revoke", "admin"], "all, board, brief, twin"),
    ] {
        assert!(kubetables.fails(&[&["token"], args].concat()).await.contains(cause), "{args:?}");
    }
    let listed: Value = serde_json::from_str(&kubetables.ok(&["token", "list", "-o", "json"]).await).unwrap();
    assert_eq!([&listed[1]["namespaces"], &listed[1]["expires_at"]], [&json!(["shop", "lab"]), &Value::Null]);
    assert!(!raw_contents(&database).await.contains(&board));

    let server = kubetables.listen(&["serve"]).await;
    let [board, twin, all, brief, admin] = [&*board, &twin, &all, &brief, TOKEN].map(|own| Caller::new(&server, own));
    assert_eq!(brief.status(PODS).await, 401);
    assert_eq!((all.json(PODS).await["total"].as_i64(), all.status("/v1/schema").await), (Some(12), 403));
    for query in ["namespace=vault", "namespace=shop,vault", "cluster=west"] {
        assert_eq!(board.status(&format!("{PODS}?{query}")).await, 403, "{query}");
    }
    assert_eq!(board.each("/v1/resources/nodes", "name").await, "");
    assert_eq!(board.each("/v1/clusters?clusterSelector=env=prod", "name").await, "east");

    // Each figure is what the admin gets by naming the token's places.
    let [from, to] = [began + HOUR / 2, began + 2 * HOUR].map(time::format_millis);
    let mut paths = vec![format!("/v1/diff?from={from}&to={to}"), "/v1/changes?".into(), "/v1/deleted/pods?".into()];
    let mut views = vec!["/v1/resources/namespaces?".to_owned()];
    for by in ["namespace", "cluster", "label.team", "cluster.label.env"] {
        paths.extend(["to", "at"].map(|end| format!("/v1/reports/chargeback?by={by}&{end}={to}&from={from}")));
        views.push(format!("/v1/usage?by={by}&limit=1"));
    }
    let lists = [
        "facets=status,node,cluster.label.env&clusterSelector=env=prod",
        "labelSelector=app=web&facets=label.app",
        "search=web",
        "search=x2k",
        "search=9-x2&facets=status",
        "view=object&limit=1&page=4",
        "service=web",
        "ancestor=deployment/web",
    ];
    views.extend(lists.map(|query| format!("{PODS}?{query}")));
    let reports = admin.each("/v1/reports", "name").await;
    let of_namespaces = reports.split(' ').filter(|name| !name.contains("capacity") && *name != "chargeback");
    views.extend(of_namespaces.map(|name| format!("/v1/reports/{name}?")));
    paths.extend(views.iter().flat_map(|path| [path.clone(), format!("{path}&at={from}")]));
    for path in paths {
        let (own, named) =
            (board.json(&path).await, admin.json(&format!("{path}&cluster=east&namespace=shop,lab")).await);
        for key in ["items", "total", "facets"] {
            assert_eq!(own[key], named[key], "{key} of {path}");
        }
    }
    assert_eq!(board.each(&format!("/v1/usage/series?from={from}&to={to}&step=90m"), "pods").await, "4 6");
    let status = board.json("/v1/status").await;
    let streams =
        status["streams"].as_array().unwrap().iter().map(|own| format!("{} {}", own["resource"], own["objects"]));
    let expected = r#""deployments.apps" 2, "namespaces" 2, "pods" 4, "resourcequotas" 2, "services" 2"#;
    assert_eq!(streams.collect::<Vec<_>>().join(", "), expected);

    for path in [&format!("{PODS}?limit=1"), "/v1/changes?limit=1", "/v1/deleted/pods?limit=1"] {
        for (owner, others) in [(board, [twin, admin]), (admin, [board, all])] {
            let next = format!("{path}&cursor={}", owner.json(path).await["next_cursor"].as_str().unwrap());
            assert_eq!(
                [owner.status(&next).await, others[0].status(&next).await, others[1].status(&next).await],
                [200, 400, 400]
            );
        }
    }
    let etag = board.open(PODS).await.headers()["etag"].clone();
    for other in [twin, all, admin] {
        assert_eq!(other.request(Method::GET, PODS).header("if-none-match", &etag).send().await.unwrap().status(), 200);
    }
    eventually("an ETag holds for its own caller", async || {
        let etag = board.open(PODS).await.headers()["etag"].clone();
        board.request(Method::GET, PODS).header("if-none-match", etag).send().await.unwrap().status() == 304
    })
    .await;

    let mut watch = board.open("/v1/watch?kind=pods").await;
    other.put(time::now(), pod("shop", "hidden")).commit().await;
    feeder.put(time::now(), pod("vault", "hidden")).put(time::now(), pod("shop", "shown")).commit().await;
    assert!(!read_until(&mut watch, "shown").await.contains("hidden"));
    kubetables.ok(&["token", "revoke", "board"]).await;
    until_cut_off(watch).await;
    assert_eq!([board.status(PODS).await, twin.status(PODS).await], [401, 200]);

    let _held = join_all((0..MAX_WATCHES_EACH).map(|_| twin.open("/v1/watch"))).await;
    assert_eq!([twin.open("/v1/watch").await.status(), all.open("/v1/watch").await.status()], [429, 200]);
}

async fn an_earlier_namespace_stays_hidden(database: Database) {
    let began = (time::now() / DAY - 5) * DAY;
    let (ended, reborn) = (began + DAY + 6 * HOUR, began + DAY + 7 * HOUR);
    let made = |object: Value, at: Millis, age: &str| {
        let uid = format!("{}-{age}", object["metadata"]["uid"].as_str().unwrap());
        let object = object.labelled("age", age);
        object.with(json!({"metadata": {"uid": uid, "creationTimestamp": time::format_seconds(at)}}))
    };
    let image = json!({"spec": {"containers": [{"name": "app", "image": "former"}]}});
    let old_pods =
        ["web", "former", "former-late"].map(|name| made(pod("shop", name).with(image.clone()), began, "former"));
    let (old, new) = (made(namespace("shop"), began, "former"), made(namespace("shop"), reborn, "present"));
    let mut feeder = Feeder::new(&database, "east").await;
    feeder.list(began, "namespaces", [old.clone()]).list(began, "pods", old_pods.clone());
    let [web, former, late] = old_pods;
    // Streams are not in step: one new pod comes before the old namespace's end, and one old pod goes after it.
    feeder.delete(ended, web).delete(ended, former).put(reborn, made(pod("shop", "early"), reborn, "present"));
    feeder.delete(reborn, old).put(reborn, new).delete(reborn, late);
    feeder
        .put(reborn, made(pod("shop", "web"), reborn, "present"))
        .put(time::now(), namespace("other"))
        .catch_up()
        .await;
    let kubetables = Kubetables::new(&database);
    let token = create(&kubetables, &["shop", "-n", "shop"]).await;
    let server = kubetables.listen(&["serve"]).await;
    let (tenant, admin) = (Caller::new(&server, &token), Caller::new(&server, TOKEN));

    let [before, after, end] = [began + HOUR, reborn + HOUR, began + 3 * DAY].map(time::format_millis);
    let chargeback = format!("/v1/reports/chargeback?from={}&to={end}", time::format_millis(began));
    let start = admin.json(&format!("{PODS}?at={before}")).await["position"].as_str().unwrap().to_owned();
    for path in [
        format!("{PODS}?at={before}"),
        format!("/v1/resources/namespaces?at={before}&view=object"),
        format!("/v1/diff?from={before}&noise=true"),
        format!("/v1/reports/images?at={before}"),
        format!("{chargeback}&by=label.age"),
        "/v1/changes?view=object".into(),
        "/v1/deleted/pods?".into(),
        "/v1/history/pods/web?".into(),
        "/v1/history/namespaces/shop?".into(),
        "/v1/reports/image_runs?".into(),
    ] {
        assert!(admin.json(&path).await.to_string().contains("former"), "{path}");
        for path in [format!("{path}&namespace=shop"), path] {
            let answer = tenant.json(&path).await.to_string();
            assert!(!answer.contains("former"), "{path}: {answer}");
        }
    }
    for path in [format!("/v1/watch?position={start}"), format!("/v1/watch?kind=pods&position={start}")] {
        let text = read_until(&mut tenant.open(&path).await, "Pod-shop-web-present").await;
        assert!(text.contains("early") && !text.contains("former"), "{text}");
    }
    assert_eq!(tenant.status("/v1/history/pods/former").await, 404);
    assert_eq!(tenant.each(&format!("{PODS}?at={after}"), "name").await, "early web");
    let series = format!("/v1/usage/series?from={before}&to={end}&step=1d");
    assert_eq!([admin.each(&series, "pods").await, tenant.each(&series, "pods").await], ["2 2 3", "2 2"]);
    // Two pods, for 17 hours and a day.
    assert_eq!(tenant.each(&chargeback, "pod_hours").await, "82");

    let policy = Policy { age: "1d".parse().unwrap(), bytes: "1Gi".parse().unwrap() };
    feeder.pruner().run(policy, time::now(), &Default::default()).await.unwrap();
    assert_eq!(
        tenant.each("/v1/deleted/namespaces", "name").await + &admin.each("/v1/deleted/namespaces", "name").await,
        ""
    );
    assert_eq!(
        [admin.each(&chargeback, "pod_hours").await, tenant.each(&chargeback, "pod_hours").await],
        ["173", "82"]
    );
}
