//! What helm does shows in the views and the routes.

use kubetables::model::time;
use serde_json::{Value, json};

use super::{CHART, KINDS, assert_nothing_leaked, each, helm, try_helm};
use crate::on_both_databases;
use crate::secrets::MARK;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

on_both_databases!(releases_are_listed_and_described, without_secrets_releases_are_partial);

/// Objects that no release holds: some in front of the release `shop`, and some that only look as if they were.
async fn add_neighbours(tenant: &Tenant) {
    let object = |api_version: &str, kind: &str, name: &str, spec: Value| {
        let metadata = json!({"name": name, "namespace": tenant.namespace, "labels": {"app": "shop"}});
        json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec})
    };
    let service = |name, selector| object("v1", "Service", name, json!({"clusterIP": "None", "selector": selector}));
    let ingress = |name, spec| object("networking.k8s.io/v1", "Ingress", name, spec);
    let backend = |name| json!({"service": {"name": name, "port": {"number": 80}}});
    let path = |name| json!({"path": "/", "pathType": "Prefix", "backend": backend(name)});
    let items = [
        service("database", json!({"part": "statefulset", "app": "shop"})),
        service("narrower", json!({"app": "shop", "track": "canary"})),
        service("selectless", json!({})),
        ingress(
            "by-rule",
            json!({"rules": [{"host": "a.test"}, {"http": {"paths": [path("shop"), path("database")]}}]}),
        ),
        ingress("by-default", json!({"defaultBackend": backend("database")})),
        ingress("elsewhere", json!({"defaultBackend": backend("narrower")})),
    ];
    tenant.plane.apply(json!({"apiVersion": "v1", "kind": "List", "items": items})).await;
}

async fn releases_are_listed_and_described(database: Database) {
    let (tenant, password) = (Tenant::new().await, format!("--set=password={MARK}"));
    add_neighbours(&tenant).await;
    helm(&tenant, "secret", &["install", "shop", CHART, &password]).await;
    let kubetables = tenant.kubetables(&database);
    let mut server = kubetables.listen(&tenant.narrow(&["run"], KINDS)).await;
    let earlier = time::format_millis(time::now());
    helm(&tenant, "configmap", &["install", "old", CHART, &password]).await;
    // The API server quotes the port, and Helm stores that message in the revision.
    let bad_port = format!("--set=port={MARK}");
    let (succeeded, printed) = try_helm(&tenant, "secret", &["upgrade", "shop", CHART, &password, &bad_port]).await;
    assert!(!succeeded && printed.contains(MARK), "{printed}");
    let tables = Tables::of(&database).await;
    let latest = "SELECT name || ' ' || revision || ' ' || status || ' ' || chart || ' ' || chart_version || ' ' || driver \
                  FROM applications ORDER BY name";
    let expected = ["old 1 deployed cart 0.1.0 configmap", "shop 2 failed cart 0.1.0 secret"];
    tables.wait_for(latest, &expected).await;

    let names = async |query: &str| each(&server.json(&format!("/v1/applications?{query}")).await["items"], "name");
    assert_eq!(names("sort=-revision").await, "shop old");
    assert_eq!(names("sort=name&limit=1&page=2").await, "shop");
    assert_eq!(names("where=status=deployed,chart_keywords=web,partial=false").await, "old");
    assert_eq!(names("search=SHO").await, "shop");
    assert_eq!(names(&format!("at={earlier}&where=revision=1")).await, "shop");

    let shop = server.json("/v1/applications/shop").await;
    assert_eq!(shop["application"]["app_version"], "7.2");
    assert_eq!(shop["application"]["chart_maintainers"], json!(["platform"]));
    assert_eq!(each(&shop["revisions"], "status"), "failed deployed");
    assert_eq!(each(&shop["objects"], "kind"), "DaemonSet Deployment Secret Service StatefulSet");
    let parts =
        ["deployments", "statefulsets", "daemonsets", "services", "ingresses"].map(|key| each(&shop[key], "name"));
    assert_eq!(parts, ["shop-deployment", "shop-statefulset", "shop-daemonset", "database shop", "by-default by-rule"]);
    assert_eq!(each(&server.json("/v1/applications/shop?revision=1").await["objects"], "revision"), "1 1 1 1 1");
    for absent in ["/v1/applications/shop?revision=3", "/v1/applications/absent"] {
        assert_eq!(server.get(absent).await.status(), 404);
    }

    let sphere =
        format!("/kapis/openpitrix.io/v1/workspaces/w/clusters/test/namespaces/{}/applications", tenant.namespace);
    let page = server.json(&format!("{sphere}?conditions=app_id=cart,version_id=0.1.0,status=active|deleted")).await;
    assert_eq!((each(&page["items"], "cluster/cluster_id"), &page["total_count"]), ("old".into(), &json!(1)));
    let page = server.json(&format!("{sphere}?orderBy=name&reverse=true&paging=limit=1,page=1")).await;
    assert_eq!((each(&page["items"], "cluster/status"), &page["total_count"]), ("failed".into(), &json!(2)));
    let described = server.json(&format!("{sphere}/shop")).await;
    assert_eq!(each(&described["workloads"]["deployments"], "spec/replicas"), "1");
    assert_eq!(each(&described["ingresses"], "metadata/name"), "by-default by-rule");

    eventually("every stream has caught up", async || kubetables.run(&["verify"]).await.status.success()).await;
    helm(&tenant, "configmap", &["uninstall", "old"]).await;
    tables.wait_for(latest, &expected[1..]).await;
    server.process.terminate().await;
    assert_nothing_leaked(&database, &server.process.stderr()).await;
    let before = tables.dump().await;
    kubetables.ok(&["rebuild"]).await;
    tables.assert_equal(&before, "after a rebuild").await;

    // Neither the cluster's own objects nor the store's redacted ones import differently.
    let file = tempfile::NamedTempFile::new().unwrap();
    let raw = tenant.plane.kubectl(&["get", "secrets", "-n", &tenant.namespace, "-o", "json"]).await;
    for (cluster, objects) in [("redacted", kubetables.ok(&["get", "secrets", "-o", "json"]).await), ("raw", raw)] {
        std::fs::write(&file, objects).unwrap();
        kubetables.ok(&["import", file.path().to_str().unwrap(), "--cluster", cluster]).await;
    }
    let copies = "SELECT count(*) FROM application_revisions GROUP BY name, revision, status, chart, updated_at";
    assert_eq!(tables.lines(copies).await, ["3", "3"]);
}

async fn without_secrets_releases_are_partial(database: Database) {
    let tenant = Tenant::new().await;
    helm(&tenant, "secret", &["install", "shop", CHART]).await;
    let readable: Vec<&str> = KINDS.split(',').filter(|kind| *kind != "secrets").collect();
    tenant.plane.grant("alice", &tenant.namespace, &["list", "watch"], &readable).await;
    let alice = tenant.kubetables(&database).with_kubeconfig(tenant.plane.kubeconfig("alice"));
    alice.ok(&tenant.narrow(&["sync", "--once"], KINDS)).await;
    let shop = alice.listen(&["serve"]).await.json("/v1/applications/shop").await;
    let cells = ["partial", "revision", "status", "chart", "chart_version"].map(|key| shop["application"][key].clone());
    assert_eq!(json!(cells), json!([true, null, "unknown", "cart", "0.1.0"]));
    assert_eq!([each(&shop["deployments"], "name"), each(&shop["services"], "name")], ["shop-deployment", "shop"]);

    let query = "SELECT revision FROM applications";
    tenant.kubetables(&database).ok(&tenant.narrow(&["sync", "--once"], KINDS)).await;
    assert_eq!(alice.sql(query).await, [json!({"revision": 1})]);
    // With Secrets in sight, objects that outlive their release make no application.
    tenant.plane.delete(&tenant.path("secrets/sh.helm.release.v1.shop.v1")).await;
    tenant.kubetables(&database).ok(&tenant.narrow(&["sync", "--once"], KINDS)).await;
    assert_eq!(alice.sql(query).await, [json!(null); 0]);
}
