//! The worker against a real API server: what reaches the log, and what a restart or a relist adds to it.

mod access;
mod rows;

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::json;

use crate::on_both_databases;
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

const ONCE: &[&str] = &["sync", "--once"];
const CHANGES: &str = "SELECT op, name FROM changes ORDER BY seq";
const STATES: &str = "SELECT state FROM sync_status ORDER BY resource";

on_both_databases!(
    every_delivered_change_is_logged_and_sigterm_is_clean,
    a_restart_resumes_without_a_list,
    verify_names_each_kind_of_drift,
);

async fn every_delivered_change_is_logged_and_sigterm_is_clean(database: Database) {
    let tenant = Tenant::new().await;
    let kubetables = tenant.kubetables(&database);
    let mut worker = kubetables.spawn(&tenant.narrow(&["sync"], "configmaps"));
    let tables = Tables::of(&database).await;
    tables.wait_for(STATES, &["live"]).await;
    kubetables.ok(&["status", "--check"]).await;

    // While the worker is paused the changes pile up, so that they reach it as one batch.
    worker.signal("STOP");
    let mut versions = vec![tenant.add_map("a").await];
    for value in 0..40 {
        versions.push(tenant.change_map("a", value % 2).await);
    }
    tenant.delete_map("a").await;
    worker.signal("CONT");
    tables.wait_for("SELECT name FROM changes WHERE op = 'deleted'", &["a"]).await;

    let versions: Vec<_> = versions.iter().map(|map| map["metadata"]["resourceVersion"].as_str().unwrap()).collect();
    assert_eq!(tables.lines("SELECT resource_version FROM changes WHERE op <> 'deleted' ORDER BY seq").await, versions);
    let diff = tables.lines("SELECT diff FROM changes WHERE seq = 3").await.concat();
    assert!(diff.contains("data") && diff.contains(r#""old":"0""#) && diff.contains(r#""new":"1""#), "{diff}");
    assert_eq!(tables.lines("SELECT count(*) FROM configmaps").await, ["0"]);

    assert!(worker.terminate().await.success(), "{}", worker.stderr());
    assert_eq!(worker.stdout(), "");
    assert_eq!(tables.lines("SELECT heartbeat_at FROM clusters").await, ["null"]);
    assert!(kubetables.fails(&["status", "--check"]).await.contains("not current"));
    let stale = kubetables.run(&["get", "configmaps"]).await;
    assert!(String::from_utf8_lossy(&stale.stderr).contains("not live"));
}

async fn a_restart_resumes_without_a_list(database: Database) {
    let tenant = Tenant::new().await;
    let kubetables = tenant.kubetables(&database);
    let lists = async || {
        let output = kubetables.run(&tenant.narrow(ONCE, "configmaps")).await;
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{log}");
        // A busy server may send no bookmark in time, and then a list checks the position.
        log.lines().any(|line| line.contains("listing") && !line.contains("Check"))
    };
    tenant.add_map("a").await;
    assert!(lists().await);
    let tables = Tables::of(&database).await;

    assert!(!lists().await);
    assert_eq!(tables.lines(CHANGES).await, ["added a"]);

    tenant.add_map("b").await;
    tenant.change_map("a", 1).await;
    tenant.delete_map("b").await;
    assert!(!lists().await);
    assert_eq!(tables.lines(CHANGES).await, ["added a", "added b", "modified a", "deleted b"]);
    assert_eq!(tables.lines("SELECT count(*) FROM sync_gaps").await, ["0"]);
}

#[tokio::test]
async fn a_relist_after_410_logs_only_differences_and_a_gap() {
    let tenant = Tenant::on(ControlPlane::start().await).await;
    let databases = [Database::sqlite().await, Database::postgres().await];
    for name in ["changed", "gone", "reborn", "same"] {
        tenant.add_map(name).await;
    }
    for database in &databases {
        tenant.kubetables(database).ok(&tenant.narrow(ONCE, "configmaps")).await;
    }
    tenant.change_map("changed", 1).await;
    tenant.change_map("changed", 2).await;
    tenant.delete_map("gone").await;
    tenant.add_map("new").await;
    tenant.delete_map("reborn").await;
    let reborn = tenant.add_map("reborn").await;
    tenant.plane.restart_api_server().await;

    for database in &databases {
        let (kubetables, tables) = (tenant.kubetables(database), Tables::of(database).await);
        kubetables.ok(&tenant.narrow(ONCE, "configmaps")).await;
        let expected = ["modified changed", "added new", "deleted reborn", "added reborn", "deleted gone"];
        assert_eq!(tables.lines(CHANGES).await[4..], expected);
        let uid = tables.rows("SELECT uid FROM configmaps WHERE name = 'reborn'").await;
        assert_eq!(json!(uid), json!([[reborn["metadata"]["uid"]]]));
        let gaps = "SELECT seq, resource, reason FROM sync_gaps WHERE started_at < ended_at";
        assert_eq!(tables.lines(gaps).await, ["10 configmaps expired"]);
        kubetables.ok(&["verify"]).await;

        let elsewhere = kubetables.with_kubeconfig(ControlPlane::shared().await.kubeconfig("admin"));
        let refusal = elsewhere.fails(&tenant.narrow(ONCE, "configmaps")).await;
        assert!(refusal.contains("belongs to a different cluster"), "{refusal}");
        assert_eq!(tables.lines("SELECT count(*) FROM configmaps").await, ["4"]);
    }
}

async fn verify_names_each_kind_of_drift(database: Database) {
    let tenant = Tenant::new().await;
    let kubetables = tenant.kubetables(&database);
    for name in ["changed", "damaged", "gone", "same"] {
        tenant.add_map(name).await;
    }
    kubetables.ok(&tenant.narrow(ONCE, "configmaps")).await;
    assert_eq!(kubetables.ok(&["verify"]).await, "The store agrees on all 4 objects.\n");

    tenant.change_map("changed", 1).await;
    tenant.delete_map("gone").await;
    tenant.add_map("new").await;
    Tables::of(&database).await.execute("DELETE FROM kt_configmaps WHERE name = 'damaged'").await;
    let output = kubetables.run(&["verify", "-o", "csv"]).await;
    assert_eq!(output.status.code(), Some(1));
    let report = String::from_utf8(output.stdout).unwrap();
    for finding in ["changed,differs", "damaged,its row does not match", "gone,gone from", "new,missing from"] {
        assert!(report.contains(finding), "{report}");
    }
    assert_eq!(report.lines().count(), 5, "{report}");

    kubetables.ok(&["rebuild"]).await;
    kubetables.ok(&tenant.narrow(ONCE, "configmaps")).await;
    kubetables.ok(&["verify"]).await;
}

#[tokio::test]
async fn sqlite_files_are_private_and_have_one_writer() {
    let (tenant, database) = (Tenant::new().await, Database::sqlite().await);
    let (kubetables, sync) = (tenant.kubetables(&database), tenant.narrow(&["sync"], "configmaps"));
    let mut worker = kubetables.spawn(&sync);
    Tables::of(&database).await.wait_for(STATES, &["live"]).await;

    let files: Vec<_> = Path::new(database.url()).parent().unwrap().read_dir().unwrap().map(Result::unwrap).collect();
    assert_eq!(files.len(), 4, "{files:?}");
    for file in files {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{file:?}");
    }
    for second in [&sync[..], &["rebuild"]] {
        assert!(kubetables.fails(second).await.contains("another process is writing"));
    }
    worker.assert_running();
}

#[tokio::test]
async fn on_postgres_a_worker_of_the_wrong_cluster_displaces_nobody() {
    let (tenant, database) = (Tenant::new().await, Database::postgres().await);
    let kubetables = tenant.kubetables(&database);
    let mut rightful = kubetables.spawn(&tenant.narrow(&["sync"], "configmaps"));
    let tables = Tables::of(&database).await;
    tables.wait_for(STATES, &["live"]).await;
    tables.execute("UPDATE kt_clusters SET identity = 'elsewhere'").await;

    let both = ["sync", "--once", "--context", "test", "--context", "west=test"];
    let refusal = kubetables.fails(&tenant.narrow(&both, "configmaps")).await;
    assert!(refusal.contains("the name test belongs to a different cluster"), "{refusal}");
    assert_eq!(tables.lines("SELECT cluster, state FROM sync_status ORDER BY 1").await, ["test live", "west live"]);
    tenant.add_map("a").await;
    tables.wait_for(CHANGES, &["added a"]).await;
    rightful.assert_running();
}

#[tokio::test]
async fn a_worker_outlives_its_connections_to_postgres() {
    let (tenant, database) = (Tenant::new().await, Database::postgres().await);
    let mut worker = tenant.kubetables(&database).spawn(&tenant.narrow(&["sync"], "configmaps"));
    let tables = Tables::of(&database).await;
    tenant.add_map("a").await;
    tables.wait_for(CHANGES, &["added a"]).await;

    let others = "datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()";
    tables.execute(&format!("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")).await;
    tenant.change_map("a", 1).await;
    tenant.delete_map("a").await;
    tables.wait_for(CHANGES, &["added a", "modified a", "deleted a"]).await;
    worker.assert_running();
}
