//! Installing, upgrading, renaming and deleting, from the command line and over HTTP.

use std::collections::HashMap;

use axum::http::{StatusCode, Uri};
use kubetables::applications::{Change, Chart, Package, Request, Settings, Writer};
use kubetables::cluster::{self, Access};
use kubetables::store::{Mode, Store};
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{CHART, KINDS, assert_nothing_leaked, each, helm};
use crate::on_both_databases;
use crate::secrets::MARK;
use crate::support::binary::{Kubetables, Server};
use crate::support::database::Database;
use crate::support::process::tool;
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

on_both_databases!(
    the_command_line_writes_once_and_keeps_a_record,
    a_server_writes_only_as_configured,
    a_token_replaces_the_credentials
);

/// With a home of its own, and these further lines in `[applications]`.
fn configured(tenant: &Tenant, database: &Database, home: &TempDir, settings: &str) -> Kubetables {
    let config = tempfile::NamedTempFile::new_in(home).unwrap().keep().unwrap().1;
    std::fs::write(&config, format!("[applications]\nhelm = {:?}\n{settings}", tool("helm"))).unwrap();
    let kubetables = tenant.kubetables(database).with_env("HOME", home.path().to_str().unwrap());
    // Helm must not take its credentials from here.
    kubetables.with_env("KUBETABLES_CONFIG", config.to_str().unwrap()).with_env("HELM_KUBETOKEN", "wrong")
}

async fn values_in_cluster(tenant: &Tenant, driver: &str, name: &str) -> Value {
    serde_json::from_str(&helm(tenant, driver, &["get", "values", name, "-o", "json"]).await).unwrap()
}

fn summary(receipt: &Value) -> String {
    format!("{} {} {}", receipt["changed"], receipt["revision"], receipt["chart_version"].as_str().unwrap_or("-"))
}

async fn the_command_line_writes_once_and_keeps_a_record(database: Database) {
    let (tenant, home) = (Tenant::new().await, TempDir::new().unwrap());
    let kubetables = configured(&tenant, &database, &home, "");
    let file = |name: &str, text: &str| {
        std::fs::write(home.path().join(name), format!("password: {MARK}\n{text}")).unwrap();
        format!("--values={}", home.path().join(name).display())
    };
    let (one, two, exploding) = (file("1", ""), file("2", "replicas: 2"), file("3", "explode: true"));
    let place = ["-n", &tenant.namespace, "-o", "json"];
    let write = async |args: &[&str]| {
        summary(&serde_json::from_str::<Value>(&kubetables.ok(&[&["app"], args, &place].concat()).await).unwrap()[0])
    };
    let refused = async |kubetables: &Kubetables, args: &[&str], cause: &str| {
        let message = kubetables.fails(&[&["app"], args, &place].concat()).await;
        assert!(message.contains(cause) && !message.contains(MARK), "{message}");
    };
    let sync = async || kubetables.ok(&tenant.narrow(&["sync", "--once"], KINDS)).await;

    assert_eq!(write(&["install", "shop", CHART, &one, "--dry-run"]).await, "true 1 0.1.0");
    refused(&kubetables, &["upgrade", "shop", CHART], "install it first").await;
    assert_eq!(write(&["install", "shop", CHART, &one]).await, "true 1 0.1.0");
    assert_eq!(write(&["install", "shop", CHART, &one]).await, "false 1 0.1.0");
    refused(&kubetables, &["install", "shop", CHART, &two], "upgrade it").await;
    refused(&kubetables, &["upgrade", "shop", CHART, &exploding], "cannot be rendered").await;
    assert_eq!(write(&["rename", "shop", "Shop <b>", "--description", "For carts"]).await, "true 1 0.1.0");
    assert_eq!(write(&["rename", "shop", "Shop <b>"]).await, "false 1 0.1.0");
    assert_eq!(write(&["rename", "shop", "Other", "--dry-run"]).await, "true 1 0.1.0");
    assert_eq!(write(&["upgrade", "shop", CHART, &two]).await, "true 2 0.1.0");
    assert_eq!(write(&["upgrade", "shop", CHART]).await, "false 2 0.1.0");
    assert_eq!(values_in_cluster(&tenant, "secret", "shop").await, json!({"password": MARK, "replicas": 2}));
    assert_eq!(write(&["delete", "shop", "--dry-run"]).await, "true 2 0.1.0");

    sync().await;
    kubetables.ok(&["rebuild"]).await;
    let listed: Value = serde_json::from_str(&kubetables.ok(&["app", "list", "-o", "json"]).await).unwrap();
    assert_eq!(
        ["revision", "display_name", "description"].map(|key| each(&listed, key)),
        ["2", "Shop <b>", "For carts"]
    );
    let described = kubetables.ok(&["app", "describe", "shop"]).await;
    assert!(["superseded", "shop-statefulset", "services:"].iter().all(|text| described.contains(text)), "{described}");

    let bob = kubetables.clone().with_kubeconfig(tenant.plane.kubeconfig("bob"));
    refused(&bob, &["delete", "shop"], "forbidden").await;
    assert_eq!(write(&["delete", "shop"]).await, "true 2 0.1.0");
    assert_eq!(write(&["delete", "shop"]).await, "false null -");
    sync().await;
    let tables = Tables::of(&database).await;
    assert_eq!(tables.lines("SELECT count(*) FROM objects WHERE name LIKE '%shop%'").await, ["0"]);
    let record = "SELECT actor || ' ' || verb || ' ' || outcome FROM actions WHERE NOT dry_run AND verb <> 'rename' \
                  AND coalesce(message, '') <> 'unchanged' ORDER BY acted_at";
    let expected = "admin upgrade failed, admin install succeeded, admin install failed, admin upgrade failed, \
                    admin upgrade succeeded, bob delete failed, admin delete succeeded";
    assert_eq!(tables.lines(record).await.join(", "), expected);

    let hasty = configured(&tenant, &database, &home, "timeout = '2s'");
    let message =
        hasty.fails(&["app", "install", "slow", CHART, &file("4", "hook: true"), "-n", &tenant.namespace]).await;
    assert!(message.contains("in time") || message.contains("within 2s"), "{message}");
    assert_nothing_leaked(&database, &described).await;
}

/// Serves two versions of the chart on loopback.
async fn repository(tenant: &Tenant) -> String {
    let folder = TempDir::new().unwrap();
    let path = folder.path().to_str().unwrap();
    for version in ["0.1.0", "0.2.0"] {
        helm(tenant, "secret", &["package", CHART, "--version", version, "-d", path]).await;
    }
    helm(tenant, "secret", &["repo", "index", path]).await;
    let files = folder.path().read_dir().unwrap().map(Result::unwrap);
    let files: HashMap<String, Vec<u8>> =
        files.map(|file| (format!("/{}", file.file_name().display()), std::fs::read(file.path()).unwrap())).collect();
    let serve = move |uri: Uri| async move { files.get(uri.path()).cloned().ok_or(StatusCode::NOT_FOUND) };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(serve)).into_future());
    url
}

async fn send(server: &Server, method: Method, path: &str, body: Value) -> (u16, String) {
    let answer = server.request(method, path).json(&body).send().await.unwrap();
    let (status, body): (_, Value) = (answer.status(), answer.json().await.unwrap());
    assert!(!body.to_string().contains(MARK), "{body}");
    let problem = body["parameter"].as_str().or(body["detail"].as_str());
    (status.as_u16(), problem.map_or_else(|| summary(&body), String::from))
}

async fn a_server_writes_only_as_configured(database: Database) {
    let (tenant, home) = (Tenant::new().await, TempDir::new().unwrap());
    let settings = format!("writes = true\nrepositories = {{ours = '{}'}}", repository(&tenant).await);
    let mut server = configured(&tenant, &database, &home, &settings).listen(&tenant.narrow(&["run"], KINDS)).await;
    let path = |name: &str| format!("/v1/applications{name}?namespace={}", tenant.namespace);
    let new = json!({"name": "shop", "chart": "ours/cart", "version": "0.1.0", "values": {"password": MARK}});
    let closed = configured(&tenant, &database, &home, "").listen(&["serve"]).await;
    assert_eq!(send(&closed, Method::POST, &path(""), new.clone()).await.0, 403);

    for (key, value, status, cause) in [
        ("chart", json!(CHART), 400, "chart"),
        ("chart", json!("ours/../cart"), 400, "chart"),
        ("chart", json!("ours/--help"), 400, "chart"),
        ("name", json!("--help"), 400, "name"),
        ("version", json!("1 --debug"), 400, "version"),
        ("values", json!(MARK), 400, "values"),
        ("set", json!(MARK), 400, "body"),
        ("version", json!("9.0.0"), 404, "not found"),
        ("values", json!({"password": MARK, "explode": true}), 422, "cannot be rendered"),
    ] {
        let mut body = new.clone();
        body[key] = value;
        let answer = send(&server, Method::POST, &path(""), body).await;
        assert!(answer.0 == status && answer.1.contains(cause), "{key}: {answer:?}");
    }
    let done = |summary: &str| (200, summary.to_owned());
    assert_eq!(send(&server, Method::POST, &(path("") + "&dry_run=true"), new.clone()).await, done("true 1 0.1.0"));
    assert_eq!(send(&server, Method::POST, &path(""), new.clone()).await, done("true 1 0.1.0"));
    assert_eq!(send(&server, Method::POST, &path(""), new).await, done("false 1 0.1.0"));
    assert_eq!(send(&server, Method::PATCH, &path("/shop"), json!({"display_name": "Shop"})).await.0, 200);
    assert_eq!(send(&server, Method::PUT, &path("/shop"), json!({"chart": "ours/cart"})).await, done("true 2 0.2.0"));
    assert_eq!(values_in_cluster(&tenant, "secret", "shop").await, json!({"password": MARK}));
    let tables = Tables::of(&database).await;
    tables
        .wait_for(
            "SELECT display_name || ' ' || chart_version || ' ' || status FROM applications",
            &["Shop 0.2.0 deployed"],
        )
        .await;
    // The command line writes beside the worker, which holds the store.
    let describe = ["app", "rename", "shop", "--description", "Ours", "-n", &tenant.namespace];
    configured(&tenant, &database, &home, "").ok(&describe).await;
    let bad_port = json!({"chart": "ours/cart", "values": {"port": MARK}});
    assert_eq!(send(&server, Method::PUT, &path("/shop"), bad_port).await.0, 422);

    // A release keeps its storage driver, and a config map of someone else's is left alone.
    helm(&tenant, "configmap", &["install", "old", CHART]).await;
    tenant.add_map("kubetables.application.old").await;
    assert_eq!(send(&server, Method::PATCH, &path("/old"), json!({"description": "Old"})).await.0, 409);
    for (name, expected) in [("/old", "true 1 0.1.0"), ("/shop", "true 3 0.2.0")] {
        assert_eq!(send(&server, Method::DELETE, &path(name), json!({})).await, done(expected));
    }
    tables.wait_for("SELECT name FROM objects", &["kubetables.application.old"]).await;
    server.process.terminate().await;
    assert_nothing_leaked(&database, &server.process.stderr()).await;
}

async fn a_token_replaces_the_credentials(database: Database) {
    let tenant = Tenant::new().await;
    // Enough to look for the release, so that it is helm that the cluster refuses.
    tenant.plane.grant("alice", &tenant.namespace, &["list"], &["secrets"]).await;
    tenant.plane.grant("bob", &tenant.namespace, &["*"], &["*"]).await;
    let access = Access { kubeconfig: Some(tenant.plane.kubeconfig("admin")), ..Access::default() };
    let admin = cluster::connect(&access).await.unwrap().remove(0);
    let store = Store::open(&database.url().parse().unwrap(), Mode::Create).await.unwrap();
    let writer = Writer::new(Settings { helm: tool("helm"), ..Settings::default() });
    let install = async |user: &str| {
        let change = Change::Install(Package { chart: Chart::Given(CHART.into()), version: None, values: None });
        let request = Request { namespace: tenant.namespace.clone(), name: "shop".into(), change, dry_run: false };
        writer
            .write(&store.reader(None, None), &admin.with_token(&format!("{user}-token")).unwrap(), user, request)
            .await
    };
    let refusal = install("alice").await.err().unwrap().to_string();
    assert!(refusal.starts_with("helm failed: the cluster forbids"), "{refusal}");
    assert_eq!(summary(&json!(install("bob").await.unwrap())), "true 1 0.1.0");
}
