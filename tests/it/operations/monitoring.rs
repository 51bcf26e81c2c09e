//! Metrics, the alerts on them, and logs as JSON.

use std::collections::{BTreeMap, BTreeSet};

use kubetables::metrics::{ClusterMeter, Metrics};
use kubetables::model::stream::StreamState;
use kubetables::model::time;
use regex::Regex;
use reqwest::Method;
use serde_json::{Value, json};

use super::run_tool;
use crate::on_both_databases;
use crate::support::binary::{Kubetables, Server};
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Feeder, pod};
use crate::support::tenant::{Tenant, pod_requesting};

/// Each series, less its prefix, with its value.
type Samples = BTreeMap<String, f64>;

fn samples(text: &str) -> Samples {
    let lines = text.lines().filter_map(|line| line.strip_prefix("kubetables_")?.rsplit_once(' '));
    lines.map(|(series, value)| (series.into(), value.parse().unwrap())).collect()
}

async fn scrape(server: &Server) -> String {
    server.get("/metrics").await.error_for_status().unwrap().text().await.unwrap()
}

fn names(text: &str) -> BTreeSet<String> {
    let name = Regex::new(r"\bkubetables_(\w+?)(?:_bucket|_sum|_count)?\b").unwrap();
    name.captures_iter(text).map(|found| found[1].to_owned()).collect()
}

async fn a_worker_serves_the_documented_metrics_and_logs_json(database: Database) {
    let tenant = Tenant::new().await;
    tenant.create("resourcequotas", "compute", json!({"spec": {"hard": {"requests.cpu": "2"}}})).await;
    tenant.create("pods", "web", pod_requesting("500m", "1Gi")).await;
    let kubetables = tenant.kubetables(&database).with_env("KUBETABLES_LOG_FORMAT", "json");
    let mut worker = kubetables.listen(&tenant.narrow(&["sync"], "pods,resourcequotas")).await;
    assert_eq!(worker.anonymous(Method::GET, "/healthz").send().await.unwrap().status(), 200);
    assert_eq!(worker.anonymous(Method::GET, "/metrics").send().await.unwrap().status(), 401);
    assert_eq!(worker.get("/v1/resources/pods").await.status(), 404);
    let text = eventually("both streams are live", async || {
        Some(scrape(&worker).await).filter(|text| {
            let has = |series: &str| samples(text).get(series).copied();
            has(r#"streams{cluster="test",state="live"}"#) == Some(2.0)
                && has("sync_transaction_duration_seconds_count") > Some(0.0)
        })
    })
    .await;

    let (found, namespace) = (samples(&text), &tenant.namespace);
    let limit = format!(r#"{{cluster="test",namespace="{namespace}",quota="compute",resource="requests.cpu"}}"#);
    assert_eq!([found[&format!("quota_used{limit}")], found[&format!("quota_hard{limit}")]], [0.5, 2.0]);
    assert_eq!(found[&format!(r#"stream_objects{{cluster="test",resource="pods",namespace="{namespace}"}}"#)], 1.0);
    assert_eq!(found[r#"http_requests_total{route="/metrics",code="401"}"#], 1.0);
    assert!(found[r#"sync_objects_total{cluster="test"}"#] >= 2.0 && found["store_size_bytes"] > 100_000.0);
    assert_eq!(found.get("store_wal_size_bytes").map(|size| *size > 0.0), (!database.is_postgres()).then_some(true));

    let mut served = names(&found.keys().map(|series| format!("kubetables_{series}\n")).collect::<String>());
    let alerted = names(include_str!("../../../deploy/alerts.yaml"));
    assert!(alerted.len() > 5 && alerted.is_subset(&served), "{alerted:?} {served:?}");
    served.insert("store_wal_size_bytes".into());
    assert_eq!(names(include_str!("../../../docs/monitoring.md")), served);

    assert!(worker.process.terminate().await.success());
    let logs = worker.process.stderr() + &kubetables.fails(&["get", "no\nkind"]).await;
    let logs: Vec<Value> = logs.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    assert!(logs.iter().all(|line| line["timestamp"].is_string()));
    assert!(logs.iter().any(|line| line["cluster"] == "test"));
    assert_eq!(logs.last().unwrap()["level"], "ERROR");

    // The streams of a worker that has gone must go on ageing, or no alert would fire.
    let left = samples(&scrape(&kubetables.listen(&["serve"]).await).await);
    assert_eq!(left[r#"streams{cluster="test",state="stopped"}"#], 2.0);
    assert_eq!(left.keys().filter(|series| series.starts_with("stream_staleness_seconds")).count(), 2);
}
on_both_databases!(a_worker_serves_the_documented_metrics_and_logs_json);

async fn labels_stay_bounded_and_stay_text(database: Database) {
    let (mut feeder, an_hour_ago) = (Feeder::new(&database, r#"e"u\"#).await, time::now() - 3_600_000);
    feeder.list(an_hour_ago, "pods", [pod("shop", "web")]).state(time::now(), "pods", StreamState::Failed, Some("no"));
    feeder.state(time::now(), "secrets", StreamState::Forbidden, Some("no")).commit().await;
    let server = Kubetables::new(&database).listen(&["serve"]).await;
    for path in ["/v1/resources/pods", "/v1/resources/po", "/one", "/another"] {
        server.get(path).await;
    }
    let found = samples(&scrape(&server).await);
    assert_eq!(found[r#"http_request_duration_seconds_count{route="/v1/resources/{kind}"}"#], 2.0);
    assert_eq!(found[r#"http_requests_total{route="unmatched",code="404"}"#], 2.0);
    let stale: Vec<_> = found.iter().filter(|(series, _)| series.starts_with("stream_staleness")).collect();
    let [(series, seconds)] = stale[..] else { panic!("{stale:?}") };
    assert_eq!(series, r#"stream_staleness_seconds{cluster="e\"u\\",resource="pods",namespace=""}"#);
    assert!((3600.0..7200.0).contains(seconds));

    let (metrics, store) = (Metrics::default(), feeder.store());
    let meter = ClusterMeter::new(&metrics, "gone");
    meter.note_batch(&[]);
    meter.note_commit(Some(an_hour_ago), Default::default(), 7);
    meter.note_restart();
    let found = samples(&metrics.scrape(store).await.unwrap());
    assert!(found[r#"sync_lag_seconds{cluster="gone"}"#] >= 3600.0);
    assert_eq!(found[r#"sync_errors_total{cluster="gone",source="worker"}"#], 1.0);
    drop(meter);
    store.close().await;
    let text = metrics.scrape(store).await.unwrap();
    assert!(!text.contains("gone") && samples(&text)["store_up"] == 0.0, "{text}");
}
on_both_databases!(labels_stay_bounded_and_stay_text);

#[tokio::test]
async fn the_alerts_fire_when_they_should() {
    run_tool("promtool", &["check", "rules", "deploy/alerts.yaml"]).await.unwrap();
    run_tool("promtool", &["test", "rules", "tests/fixtures/alerts.yaml"]).await.unwrap();
}
