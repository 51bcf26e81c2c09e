//! Backing up under a running sync, and what clients and workers make of a restored store.

use std::cell::Cell;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use http::StatusCode;
use kubetables::store::{Mode, Store};
use tempfile::TempDir;

use crate::http_api::client::Api;
use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::feeder::Feeder;
use crate::support::postgres::program;
use crate::support::process::Process;
use crate::support::shells::stock_query;
use crate::support::tables::{Tables, execute};
use crate::support::tenant::Tenant;

on_both_databases!(a_restored_store_converges_and_disowns_the_lost_future, a_worker_notices_a_restore_beneath_it);

async fn run(name: &str, args: &[&str]) {
    let mut process = Process::start(program(name), |command| _ = command.args(args));
    assert!(process.wait().await.success(), "{name}: {}", process.stderr());
}

/// Backs the store up as the manual says, and restores that to a new database.
async fn copy_of(database: &Database) -> Database {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("backup").to_str().unwrap().to_owned();
    if database.is_postgres() {
        assert!(Kubetables::new(database).fails(&["backup", &file]).await.contains("use pg_dump"));
        let copy = Database::plain_postgres().await;
        run("pg_dump", &["--format=custom", "--file", &file, database.url()]).await;
        run("pg_restore", &["--single-transaction", "--no-owner", "--dbname", copy.url(), &file]).await;
        copy
    } else {
        let copy = Database::sqlite().await;
        Kubetables::new(database).ok(&["backup", &file]).await;
        fs::copy(file, copy.url()).unwrap();
        copy
    }
}

async fn api(database: &Database) -> Api {
    Api::new(&Store::open(&database.url().parse().unwrap(), Mode::Read).await.unwrap())
}

async fn a_restored_store_converges_and_disowns_the_lost_future(database: Database) {
    const LIST: &str = "/v1/resources/configmaps?limit=1";
    let tenant = Tenant::new().await;
    for name in ["a", "b"] {
        tenant.add_map(name).await;
    }
    let mut worker = tenant.kubetables(&database).spawn(&tenant.narrow(&["sync"], "configmaps"));
    let tables = Tables::of(&database).await;
    tables.wait_for("SELECT name FROM configmaps ORDER BY 1", &["a", "b"]).await;
    let (original, is_copied) = (api(&database).await, Cell::new(false));
    let earlier = original.position().await;
    let churn = async {
        for value in (0..300).take_while(|_| !is_copied.get()) {
            tenant.change_map("a", value).await;
        }
    };
    let ((), copy) = tokio::join!(churn, async { (copy_of(&database).await, is_copied.set(true)).0 });

    tenant.add_map("c").await;
    tables.wait_for("SELECT name FROM configmaps WHERE name = 'c'", &["c"]).await;
    let (later, page) = (original.position().await, original.json(LIST).await);
    let etag = original.send(LIST, &[]).await.headers()["etag"].to_str().unwrap().to_owned();
    assert!(worker.terminate().await.success());

    let (restored, copied) = (api(&copy).await, Tables::of(&copy).await);
    let (kubetables, dump) = (tenant.kubetables(&copy), copied.dump().await);
    kubetables.ok(&["rebuild"]).await;
    copied.assert_equal(&dump, "the backup is of one moment").await;
    restored.expect(StatusCode::GONE, &format!("/v1/changes?position={later}")).await;
    restored.expect(StatusCode::GONE, &format!("{LIST}&cursor={}", page["next_cursor"].as_str().unwrap())).await;

    // The log grows to its old length, with entries that the client has not seen.
    let _worker = kubetables.spawn(&tenant.narrow(&["sync"], "configmaps"));
    copied.wait_for("SELECT name FROM configmaps WHERE name = 'c'", &["c"]).await;
    kubetables.ok(&["verify"]).await;
    assert_eq!(restored.send(LIST, &[("if-none-match", &etag)]).await.status(), StatusCode::OK);
    for path in ["/v1/changes?", "/v1/watch?kind=configmaps&"] {
        let problem = restored.expect(StatusCode::GONE, &format!("{path}position={later}")).await;
        assert!(problem["detail"].as_str().unwrap().contains("restore"), "{problem}");
    }
    restored.json(&format!("/v1/changes?position={earlier}")).await;
    if !copy.is_postgres() {
        assert_eq!(stock_query(copy.url(), "PRAGMA journal_mode").unwrap(), "wal\n");
    }
}

async fn a_worker_notices_a_restore_beneath_it(database: Database) {
    let tenant = Tenant::new().await;
    tenant.add_map("a").await;
    let kubetables = tenant.kubetables(&database);
    let _worker = kubetables.spawn(&tenant.narrow(&["sync"], "configmaps"));
    let (tables, names) = (Tables::of(&database).await, "SELECT name FROM configmaps ORDER BY 1");
    tables.wait_for("SELECT state FROM sync_status", &["live"]).await;
    let mut saved: Vec<String> = tables.dump().await.into_keys().collect();
    saved.extend(["kt_clusters".into(), "kt_streams".into()]);
    // The first statement keeps the worker out until the last.
    let for_each = async |script: fn(&String) -> String| {
        let scripts: String = saved.iter().map(script).collect();
        execute(&database, &format!("BEGIN; UPDATE kt_clusters SET head = head; {scripts} COMMIT")).await;
    };
    for_each(|table| format!("CREATE TABLE saved_{table} AS SELECT * FROM {table};")).await;
    tenant.add_map("b").await;
    tables.wait_for(names, &["a", "b"]).await;
    for_each(|table| format!("DELETE FROM {table}; INSERT INTO {table} SELECT * FROM saved_{table};")).await;
    tenant.add_map("c").await;
    tables.wait_for(names, &["a", "b", "c"]).await;
    kubetables.ok(&["verify"]).await;
}

#[tokio::test]
async fn a_backup_is_private_and_whole_and_replaces_nothing() {
    let (database, folder) = (Database::sqlite().await, TempDir::new().unwrap());
    let (kubetables, file) = (Kubetables::new(&database), folder.path().join("it's a backup"));
    let backup = ["backup", file.to_str().unwrap()];
    assert!(kubetables.fails(&backup).await.contains("there is no store"));

    Feeder::new(&database, "east").await.close().await;
    kubetables.ok(&backup).await;
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(stock_query(backup[1], "SELECT name FROM kt_clusters").unwrap(), "east\n");
    for taken in [backup[1], database.url()] {
        assert!(kubetables.fails(&["backup", taken]).await.contains("it exists"));
    }
    fs::remove_file(&file).unwrap();

    // Damage that opening the store does not meet.
    let root = stock_query(database.url(), "SELECT rootpage FROM sqlite_master WHERE name = 'kt_pods'").unwrap();
    let (mut bytes, page) = (fs::read(database.url()).unwrap(), root.trim().parse::<usize>().unwrap() - 1);
    bytes[page << 14..][..100].fill(0xa5);
    fs::write(database.url(), bytes).unwrap();
    assert!(kubetables.fails(&backup).await.contains("malformed"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
