//! Differences that no watch shows: a cluster restored from a backup, and tables edited by hand.

use kubetables::model::stream::{Arrival, Signal};
use serde_json::{Value, json};

use super::oracle::{Log, assert_rebuild_changes_nothing};
use super::{CHANGES, ONCE, version};
use crate::on_both_databases;
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Build, Feeder, object};
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

on_both_databases!(
    an_audit_leaves_alone_what_the_watch_has_changed_since,
    an_audit_that_breaks_off_deletes_nothing_and_forgets_nothing,
    audits_under_churn_lose_nothing_and_find_nothing,
    edited_tables_are_mended_from_the_log,
);

const AUDIT_NOW: &[&str] = &["sync", "--once", "--audit-every", "1ms"];
const DRIFT: &str = "SELECT drift FROM sync_status";
const GAPS: &str = "SELECT reason FROM sync_gaps ORDER BY seq";

/// Writes until the cluster has reached a version.
async fn advance_to(tenant: &Tenant, goal: u64) {
    while version(&tenant.change_map("filler", fastrand::u64(..)).await) < goal {}
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_restore_of_etcd_is_noticed_even_if_it_has_overtaken_the_store() {
    const REUSED: [&str; 4] = ["r0", "r1", "r2", "r3"];
    let tenant = Tenant::on(ControlPlane::start().await).await;
    let prompt = [Database::sqlite().await, Database::postgres().await];
    let late = [Database::sqlite().await, Database::postgres().await];
    for name in ["filler", "revived"].iter().chain(&REUSED) {
        tenant.add_map(name).await;
    }
    let mut last = version(&tenant.add_map("same").await) + 100;
    let backup = tenant.plane.back_up();
    tenant.add_map("phantom").await;
    tenant.delete_map("revived").await;
    let mut versions = Vec::new();
    for name in REUSED {
        advance_to(&tenant, last + 5).await;
        last = version(&tenant.change_map(name, "before").await);
        versions.push(last);
    }
    for database in prompt.iter().chain(&late) {
        tenant.kubetables(database).ok(&tenant.narrow(ONCE, "configmaps")).await;
    }
    let position = version(&tenant.change_map("filler", "last").await);
    tenant.plane.restore(&backup).await;

    for database in &prompt {
        let (kubetables, tables) = (tenant.kubetables(database), Tables::of(database).await);
        kubetables.ok(&tenant.narrow(ONCE, "configmaps")).await;
        kubetables.ok(&["verify"]).await;
        assert_eq!(tables.lines(GAPS).await, ["rewound"]);
        assert_rebuild_changes_nothing(database, &tables).await;
    }

    tenant.add_map("unseen").await;
    let mut reused = 0;
    for (name, before) in REUSED.into_iter().zip(versions) {
        advance_to(&tenant, before - 1).await;
        // The server's own writes may take one of the versions.
        reused += usize::from(version(&tenant.change_map(name, "after").await) == before);
    }
    assert!(reused > 0);
    advance_to(&tenant, position + 5).await;
    for database in &late {
        let (kubetables, tables) = (tenant.kubetables(database), Tables::of(database).await);
        let _worker = kubetables.spawn(&tenant.narrow(&["sync", "--audit-every", "1s"], "configmaps"));
        tables.wait_for(GAPS, &["drift"]).await;
        kubetables.ok(&["verify"]).await;
        assert_eq!(tables.lines(DRIFT).await, [(REUSED.len() + ["phantom", "revived", "unseen"].len()).to_string()]);
        let status: Value = serde_json::from_str(&kubetables.ok(&["status", "-o", "json"]).await).unwrap();
        assert_eq!(status["streams"][0]["drift"], 7);
        assert_rebuild_changes_nothing(database, &tables).await;
    }
}

fn map(name: &str, version: u32) -> Value {
    object("v1", "ConfigMap", "shop", name).with(json!({"metadata": {"resourceVersion": version.to_string()}}))
}

async fn an_audit_leaves_alone_what_the_watch_has_changed_since(database: Database) {
    let first = Feeder::new(&database, "idle").await;
    let tables = Tables::of(&database).await;
    for batch in [1, 3, 100] {
        let mut feeder = Feeder::on(first.store(), &format!("by-{batch}")).await;
        let names = ["changed", "changed-later", "deleted", "reborn", "same"];
        feeder.list(1, "configmaps", names.map(|name| map(name, 1))).signal(2, "configmaps", Signal::AuditStarted);
        feeder.object(3, Arrival::Modified, map("changed", 2)).delete(3, map("deleted", 3)).put(3, map("new", 4));
        feeder.delete(3, map("reborn", 5)).put(3, map("reborn", 6).with(json!({"metadata": {"uid": "second"}})));
        for name in names {
            feeder.object(4, Arrival::Audited, map(name, 1));
        }
        feeder.object(5, Arrival::Modified, map("changed-later", 7));
        feeder.signal(6, "configmaps", Signal::AuditEnded { is_complete: true }).commit_in(|| batch, || true).await;

        let own = format!("WHERE cluster = 'by-{batch}'");
        let versions = format!("SELECT resource_version FROM changes {own} AND seq > 5 ORDER BY seq");
        assert_eq!(tables.lines(&versions).await, ["2", "3", "4", "5", "6", "7"]);
        assert_eq!(tables.lines(&format!("SELECT drift, resource_version FROM sync_status {own}")).await, ["0 7"]);
    }
    assert_eq!(tables.lines(GAPS).await, [""; 0]);
}

async fn an_audit_that_breaks_off_deletes_nothing_and_forgets_nothing(database: Database) {
    let mut feeder = Feeder::new(&database, "east").await;
    let tables = Tables::of(&database).await;
    feeder.list(10, "configmaps", [map("a", 5), map("b", 5)]);
    let mut audit = async |at, is_complete| {
        feeder.signal(at, "configmaps", Signal::AuditStarted).object(at, Arrival::Audited, map("a", 4));
        feeder.signal(at, "configmaps", Signal::AuditEnded { is_complete }).commit().await;
    };
    audit(20, false).await;
    assert_eq!(tables.lines(CHANGES).await, ["added a", "added b", "modified a"]);
    assert_eq!(tables.lines(DRIFT).await, ["1"]);
    audit(30, true).await;
    audit(40, true).await;
    assert_eq!(tables.lines(CHANGES).await, ["added a", "added b", "modified a", "deleted b"]);
    assert_eq!(tables.lines(DRIFT).await, ["2"]);
    assert_eq!(tables.lines("SELECT reason, from_at, to_at FROM kt_gaps").await, ["drift 10 30"]);
}

async fn audits_under_churn_lose_nothing_and_find_nothing(database: Database) {
    let tenant = Tenant::new().await;
    tenant.add_map("a").await;
    let _worker = tenant.kubetables(&database).spawn(&tenant.narrow(&["sync", "--audit-every", "1s"], "configmaps"));
    let tables = Tables::of(&database).await;
    tables.wait_for("SELECT state FROM sync_status", &["live"]).await;
    let (mut versions, mut audits) = (Vec::new(), Vec::new());
    eventually("two audits have followed the list", async || {
        for _ in 0..3 {
            versions.push(version(&tenant.change_map("a", versions.len()).await).to_string());
        }
        audits.extend(tables.lines("SELECT audited_at FROM sync_status").await);
        audits.dedup();
        audits.len() > 2
    })
    .await;
    let modified = "SELECT resource_version FROM changes WHERE op = 'modified' ORDER BY seq";
    tables.wait_for(modified, &versions.iter().map(String::as_str).collect::<Vec<_>>()).await;
    assert_eq!(tables.lines(DRIFT).await, ["0"]);
    assert_eq!(tables.lines(GAPS).await, [""; 0]);
}

async fn edited_tables_are_mended_from_the_log(database: Database) {
    let tenant = Tenant::new().await;
    let kubetables = tenant.kubetables(&database);
    for name in ["a", "b", "c", "d"] {
        tenant.add_map(name).await;
    }
    let mut worker = kubetables.spawn(&tenant.narrow(&["sync"], "configmaps"));
    let (tables, mut expected) = (Tables::of(&database).await, vec!["added a", "added b", "added c", "added d"]);
    tables.wait_for("SELECT state FROM sync_status", &["live"]).await;

    // A change to the damaged object brings the damage to light.
    for edit in ["DELETE FROM kt_objects", "UPDATE kt_objects SET body = '{}'"] {
        tables.execute(&format!("{edit} WHERE name = 'a'")).await;
        tenant.change_map("a", edit).await;
        expected.push("modified a");
        tables.wait_for(CHANGES, &expected).await;
    }
    tables.execute("DELETE FROM kt_objects WHERE name = 'b'; DELETE FROM kt_configmaps WHERE name = 'b'").await;
    tenant.delete_map("b").await;
    expected.push("deleted b");
    tables.wait_for(CHANGES, &expected).await;
    worker.terminate().await;

    // With no change, a list or an audit does.
    for (edit, command) in [
        ("DELETE FROM kt_objects WHERE name = 'c'; UPDATE kt_streams SET position = NULL", ONCE),
        ("DELETE FROM kt_objects WHERE name = 'c'", AUDIT_NOW),
        ("UPDATE kt_configmaps SET labels = '{\"a\":\"b\"}' WHERE name = 'd'", AUDIT_NOW),
    ] {
        tables.execute(edit).await;
        kubetables.fails(&["verify"]).await;
        kubetables.ok(&tenant.narrow(command, "configmaps")).await;
        kubetables.ok(&["verify"]).await;
    }
    assert_eq!(tables.lines(CHANGES).await, expected);
    assert_eq!(tables.lines(DRIFT).await, ["6"]);
    Log::read(&tables).await;
    assert_rebuild_changes_nothing(&database, &tables).await;
}
