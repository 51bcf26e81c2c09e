//! Faults that users of similar tools have met, and that no other test brings about. docs/guarantees.md has them all.

use std::time::Duration;

use http::Method;
use kubetables::model::time;
use kubetables::store::SqlLimits;
use serde_json::{Value, json};
use sqlx::ConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;

use super::{CHANGES, ONCE, version};
use crate::http_api::client::{Api, column, encode};
use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Build, Feeder, object, pod};
use crate::support::process::Process;
use crate::support::shells::stock_query;
use crate::support::tables::Tables;
use crate::support::tenant::{Tenant, pod_requesting};

on_both_databases!(
    unusual_values_reach_their_columns,
    lists_filter_sort_and_page_by_what_they_show,
    a_recreated_object_keeps_nothing_of_the_old_one,
    a_watched_object_is_the_same_in_a_relist,
    a_silent_link_is_noticed_and_no_answer_passes_for_fresh,
    a_deleted_crd_leaves_a_gap_and_no_watcher,
    an_abandoned_query_lets_go_of_its_snapshot,
    the_time_between_imports_is_a_gap,
);

async fn unusual_values_reach_their_columns(database: Database) {
    let limited = |name, limits| json!([{"name": name, "image": "a", "resources": {"limits": limits}}]);
    let bytes = json!({"containers": limited("app", json!({"cpu": "1", "memory": "2415919104"}))});
    let half = json!({"initContainers": limited("init", json!({"cpu": "500m"})), "containers": [{"name": "app"}]});
    let mut feeder = Feeder::new(&database, "east").await;
    feeder.put(1, object("v1", "Node", "", "bare")).put(1, pod("a", "bytes").with(json!({"spec": bytes})));
    feeder.put(1, pod("a", "half").with(json!({"spec": half}))).commit().await;

    let tables = Tables::of(&database).await;
    assert_eq!(tables.lines("SELECT name, pod_cidr FROM nodes").await, ["bare null"]);
    let limits = "SELECT name, cpu_limit_millis, memory_limit_bytes FROM pods ORDER BY name";
    assert_eq!(tables.lines(limits).await, ["bytes 1000 2415919104", "half 500 null"]);
    assert_eq!(tables.lines("SELECT name FROM pods WHERE unbounded").await, ["half"]);
}

async fn lists_filter_sort_and_page_by_what_they_show(database: Database) {
    let restarted = |name, count: u32, state: Value| {
        let container = json!({"name": "app", "ready": false, "restartCount": count, "state": state});
        pod("a", name).with(json!({"status": {"containerStatuses": [container]}}))
    };
    let mut feeder = Feeder::new(&database, "east").await;
    feeder.put(1, restarted("prod", 100, json!({"waiting": {"reason": "CrashLoopBackOff"}})).labelled("env", "prod"));
    feeder.put(1, restarted("dev", 9, json!({"running": {}})).labelled("env", "dev"));
    feeder.put(1, restarted("unlabelled", 10, json!({"running": {}})));
    feeder.list(1, "configmaps", (0..30).map(|number| object("v1", "ConfigMap", "a", &format!("{number:02}"))));
    feeder.commit().await;

    let api = Api::new(feeder.store());
    for (parameter, value, expected) in [
        ("where", "status=CrashLoopBackOff", &["prod"][..]),
        ("where", "status=Running", &["dev", "unlabelled"]),
        ("where", "phase=Running", &["dev", "unlabelled", "prod"]),
        ("labelSelector", "env!=prod", &["dev", "unlabelled"]),
        ("labelSelector", "env notin (prod)", &["dev", "unlabelled"]),
    ] {
        let found = api.walk(&format!("/v1/resources/pods?sort=restarts&{parameter}={}", encode(value)), || 10).await;
        assert_eq!(column(&found, "name"), expected, "{value}");
    }
    let by_status = api.walk("/v1/resources/pods?sort=status", || 10).await;
    assert_eq!(column(&by_status, "status"), ["CrashLoopBackOff", "Running", "Running"]);

    // All were made in the same second.
    let maps = api.walk("/v1/resources/configmaps?sort=created_at", || 10).await;
    let mut names = column(&maps, "name");
    names.sort_unstable();
    assert_eq!(names, (0..30).map(|number| format!("{number:02}")).collect::<Vec<_>>());
}

async fn a_recreated_object_keeps_nothing_of_the_old_one(database: Database) {
    let containers = json!([{"name": "one", "image": "old"}, {"name": "two", "image": "old"}]);
    let old = pod("a", "x").labelled("old", "yes").with(json!({"spec": {"containers": containers}}));
    let new = pod("a", "x").with(json!({"metadata": {"uid": "new", "creationTimestamp": "2026-02-02T00:00:00Z"}}));
    let mut feeder = Feeder::new(&database, "east").await;
    feeder.list(1, "pods", [old]).commit().await;
    feeder.list(2, "pods", [new]).commit().await;

    let tables = Tables::of(&database).await;
    assert_eq!(tables.lines(CHANGES).await, ["added x", "deleted x", "added x"]);
    assert_eq!(tables.lines("SELECT uid, created_at FROM pods").await, ["new 2026-02-02T00:00:00Z"]);
    assert_eq!(tables.lines("SELECT name, image FROM containers").await, ["app app:1"]);
    assert_eq!(tables.lines("SELECT key FROM labels").await, [""; 0]);
}

async fn a_watched_object_is_the_same_in_a_relist(database: Database) {
    let tenant = Tenant::new().await;
    let (kubetables, sync) = (tenant.kubetables(&database), tenant.narrow(ONCE, "deployments"));
    let template = pod_requesting("1", "1").labelled("app", "cart");
    let spec = json!({"selector": {"matchLabels": {"app": "cart"}}, "template": template});
    tenant.create("deployments", "cart", json!({"spec": spec})).await;
    kubetables.ok(&sync).await;
    tenant.plane.patch(&tenant.path("deployments/cart"), json!({"spec": {"replicas": 2}})).await;
    kubetables.ok(&sync).await;

    let tables = Tables::of(&database).await;
    tables.execute("UPDATE kt_streams SET position = NULL").await;
    kubetables.ok(&sync).await;
    assert_eq!(tables.lines("SELECT reason FROM sync_gaps").await, ["relisted"]);
    assert_eq!(tables.lines(CHANGES).await, ["added cart", "modified cart"]);
}

#[tokio::test]
async fn a_quiet_stream_of_events_outlives_compaction() {
    let tenant = Tenant::on(ControlPlane::start().await).await;
    let databases = [Database::sqlite().await, Database::postgres().await];
    let event = json!({"involvedObject": {"kind": "Pod", "namespace": tenant.namespace, "name": "a"}});
    tenant.create("events", "early", event.clone()).await;
    for database in &databases {
        tenant.kubetables(database).ok(&tenant.narrow(ONCE, "events")).await;
    }
    tenant.add_map("a").await;
    tenant.change_map("a", 1).await;
    tenant.plane.compact(version(&tenant.change_map("a", 2).await)).await;

    let mut workers = Vec::new();
    for database in &databases {
        workers.push(tenant.kubetables(database).spawn(&tenant.narrow(&["sync"], "events")));
        Tables::of(database).await.wait_for("SELECT reason FROM sync_gaps", &["expired"]).await;
    }
    tenant.create("events", "late", event).await;
    for database in &databases {
        Tables::of(database).await.wait_for(CHANGES, &["added early", "added late"]).await;
    }
}

async fn a_silent_link_is_noticed_and_no_answer_passes_for_fresh(database: Database) {
    let tenant = Tenant::new().await;
    let (proxy, kubeconfig) = tenant.plane.behind_proxy("admin").await;
    let kubetables = tenant.kubetables(&database).with_kubeconfig(kubeconfig);
    // An audit that is near shortens the watch, and with it the wait for its deadline.
    let server = kubetables.listen(&tenant.narrow(&["run", "--audit-every", "1s"], "configmaps")).await;
    let path = format!("/v1/resources/configmaps?namespace={}", tenant.namespace);
    let wait_for = async |total: u32, is_current: bool| {
        eventually(&format!("the answer has {total} and `current` is {is_current}"), async || {
            Some(server.json(&path).await)
                .filter(|list| list["total"] == total && list["freshness"]["current"] == is_current)
        })
        .await
    };
    wait_for(0, true).await;
    proxy.stall();
    tenant.add_map("a").await;
    let stale = wait_for(0, false).await;
    assert!(stale["freshness"]["behind"][0]["error"].as_str().unwrap().contains("was silent for"), "{stale}");
    proxy.resume();
    wait_for(1, true).await;
}

async fn a_deleted_crd_leaves_a_gap_and_no_watcher(database: Database) {
    let tenant = Tenant::new().await;
    let (plane, group) = (&tenant.plane, format!("{}.gone.test", tenant.namespace));
    let _worker = tenant.kubetables(&database).spawn(&tenant.narrow(&["sync"], &format!("*.{group}")));
    let (tables, states) = (Tables::of(&database).await, "SELECT state FROM sync_status");
    let watches = async || {
        let metrics = plane.request(Method::GET, "/metrics", None).await.unwrap();
        let is_own = |line: &&str| line.starts_with("apiserver_longrunning_requests{") && line.contains(&group);
        metrics.lines().filter(is_own).map(|line| line.rsplit(' ').next().unwrap().parse::<u32>().unwrap()).sum::<u32>()
    };
    for round in 1..=3 {
        plane.define_kind(&group, "Widget", "widgets").await;
        tables.wait_for(states, &["live"]).await;
        if round == 3 {
            eventually("there is one watch", async || watches().await == 1).await;
        }
        let widget = json!({"apiVersion": format!("{group}/v1"), "kind": "Widget", "metadata": {"name": "last"}});
        plane.create(&format!("/apis/{group}/v1/namespaces/{}/widgets", tenant.namespace), widget).await;
        let created = time::now();
        plane.delete(&format!("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.{group}")).await;
        tables.wait_for(states, &[]).await;
        let gaps = tables.rows("SELECT to_at FROM kt_gaps WHERE reason = 'retired' ORDER BY id").await;
        assert!(gaps.len() == round && gaps[round - 1][0].as_i64() >= Some(created), "{gaps:?}");
        assert_eq!(tables.lines("SELECT name FROM objects").await, [""; 0]);
    }
}

async fn an_abandoned_query_lets_go_of_its_snapshot(database: Database) {
    let mut feeder = Feeder::new(&database, "east").await;
    feeder.put(1, pod("a", "first")).commit().await;
    let endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n, kt_clusters) SELECT count(*) FROM n";
    let limits = SqlLimits { rows: 1, mebibytes: 1, duration: Duration::from_secs(1) };
    let outcome = tokio::time::timeout(limits.duration / 2, feeder.store().sql(endless, limits)).await;
    assert!(!matches!(outcome, Ok(Ok(_))));

    feeder.put(2, pod("a", "second")).commit().await;
    if database.is_postgres() {
        let holders = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() \
                       AND backend_xmin IS NOT NULL AND pid <> pg_backend_pid()";
        return eventually("no snapshot is held", async || stock_query(database.url(), holders).unwrap().is_empty())
            .await;
    }
    let mut connection = SqliteConnectOptions::new().filename(database.url()).connect().await.unwrap();
    eventually("the WAL can be emptied", async || {
        let checkpoint = sqlx::query_as::<_, (i64, i64, i64)>("PRAGMA wal_checkpoint(TRUNCATE)");
        checkpoint.fetch_one(&mut connection).await.is_ok_and(|outcome| outcome == (0, 0, 0))
    })
    .await;
}

async fn the_time_between_imports_is_a_gap(database: Database) {
    let kubetables = Kubetables::new(&database);
    let import = ["import", "tests/fixtures/objects/pods.json", "--cluster", "prod"];
    kubetables.ok(&import).await;
    let (tables, between) = (Tables::of(&database).await, time::format_millis(time::now()));
    assert_eq!(tables.lines("SELECT reason FROM sync_gaps").await, [""; 0]);
    kubetables.ok(&import).await;
    assert_eq!(tables.lines("SELECT resource, reason FROM sync_gaps").await, ["pods between_imports"]);
    let answer = kubetables.run(&["get", "pods", "--at", &between]).await;
    assert!(String::from_utf8_lossy(&answer.stderr).contains("pods: not watched from"), "{answer:?}");
}

#[tokio::test]
#[ignore = "mounts a tmpfs, which needs user namespaces"]
async fn a_full_volume_pauses_ingest_and_leaves_reads_and_pruning() {
    let (tenant, database) = (Tenant::new().await, Database::sqlite().await);
    let folder = std::path::Path::new(database.url()).parent().unwrap();
    let volume = Process::start("unshare", |command| {
        let mount = r#"mount -t tmpfs -o size=32m tmpfs "$0" && echo mounted && exec sleep 3600"#;
        command.args(["--map-root-user", "--mount", "sh", "-c", mount]).arg(folder);
    });
    eventually("the volume is mounted", async || volume.stdout().contains("mounted")).await;
    let enter = ["nsenter", "--user", "--mount", "--preserve-credentials", "--target", &volume.id().to_string()];
    let kubetables = tenant.kubetables(&database).under(&enter);
    tenant.add_map("large").await;
    let mut worker = kubetables.spawn(&tenant.narrow(&["sync"], "configmaps"));
    eventually("the worker pauses", async || {
        tenant
            .change_map("large", std::iter::repeat_with(fastrand::alphanumeric).take(500 << 10).collect::<String>())
            .await;
        worker.stderr().contains("nearly full")
    })
    .await;
    assert!(kubetables.ok(&["get", "configmaps"]).await.contains("large"));
    assert!(worker.terminate().await.success(), "{}", worker.stderr());

    tenant.add_map("later").await;
    let _worker = kubetables.spawn(&tenant.narrow(&["sync", "--retention-age", "1ms"], "configmaps"));
    eventually("ingest has resumed", async || kubetables.ok(&["get", "configmaps"]).await.contains("later")).await;
}
