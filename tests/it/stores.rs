//! Stores that must be refused untouched, and work on a store that is interrupted or done twice at once.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, PgConnection};
use tempfile::NamedTempFile;

use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::feeder::{Feeder, pod};
use crate::support::postgres::program;
use crate::support::shells::stock_query;
use crate::support::tables::{Tables, execute};
use crate::support::{eventually, unique_name};

on_both_databases!(
    a_foreign_database_is_refused,
    a_store_of_a_newer_release_is_refused,
    an_interrupted_migration_leaves_it_usable,
    an_interrupted_rebuild_changes_nothing,
    several_processes_start_at_once,
);

fn manifest() -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, pod("shop", "cart").to_string()).unwrap();
    file
}

fn import<'a>(file: &'a NamedTempFile, cluster: &'a str) -> [&'a str; 4] {
    ["import", file.path().to_str().unwrap(), "--cluster", cluster]
}

/// The file's bytes, or a dump.
fn contents(database: &Database) -> Vec<u8> {
    if !database.is_postgres() {
        return fs::read(database.url()).unwrap();
    }
    let dump = Command::new(program("pg_dump")).arg(database.url()).output().unwrap();
    assert!(dump.status.success());
    // Each dump has a random key on lines of this kind.
    let lines = dump.stdout.split(|byte| *byte == b'\n');
    lines
        .filter(|line| !line.starts_with(b"\\restrict") && !line.starts_with(b"\\unrestrict"))
        .flatten()
        .copied()
        .collect()
}

async fn assert_refused(database: &Database, cause: &str) {
    let (before, file) = (contents(database), manifest());
    for command in [&import(&file, "east")[..], &["rebuild"], &["get", "pods"], &["token", "reset"]] {
        let error = Kubetables::new(database).fails(command).await;
        assert!(error.contains(cause), "{command:?}: {error}");
    }
    assert!(contents(database) == before, "a database that {cause} was changed");
}

async fn a_foreign_database_is_refused(database: Database) {
    let mut gone = String::new();
    for table in ["_sqlx_migrations", "pods"] {
        execute(&database, &format!("{gone} CREATE TABLE {table} (version BIGINT); INSERT INTO {table} VALUES (1)"))
            .await;
        assert_refused(&database, "another program's database").await;
        gone = format!("DROP TABLE {table};");
    }
    execute(&database, &format!("{gone} CREATE VIEW nodes AS SELECT 1 AS one")).await;
    let (before, file) = (contents(&database), manifest());
    assert!(Kubetables::new(&database).fails(&import(&file, "east")).await.contains("another program's database"));
    assert!(contents(&database) == before);
    assert!(!Path::new(&format!("{}.lock", database.url())).exists());

    if database.is_postgres() {
        execute(&database, "CREATE TABLE pods (version BIGINT); CREATE SCHEMA fleet").await;
        let beside = Kubetables::new(&database).with_db(&format!("{}?options=-csearch_path=fleet", database.url()));
        beside.ok(&import(&file, "east")).await;
        assert_eq!(stock_query(database.url(), "SELECT name FROM fleet.pods").unwrap(), "cart\n");
    }
}

async fn a_store_of_a_newer_release_is_refused(database: Database) {
    Feeder::new(&database, "west").await.close().await;
    execute(&database, "INSERT INTO kt_migrations VALUES (1000, 1)").await;
    assert_refused(&database, "a newer or different release").await;
}

#[tokio::test]
async fn a_database_in_another_encoding_is_refused() {
    let utf8 = Database::plain_postgres().await;
    let (server, name) = (utf8.url().rsplit_once('/').unwrap().0, unique_name());
    let options = "ENCODING 'SQL_ASCII' LOCALE_PROVIDER libc LOCALE 'C' TEMPLATE template0";
    execute(&utf8, &format!("CREATE DATABASE {name} {options}")).await;
    assert_refused(&Database::at(format!("{server}/{name}")), "is not in UTF8").await;
}

#[tokio::test]
async fn a_damaged_file_is_refused() {
    let database = Database::sqlite().await;
    Kubetables::new(&database).ok(&import(&manifest(), "east")).await;
    let whole = contents(&database);
    let overwritten = |range: std::ops::Range<usize>| {
        let mut bytes = whole.clone();
        bytes[range].fill(0xa5);
        bytes
    };
    let text = b"apiVersion: v1\n".repeat(100);
    for bytes in [whole[..whole.len() / 2].to_vec(), overwritten(0..100), overwritten(100..64 << 10), text] {
        let damaged = Database::sqlite().await;
        fs::write(damaged.url(), bytes).unwrap();
        assert_refused(&damaged, "is damaged, or is not a store").await;
    }
}

/// A Postgres transaction that has run `statement`, and stays open.
async fn obstruct(database: &Database, statement: &'static str) -> PgConnection {
    let mut connection = PgConnection::connect(database.url()).await.unwrap();
    sqlx::raw_sql("BEGIN").execute(&mut connection).await.unwrap();
    sqlx::raw_sql(statement).execute(&mut connection).await.unwrap();
    connection
}

async fn until_obstructed(database: &Database) {
    let waiting =
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    eventually("it waits for the lock", async || stock_query(database.url(), waiting).unwrap() == "1\n").await;
}

async fn an_interrupted_migration_leaves_it_usable(database: Database) {
    let (kubetables, file) = (Kubetables::new(&database), manifest());
    if database.is_postgres() {
        // The views come after all tables.
        let obstacle = obstruct(&database, "CREATE VIEW pods AS SELECT 1").await;
        let mut process = kubetables.spawn(&import(&file, "east"));
        until_obstructed(&database).await;
        process.kill9();
        obstacle.close().await.unwrap();
    } else {
        // Nothing can hold SQLite's migration up, so it is killed at each sign of progress.
        for (suffix, bytes) in [("", 0), ("", 1), ("-wal", 0), ("-wal", 100_000)] {
            let mut process = kubetables.spawn(&import(&file, "east"));
            let path = format!("{}{suffix}", database.url());
            while !fs::metadata(&path).is_ok_and(|file| file.len() >= bytes) && process.exit_status().is_none() {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
            process.kill9();
        }
    }
    kubetables.ok(&import(&file, "east")).await;
    assert_eq!(kubetables.ok(&["get", "pods", "-o", "name"]).await, "pod/cart\n");
}

async fn an_interrupted_rebuild_changes_nothing(database: Database) {
    let kubetables = Kubetables::new(&database);
    kubetables.ok(&import(&manifest(), "east")).await;
    let tables = Tables::of(&database).await;
    let before = tables.dump().await;
    if database.is_postgres() {
        // It has emptied every table by the time that it reads the log.
        let obstacle = obstruct(&database, "LOCK TABLE kt_log").await;
        let mut process = kubetables.spawn(&["rebuild"]);
        until_obstructed(&database).await;
        process.kill9();
        obstacle.close().await.unwrap();
    } else {
        let stall = "CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n; \
                     CREATE TRIGGER stall AFTER INSERT ON kt_pods BEGIN SELECT count(*) FROM endless; END";
        execute(&database, stall).await;
        let mut process = kubetables.spawn(&["rebuild"]);
        let options = SqliteConnectOptions::new().filename(database.url()).busy_timeout(Duration::from_millis(300));
        let mut rival = options.connect().await.unwrap();
        let write = "BEGIN IMMEDIATE; ROLLBACK";
        eventually("it writes", async || sqlx::raw_sql(write).execute(&mut rival).await.is_err()).await;
        process.kill9();
        execute(&database, "DROP TRIGGER stall").await;
    }
    tables.assert_equal(&before, "after a rebuild was killed").await;
    kubetables.ok(&["rebuild"]).await;
    tables.assert_equal(&before, "after the next rebuild").await;
}

async fn several_processes_start_at_once(database: Database) {
    let (kubetables, file) = (Kubetables::new(&database), manifest());
    if database.is_postgres() {
        let name = database.url().rsplit('/').next().unwrap();
        execute(&database, &format!("ALTER DATABASE {name} SET default_transaction_isolation = serializable")).await;
    }
    let clusters = ["a", "b", "c"];
    let (writers, mut reader) =
        (clusters.map(|name| kubetables.spawn(&import(&file, name))), kubetables.spawn(&["status"]));
    let mut written = Vec::new();
    for (mut writer, cluster) in writers.into_iter().zip(clusters) {
        if writer.wait().await.success() {
            written.push(cluster);
        } else {
            let error = writer.stderr();
            assert!(!database.is_postgres() && error.contains("another process is writing"), "{error}");
        }
    }
    assert!(reader.wait().await.success() || reader.stderr().contains("there is no store"), "{}", reader.stderr());
    assert!(!written.is_empty());
    assert_eq!(Tables::of(&database).await.lines("SELECT cluster FROM pods ORDER BY 1").await, written);
}
