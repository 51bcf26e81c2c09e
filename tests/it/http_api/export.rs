//! Whole lists as CSV and JSON Lines.

use futures::StreamExt;
use serde_json::{Value, json};

use super::client::{Api, text};
use crate::on_both_databases;
use crate::support::DEADLINE;
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, pod};

on_both_databases!(an_export_holds_every_row, a_broken_export_does_not_look_whole);

async fn pods(database: &Database, count: usize) -> (Feeder, Api) {
    let mut feeder = Feeder::new(database, "east").await;
    let pods = (0..count).map(|number| pod("a", &format!("pod-{number:04}")));
    let awkward = pod("a", "awkward").with(json!({"metadata": {"annotations": {"displayName": "=1+1,\"a\"\nb"}}}));
    feeder.list(1, "pods", pods.chain([awkward])).commit().await;
    let api = Api::new(feeder.store());
    (feeder, api)
}

async fn an_export_holds_every_row(database: Database) {
    let (_feeder, api) = pods(&database, 2100).await;
    let path = "/v1/resources/pods?sort=name&fields=name,display_name,created_at";
    let answer = api.send(path, &[("accept", "application/json;q=0.5, text/csv")]).await;
    for (name, value) in
        [("content-type", "text/csv; charset=utf-8"), ("kubetables-total", "2101"), ("kubetables-current", "true")]
    {
        assert_eq!(answer.headers()[name], value);
    }
    assert!(answer.headers().contains_key("kubetables-as-of"));
    let csv = text(answer).await;
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    assert_eq!(reader.headers().unwrap(), vec!["name", "display_name", "created_at"]);
    let records: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
    assert_eq!(records[0], vec!["awkward", "'=1+1,\"a\"\nb", "2026-01-01T00:00:00Z"]);
    assert!(
        records[1..].iter().map(|record| record[0].to_owned()).eq((0..2100).map(|number| format!("pod-{number:04}")))
    );

    for path in ["/v1/resources/pods?search=pod-00", "/v1/resources/pods?search=pod-01&view=object"] {
        let lines = text(api.send(&format!("{path}&format=jsonl"), &[]).await).await;
        let exported: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!((exported.len(), &exported), (100, &api.walk(path, || 1000).await));
    }
    for (query, expected) in [("limit=2&page=2", "name\npod-0001\npod-0002\n"), ("search=nothing", "name\n")] {
        let answer = api.send(&format!("/v1/resources/pods?format=csv&fields=name&sort=name&{query}"), &[]).await;
        assert_eq!(text(answer).await, expected);
    }
    let to_a_browser = api.send(path, &[("accept", "text/html,*/*;q=0.8")]).await;
    assert_eq!(to_a_browser.headers()["content-type"], "application/json");
}

async fn a_broken_export_does_not_look_whole(database: Database) {
    let (feeder, api) = pods(&database, 200).await;
    let mut chunks = api.send("/v1/resources/pods?format=jsonl", &[]).await.into_body().into_data_stream();
    chunks.next().await.unwrap().unwrap();
    // Closing waits for every transaction, so the waiting export has none.
    tokio::time::timeout(DEADLINE, feeder.close()).await.unwrap();
    let notice: Value = serde_json::from_slice(&chunks.next().await.unwrap().unwrap()).unwrap();
    assert!(notice["error"].as_str().unwrap().starts_with("the export is incomplete"));
    assert!(chunks.next().await.unwrap().is_err());
}
