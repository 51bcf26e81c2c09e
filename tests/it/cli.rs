//! The binary as a new user meets it: its mistakes explained, its server closed, and its first answers right.

use std::path::Path;

use http::{Method, StatusCode};
use kubetables::model::time;
use serde_json::json;
use tempfile::TempDir;

use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::control_plane::write_kubeconfig;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Build, Feeder, object, pod};
use crate::support::process::free_port;
use crate::support::tables::Tables;
use crate::support::tenant::{Tenant, pod_requesting};

on_both_databases!(
    only_a_sync_creates_a_store,
    a_mistaken_query_names_its_cause_and_the_way_out,
    a_table_shows_what_was_asked_in_readable_units,
    an_unreachable_cluster_fails_once_and_is_never_ready,
    run_serves_usage_behind_the_token,
    a_stored_token_is_hashed_and_can_be_replaced,
);

async fn assert_explains(kubetables: &Kubetables, command: &[&str], parts: &[&str]) {
    let message = kubetables.fails(command).await;
    for part in parts {
        assert!(message.contains(part), "{command:?} does not say {part:?}: {message}");
    }
}

/// Runs commands against a loopback port on which nothing listens.
fn with_no_server(database: &Database, folder: &TempDir) -> Kubetables {
    let cluster = json!({"server": format!("http://127.0.0.1:{}", free_port())});
    Kubetables::new(database).with_kubeconfig(write_kubeconfig(folder.path(), cluster, "admin"))
}

async fn only_a_sync_creates_a_store(database: Database) {
    let kubetables = Kubetables::new(&database);
    for command in ["get pods", "usage", "sql SELECT(1)", "status", "verify", "rebuild", "serve --listen 127.0.0.1:0"] {
        let command: Vec<&str> = command.split(' ').collect();
        assert_explains(&kubetables, &command, &["there is no store at", "sync --once"]).await;
    }
    assert_explains(&kubetables, &["sync"], &["no kubeconfig at /nonexistent/kubeconfig", "--kubeconfig"]).await;
    let folder = TempDir::new().unwrap();
    let kubetables = with_no_server(&database, &folder);
    assert_explains(&kubetables, &["sync", "--context", "prod"], &["unknown context", "one of: test"]).await;
    assert_explains(&kubetables, &["sync", "--config", "/nonexistent.toml"], &["/nonexistent.toml"]).await;
    assert_explains(&kubetables, &["status"], &["there is no store at"]).await;
    if !database.is_postgres() {
        assert_eq!(Path::new(database.url()).parent().unwrap().read_dir().unwrap().count(), 0);
    }
}

#[tokio::test]
async fn a_wrong_database_is_named_without_its_password() {
    let (database, folder) = (Database::postgres().await, TempDir::new().unwrap());
    let notes = folder.path().join("notes.txt");
    std::fs::write(&notes, "not a database, and long enough to have been one").unwrap();
    let server = database.url().rsplit_once('@').unwrap().1;
    for (db, cause) in [
        (format!("postgres://postgres:hunter2@{server}"), "password authentication failed"),
        (format!("postgres://postgres:hunter2@127.0.0.1:{}/a", free_port()), "refused"),
        (format!("{}x", database.url()), "does not exist"),
        ("mysql://root:hunter2@127.0.0.1/a".into(), "this mysql URL"),
        (folder.path().join("absent/a.db").display().to_string(), "No such file or directory"),
        (notes.display().to_string(), "is not a store"),
    ] {
        let message = with_no_server(&database, &folder).with_db(&db).fails(&["sync", "--once"]).await;
        assert!(message.contains(cause) && message.contains("--db") && !message.contains("hunter2"), "{message}");
    }
}

async fn a_mistaken_query_names_its_cause_and_the_way_out(database: Database) {
    let mut feeder = Feeder::new(&database, "prod").await;
    feeder.put(time::now(), pod("shop", "a")).put(time::now(), pod("shop", "b")).commit().await;
    let kubetables = Kubetables::new(&database);
    for (command, parts) in [
        (&["get", "pdos"][..], &["pdos", "pods"][..]),
        (&["get", "pods", "--where", "restart>5"], &["restart", "restarts"]),
        (&["get", "pods", "--where", "restarts>many"], &["many", "restarts"]),
        (&["get", "pods", "--sort", "size"], &["size", "created_at"]),
        (&["get", "pods", "--cluster", "test"], &["test", "prod"]),
        (&["get", "pods", "-l", "app in cart"], &["labelSelector"]),
        (&["get", "pod/c"], &[r#"none of the pods is named "c""#]),
        (&["get", "pods", "c"], &[r#"none of the pods is named "c""#]),
        (&["history", "pod/c"], &[r#"none of the pods is named "c""#]),
        (&["history", "pods"], &["a name or --deleted"]),
        (&["report", "chargeback", "--core-rate", "1"], &["core_rate=VALUE"]),
        (&["sql", "SELECT size FROM pods"], &["size"]),
    ] {
        assert_explains(&kubetables, command, parts).await;
    }

    let server = kubetables.listen(&["serve"]).await;
    let cursor = server.json("/v1/resources/pods?limit=1").await["next_cursor"].take();
    for query in ["cursor=nonsense".into(), format!("sort=name&cursor={}", cursor.as_str().unwrap())] {
        let answer = server.get(&format!("/v1/resources/pods?{query}")).await;
        assert_eq!(answer.status(), StatusCode::BAD_REQUEST);
        assert_eq!(answer.headers()["content-type"], "application/problem+json");
        assert!(answer.text().await.unwrap().contains("cursor"));
    }
}

async fn a_table_shows_what_was_asked_in_readable_units(database: Database) {
    let (mut feeder, then) = (Feeder::new(&database, "prod").await, time::now() - time::HOUR);
    let container = json!({"name": "app", "image": "nginx:1", "resources": {"requests": {"memory": "1536Mi"}}});
    let web = pod("shop", "web").with(json!({"spec": {"containers": [container]}}));
    let quota = object("v1", "ResourceQuota", "shop", "q").with(json!({"spec": {"hard": {"requests.memory": "2Gi"}}}));
    feeder.list(then, "pods", [web, pod("blog", "a")]).list(then, "resourcequotas", [quota]).catch_up().await;
    let kubetables = Kubetables::new(&database);
    let table = async |command: &str| {
        let text = kubetables.ok(&command.split(' ').collect::<Vec<_>>()).await;
        text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(
        table("report quota_headroom").await,
        ["CLUSTER NAMESPACE RESOURCE QUOTA HARD USED LEFT PERCENT", "prod shop requests.memory q 2Gi 1.5Gi 512Mi 75"]
    );
    assert!(table("report quota_headroom -o csv").await[1].contains(",2147483648,"));
    let pods = table("get pods --where images~NGINX --sort -memory_request_bytes").await;
    assert!(pods.len() == 2 && pods[0].ends_with(" MEMORY_REQUEST") && pods[1].ends_with(" 1.5Gi"), "{pods:?}");
    let none = kubetables.run(&["report", "images", "image=redis"]).await;
    assert!(none.stdout.is_empty() && none.stderr.ends_with(b"No rows found.\n"), "{none:?}");
}

async fn an_unreachable_cluster_fails_once_and_is_never_ready(database: Database) {
    let folder = TempDir::new().unwrap();
    let kubetables = with_no_server(&database, &folder);
    for namespaces in ["shop,", "Shop", "shop cart"] {
        assert_explains(&kubetables, &["sync", "--once", "-n", namespaces], &["is not a namespace's name"]).await;
    }
    assert_explains(&kubetables, &["sync", "--once"], &["cluster test", "refused", "kubectl"]).await;
    assert_eq!(Tables::of(&database).await.lines("SELECT DISTINCT state FROM sync_status").await, ["failed"]);

    let address = format!("127.0.0.1:{}", free_port());
    let mut worker = kubetables.spawn(&["run", "--listen", &address]);
    eventually("it has failed", async || worker.stderr().contains("trying again")).await;
    let http = reqwest::Client::builder().no_proxy().build().unwrap();
    for (path, status) in [("healthz", StatusCode::OK), ("readyz", StatusCode::SERVICE_UNAVAILABLE)] {
        assert_eq!(http.get(format!("http://{address}/{path}")).send().await.unwrap().status(), status);
    }
    assert_explains(&kubetables, &["serve", "--listen", &address], &["cannot listen on", "--listen"]).await;
    assert!(worker.terminate().await.success());
}

async fn run_serves_usage_behind_the_token(database: Database) {
    let tenant = Tenant::new().await;
    for (name, phase) in [("a", "Running"), ("b", "Pending"), ("c", "Succeeded")] {
        tenant.create("pods", name, pod_requesting("250m", "1Gi")).await;
        tenant.plane.patch_status(&tenant.path(&format!("pods/{name}")), json!({"phase": phase})).await;
    }
    tenant.create("services", "cart", json!({"spec": {"clusterIP": "None"}})).await;
    let run = tenant.narrow(&["run"], "namespaces,pods,services,jobs");
    let mut server = tenant.kubetables(&database).listen(&run).await;

    let usage = server.json("/v1/usage").await["items"][0].take();
    let in_row = server.json("/v1/resources/namespaces").await["items"][0]["usage"].take();
    let expected = json!({
        "pods": 3, "running_pods": 1, "services": 1, "jobs": 0, "deployments": null,
        "cpu_request_millis": 500, "memory_request_bytes": 2_u64 << 30,
    });
    for (name, figure) in expected.as_object().unwrap() {
        assert_eq!((usage.get(name), in_row.get(name)), (Some(figure), Some(figure)), "{name}");
    }
    let pods = server.json(&format!("/v1/resources/pods?namespace={}", tenant.namespace)).await;
    assert_eq!((&pods["total"], &pods["freshness"]["current"]), (&json!(3), &json!(true)));

    for path in ["/v1/resources/pods", "/v1/resources/pods/a", "/v1/usage", "/v1/status", "/v1/kinds"] {
        let anonymous = || server.anonymous(Method::GET, path);
        for request in [anonymous(), anonymous().bearer_auth("wrong"), anonymous().bearer_auth("")] {
            assert_eq!(request.send().await.unwrap().status(), StatusCode::UNAUTHORIZED, "{path}");
        }
    }
    assert!(server.process.terminate().await.success(), "{}", server.process.stderr());
}

async fn a_stored_token_is_hashed_and_can_be_replaced(database: Database) {
    Feeder::new(&database, "prod").await.put(time::now(), pod("shop", "a")).commit().await;
    let kubetables = Kubetables::new(&database).with_env("KUBETABLES_TOKEN", "");
    let server = kubetables.listen(&["serve"]).await;
    let admits = async |token: &str| {
        server.anonymous(Method::GET, "/v1/usage").bearer_auth(token.trim()).send().await.unwrap().status().is_success()
    };
    assert!(!admits("").await);
    assert!(server.process.stderr().contains("there is no admin token yet"));

    let first = kubetables.ok(&["token", "reset"]).await;
    eventually("the token is admitted", async || admits(&first).await).await;
    assert!(!Tables::of(&database).await.lines("SELECT * FROM kt_tokens").await.concat().contains(first.trim()));
    let second = kubetables.ok(&["token", "reset"]).await;
    eventually("the token is replaced", async || admits(&second).await && !admits(&first).await).await;
}
