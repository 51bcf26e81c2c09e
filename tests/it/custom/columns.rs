//! Printer columns and configured columns in lists, and their backfill.

use kubetables::model::time;
use serde_json::{Value, json};

use super::{Config, GENERIC_TABLES, Widgets, each, version};
use crate::http_api::client::Events;
use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::eventually;

on_both_databases!(
    printer_columns_are_typed_and_have_history,
    a_changed_crd_is_backfilled_while_sync_runs,
    configured_columns_of_pods_are_backfilled,
    clusters_may_define_a_kind_differently,
    watches_filter_by_printer_and_configured_columns,
    fields_are_masked_by_a_glob_and_a_misspelt_kind_is_named,
);

const COLUMNS: [[&str; 3]; 8] = [
    ["Size", "integer", ".spec.size"],
    ["Ratio", "number", ".spec.ratio"],
    ["Is On", "boolean", ".spec.on"],
    ["Due", "date", ".spec.due"],
    ["Status", "string", r#".spec.conditions[?(@.type=="Ready")].status"#],
    ["Name", "string", r".spec.example\.com/title"],
    ["Deep", "string", ".spec..size"],
    ["Age", "date", ".metadata.creationTimestamp"],
];

async fn printer_columns_are_typed_and_have_history(database: Database) {
    let widgets = Widgets::new(&database).await;
    widgets.define().await;
    widgets.set_versions(&[version("v1", &COLUMNS)]).await;
    let conditions = json!([{"type": "Other", "status": "False"}, {"type": "Ready", "status": "True"}]);
    let whole = json!({"size": 10, "ratio": 0.5, "on": true, "due": "2030-01-02T03:04:05Z",
        "conditions": conditions, "example.com/title": "it's \"a\""});
    widgets.create("a", whole).await;
    widgets.create("b", json!({"size": 9, "ratio": 2, "on": false})).await;
    widgets.create("c", json!({"size": "many"})).await;
    widgets.sync(&[]).await;
    let before = time::format_millis(time::now());
    widgets.plane.patch(&format!("{}/b", widgets.path()), json!({"spec": {"size": 100}})).await;
    widgets.sync(&[]).await;

    let server = widgets.kubetables.listen(&["serve"]).await;
    let list = async |query: &str| server.json(&format!("/v1/resources/widgets?{query}")).await;
    let row = json!({"size": 10, "ratio": 0.5, "is_on": true, "due": "2030-01-02T03:04:05Z", "status": "True",
        "name_2": "it's \"a\""});
    assert_eq!(list("where=name=a&fields=size,ratio,is_on,due,status,name_2").await["items"], json!([row]));
    for (query, names) in [
        ("sort=size", &["a", "b", "c"][..]),
        (&format!("sort=size&at={before}"), &["b", "a", "c"]),
        ("where=size>11", &["b"]),
        ("where=size=10|100&sort=-ratio", &["b", "a"]),
        ("where=size=", &["c"]),
        ("where=ratio<=0.5,is_on=true,due>2030-01-01,status=True,name_2~IT", &["a"]),
    ] {
        assert_eq!(each(&list(query).await, "name"), names, "{query}");
    }
    let cursor = list("sort=ratio&limit=1").await["next_cursor"].clone();
    assert_eq!(each(&list(&format!("sort=ratio&cursor={}", cursor.as_str().unwrap())).await, "name"), ["b", "c"]);
    assert_eq!(list("facets=status").await["facets"], json!({"status": {"": 2, "True": 1}}));
    assert_eq!(server.get("/v1/resources/widgets?where=size>many").await.status(), 400);
    assert_eq!(server.json("/v1/status").await["problems"][0]["problem"], "size: not an integer");
    let kind = &server.json("/v1/kinds?kind=widget").await["items"][0];
    assert!(kind["notes"][0].as_str().unwrap().contains("deep is left out"), "{kind}");
    drop(server);

    let table = widgets.kubetables.ok(&["get", "widgets", "--where", "size=100"]).await;
    assert!(table.contains("RATIO") && table.contains("100"), "{table}");
    let history = format!("SELECT size FROM {}_history WHERE name = 'b' ORDER BY seq", widgets.view);
    assert_eq!(widgets.column(&history).await, [9, 100]);
    let typed = format!("SELECT name FROM {} WHERE is_on AND ratio < 1 AND due > '2030-01-02'", widgets.view);
    assert_eq!(widgets.column(&typed).await, ["a"]);
    widgets.kubetables.ok(&["verify"]).await;
    widgets.assert_rebuild_changes_nothing(GENERIC_TABLES).await;
}

async fn a_changed_crd_is_backfilled_while_sync_runs(database: Database) {
    let widgets = Widgets::new(&database).await;
    widgets.define().await;
    widgets.plane.define_kind(&widgets.group, "Gadget", "gadgets").await;
    let gadget = json!({"apiVersion": format!("{}/v1", widgets.group), "kind": "Gadget", "metadata": {"name": "g"}});
    widgets.plane.create(&widgets.path().replace("widgets", "gadgets"), gadget).await;
    widgets.create("a", json!({"size": 0})).await;
    let mut server = widgets.kubetables.listen(&["run", "--kinds", &format!("*.{}", widgets.group)]).await;

    widgets.set_versions(&[version("v1", &COLUMNS[..1])]).await;
    let mut size = 0;
    let mut grow = async || {
        size += 1;
        widgets.plane.patch(&format!("{}/a", widgets.path()), json!({"spec": {"size": size}})).await;
        size
    };
    eventually("the column is there", async || {
        grow().await;
        server.get("/v1/resources/widgets?sort=size").await.status().is_success()
    })
    .await;
    let next = grow().await + 1;
    let mut watch = server.get(&format!("/v1/watch?kind=widgets&fields=size&where=size={next}")).await;
    assert!(watch.status().is_success(), "{}", watch.text().await.unwrap());
    grow().await;
    let mut events = String::new();
    while !events.contains(&format!("\"size\":{next}")) {
        let chunk = tokio::time::timeout(crate::support::DEADLINE, watch.chunk()).await;
        events += &String::from_utf8_lossy(&chunk.unwrap().unwrap().unwrap());
    }
    drop(watch);
    server.process.terminate().await;

    let sizes = widgets.column(&format!("SELECT size FROM {}_history ORDER BY seq", widgets.view)).await;
    // The API server ends the watches of a changed kind, and its new cache may start after the worker's position.
    let has_gap = !widgets.column("SELECT reason FROM sync_gaps").await.is_empty();
    let seen = (0..=next).filter(|size| !has_gap || [0, next].contains(size) || sizes.contains(&json!(size)));
    assert_eq!(sizes, seen.collect::<Vec<_>>());
    assert_eq!(widgets.column("SELECT name FROM custom_resources ORDER BY name").await, ["a", "g"]);
    widgets.assert_rebuild_changes_nothing(GENERIC_TABLES).await;
}

async fn configured_columns_of_pods_are_backfilled(database: Database) {
    let widgets = Widgets::new(&database).await;
    let Widgets { plane, kubetables, namespace, .. } = &widgets;
    let env = json!([{"name": "DB_PASSWORD", "value": "hunter2"}]);
    let spec = json!({"containers": [{"name": "a", "image": "one", "env": env}, {"name": "b", "image": "two"}]});
    let owner = |kind, name, uid: &Value| json!([{"apiVersion": "apps/v1", "kind": kind, "name": name, "uid": uid}]);
    let labels = json!({"example.com/rank": "7"});
    let replicaset = json!({
        "metadata": {"name": "web-1", "ownerReferences": owner("Deployment", "web", &json!("d"))},
        "spec": {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": spec}},
    });
    let replicaset = plane.create(&format!("/apis/apps/v1/namespaces/{namespace}/replicasets"), replicaset).await;
    let metadata = json!({"name": "p", "labels": labels, "annotations": {"cache": "1Gi"},
        "ownerReferences": owner("ReplicaSet", "web-1", &replicaset["metadata"]["uid"])});
    let pods = format!("/api/v1/namespaces/{namespace}/pods");
    plane.create(&pods, json!({"metadata": metadata, "spec": spec})).await;
    let sync = ["sync", "--once", "--kinds", "pods,rs,namespaces", "-n", namespace];
    kubetables.ok(&sync).await;
    plane.patch(&format!("{pods}/p"), json!({"metadata": {"labels": {"example.com/rank": "8"}}})).await;
    kubetables.ok(&sync).await;
    let tables = ["pods", "pods_past", "containers", "replicasets", "namespaces"];
    let (plain, log) = (widgets.tables(&tables).await, widgets.column("SELECT seq FROM changes").await);

    let config = Config::new(
        r#"columns = [
            {kind = "po", name = "order", type = "int", label = "example.com/rank"},
            {kind = "pods", name = "cache_bytes", type = "bytes", annotation = "cache"},
            {kind = "pods", name = "all_images", type = "list", path = ".spec.containers[*].image"},
            {kind = "pods", name = "first_env", type = "text", path = ".spec.containers[0].env[0].value"},
        ]"#,
    );
    kubetables.ok(&[&sync[..], &["--config", config.path()]].concat()).await;
    assert_eq!(widgets.column("SELECT seq FROM changes").await, log);
    assert_eq!(widgets.column(r#"SELECT "order" FROM pods_extended_history ORDER BY seq"#).await, [7, 8]);
    let fields = "workload_name,first_env";
    let conditions = "order>7,cache_bytes=1Gi,all_images=two";
    let row = kubetables.ok(&["get", "pods", "--where", conditions, "--fields", fields, "-o", "csv"]).await;
    assert!(row.contains("\nweb,") && !row.contains("hunter2"), "{row}");
    widgets.assert_rebuild_changes_nothing(&tables).await;

    kubetables.ok(&sync).await;
    assert_eq!(widgets.tables(&tables).await, plain);
    assert!(kubetables.fails(&["get", "pods", "--sort", "order"]).await.contains("no column"));
}

async fn clusters_may_define_a_kind_differently(database: Database) {
    let widgets = Widgets::new(&database).await;
    widgets.define().await;
    widgets.create("a", json!({"size": 3, "word": "large"})).await;
    for (context, ty, path) in [("one=test", "integer", ".spec.size"), ("two=test", "string", ".spec.word")] {
        widgets.set_versions(&[version("v1", &[["Size", ty, path]])]).await;
        widgets.sync(&["--context", context]).await;
    }
    let expected = json!([{"size": 3, "size_text": null}, {"size": null, "size_text": "large"}]);
    let rows = widgets.kubetables.sql(&format!("SELECT size, size_text FROM {} ORDER BY cluster", widgets.view)).await;
    assert_eq!(json!(rows), expected);
    widgets.assert_rebuild_changes_nothing(GENERIC_TABLES).await;
    let server = widgets.kubetables.listen(&["serve"]).await;
    let list = server.json("/v1/resources/widgets?where=size!=4&sort=size&facets=size&fields=size,size_text").await;
    assert_eq!(list["items"], expected);
}

async fn watches_filter_by_printer_and_configured_columns(database: Database) {
    let widgets = Widgets::new(&database).await;
    let Widgets { plane, kubetables, namespace, resource, .. } = &widgets;
    widgets.define().await;
    widgets.set_versions(&[version("v1", &COLUMNS[..2])]).await;
    let config = Config::new(r#"columns = [{kind = "*", name = "rank", type = "int", label = "rank"}]"#);
    let sync = ["--extra-kinds", "configmaps", "-n", namespace, "--config", config.path()];
    widgets.sync(&sync).await;
    let server = kubetables.listen(&["serve"]).await;
    let list = server.json("/v1/resources/widgets").await;

    let maps = format!("/api/v1/namespaces/{namespace}/configmaps");
    widgets.create("a", json!({"size": 10, "ratio": 0.5})).await;
    plane.create(&maps, json!({"metadata": {"name": "a"}})).await;
    for path in [format!("{}/a", widgets.path()), format!("{maps}/a")] {
        for rank in ["10", "11", "8", "9"] {
            plane.patch(&path, json!({"metadata": {"labels": {"rank": rank}}})).await;
        }
        plane.delete(&path).await;
    }
    widgets.sync(&sync).await;

    for query in [format!("kind={resource}&where=size>9,ratio<1"), "kind=configmaps".into()] {
        let path =
            format!("/v1/watch?{query}&where=rank>8&fields=rank&position={}", list["position"].as_str().unwrap());
        let mut events = Events::new(server.get(&path).await.error_for_status().unwrap().bytes_stream());
        for (name, rank) in [("added", 10), ("modified", 11), ("unmatched", 8), ("added", 9), ("deleted", 9)] {
            let event = events.change().await;
            assert_eq!((event.name.as_str(), &event.data["item"]), (name, &json!({"rank": rank})), "{query}");
        }
    }
}

async fn fields_are_masked_by_a_glob_and_a_misspelt_kind_is_named(database: Database) {
    let widgets = Widgets::new(&database).await;
    widgets.define().await;
    widgets.create("a", json!({"pin": "hunter2", "size": 3})).await;
    let config = Config::new(r#"redact.fields = {"*.example.com" = ["spec/pin"], wigdets = ["spec/size"]}"#);
    let sync = ["sync", "--once", "--kinds", &widgets.resource, "--config", config.path()];
    let log = String::from_utf8(widgets.kubetables.run(&sync).await.stderr).unwrap();
    assert!(log.contains("redact.fields names wigdets") && !log.contains("names *"), "{log}");
    let stored = widgets.kubetables.ok(&["get", "widgets", "a", "-o", "json"]).await;
    assert_eq!(stored.parse::<Value>().unwrap()["spec"], json!({"pin": "REDACTED", "size": 3}));
}
