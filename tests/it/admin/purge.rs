//! `kubetables purge`, held against the log's bodies and the database's bytes.

use std::path::Path;

use kubetables::model::time::{self, DAY, HOUR, Millis};
use kubetables::store::write::retention::Policy;
use kubetables::store::{Mode, Store};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::words;
use crate::http_api::client::Api;
use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Build, Feeder, namespace, object, pod};
use crate::support::shells::stock_query;
use crate::support::tables::Tables;

on_both_databases!(new_rules_reach_all_that_is_stored, dropped_history_leaves_no_trace);

const LEAK: &str = "Zq7xLeak4Wv";
const RULES: &str = "[redact]\nkeys = ['ACME']\n[redact.fields]\npods = ['metadata/labels/pin']";

fn settings(value: &str, step: i64) -> Value {
    object("v1", "ConfigMap", "shop", "settings").with(json!({"data": {"ACME": value, "step": step.to_string()}}))
}

/// Whether the value is anywhere in the files of the database, Postgres's WAL apart.
async fn is_on_disk(database: &Database, tables: &Tables<'_>) -> bool {
    let folder = if database.is_postgres() {
        tables.execute("CHECKPOINT").await;
        let sql = "SELECT current_setting('data_directory') || '/' || pg_relation_filepath('kt_log')";
        stock_query(database.url(), sql).unwrap().trim().to_owned()
    } else {
        database.url().into()
    };
    // Another process reads, since closing a handle to a SQLite file would drop this one's locks on it.
    let mut grep = std::process::Command::new("grep");
    let status = grep.args(["-rqaF", LEAK]).arg(Path::new(&folder).parent().unwrap()).status().unwrap();
    status.success()
}

/// Postgres keeps old rows while any older transaction is open, as one of another test may be.
async fn purge_until_gone(database: &Database, tables: &Tables<'_>, args: &[&str]) {
    assert!(is_on_disk(database, tables).await);
    eventually("the value is gone from the disk", async || {
        Kubetables::new(database).ok(args).await;
        let is_gone = !is_on_disk(database, tables).await;
        assert!(is_gone || database.is_postgres());
        is_gone
    })
    .await;
    let purged = tables.dump().await;
    Kubetables::new(database).ok(&["rebuild"]).await;
    tables.assert_equal(&purged, "after a rebuild").await;
    let holes = "SELECT head - horizon_seq - (SELECT count(*) FROM kt_log WHERE id > (c.id << 40) + c.horizon_seq) FROM kt_clusters c";
    assert_eq!(tables.lines(holes).await, ["0"]);
}

async fn stop(feeder: Feeder) {
    let store = feeder.store().clone();
    feeder.release().await;
    store.close().await;
}

async fn answers(database: &Database, paths: &[&str]) -> String {
    let store = Store::open(&database.url().parse().unwrap(), Mode::Read).await.unwrap();
    let mut items = Vec::new();
    for path in paths {
        items.push(Api::new(&store).json(path).await["items"].take());
    }
    store.close().await;
    Value::from(items).to_string()
}

async fn new_rules_reach_all_that_is_stored(database: Database) {
    let (mut feeder, start) = (Feeder::new(&database, "east").await, time::now() - 3 * DAY);
    let shop = namespace("shop").with(json!({"metadata": {"annotations": {"ACME": LEAK, "team": "web"}}}));
    feeder.list(start, "namespaces", [shop]).list(start, "pods", [pod("shop", "cart").labelled("pin", LEAK)]);
    // Long enough for a second whole body. The value comes and goes, so masking moves what follows it.
    for step in 0..40 {
        let version = settings(LEAK, step);
        feeder.put(start + step, if step % 3 == 1 { version.with(json!({"data": {"ACME": null}})) } else { version });
    }
    feeder.delete(start + HOUR, settings(LEAK, 40)).put(start + 2 * DAY, pod("shop", "cart")).catch_up().await;
    feeder.pruner().run(Policy::default(), time::now(), &CancellationToken::new()).await.unwrap();
    let (kubetables, tables) = (Kubetables::new(&database), Tables::of(&database).await);
    tables.execute(&format!("UPDATE kt_clusters SET heartbeat_at = {}", time::now() + DAY)).await;
    let refusal = kubetables.fails(&words("purge --yes")).await;
    assert!(refusal.contains(if database.is_postgres() { "a worker follows" } else { "another process" }), "{refusal}");
    stop(feeder).await;
    assert!(kubetables.fails(&["purge"]).await.contains("--yes"));

    let paths = ["/v1/changes?view=object&limit=1000", "/v1/resources/pods?at=-2d&view=object"];
    let (before, config) = (answers(&database, &paths).await, tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&config, RULES).unwrap();
    purge_until_gone(&database, &tables, &["purge", "--yes", "--config", config.path().to_str().unwrap()]).await;
    assert!(before.contains(LEAK));
    assert_eq!(answers(&database, &paths).await, before.replace(LEAK, "REDACTED"));
    let sealed = tables.lines("SELECT DISTINCT annotations FROM kt_sealed_usage WHERE namespace = 'shop'").await;
    assert_eq!(sealed, [r#"{"ACME":"REDACTED","team":"web"}"#]);
}

async fn dropped_history_leaves_no_trace(database: Database) {
    let (mut feeder, start) = (Feeder::new(&database, "east").await, time::now() - 3 * DAY);
    let cut: Millis = start + DAY;
    feeder.list(start, "pods", [pod("shop", "cart").labelled("pin", LEAK), pod("shop", "gone").labelled("pin", LEAK)]);
    feeder.put(start, settings(LEAK, 0)).put(start + 1, settings(LEAK, 1));
    // These become baselines, with the value in their differences and in the entries that they are packed against.
    feeder.put(start + HOUR, settings("clean", 2)).put(start + HOUR, pod("shop", "cart"));
    feeder.delete(cut - 1, pod("shop", "gone")).put(cut, settings("clean", 3)).catch_up().await;
    stop(feeder).await;

    let (tables, cut) = (Tables::of(&database).await, time::format_millis(cut));
    let bill = format!("/v1/reports/chargeback?to={cut}");
    let paths = ["/v1/resources/pods?at=-1d", "/v1/resources/configmaps?at=-1d&view=object", &bill];
    let before = answers(&database, &paths[..2]).await;
    let hours = async || answers(&database, &paths[2..]).await.parse::<Value>().unwrap()[0][0]["pod_hours"].as_f64();
    assert_eq!(hours().await.map(f64::round), Some(48.0));
    purge_until_gone(&database, &tables, &["purge", "--yes", "--before", &cut]).await;
    assert_eq!(answers(&database, &paths[..2]).await, before);
    let billed = tables.lines("SELECT round(sum(pod_hours)) FROM daily_usage WHERE sealed").await;
    assert_eq!(billed, ["48"]);
    let log = answers(&database, &["/v1/changes?view=object"]).await;
    assert!(log.contains(r#""old":"2","new":"3""#) && !log.contains(r#""step":"2""#), "{log}");
    assert_eq!(tables.lines("SELECT count(*) FROM kt_log").await, ["3"]);

    // Sync goes on from what is left.
    Feeder::new(&database, "east").await.put(time::now(), settings("clean", 4)).commit().await;
    assert!(answers(&database, &["/v1/changes?view=object"]).await.contains(r#""old":"3","new":"4""#));
}
