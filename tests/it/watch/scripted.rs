//! Lists and watches against answers that only a scripted server gives on demand.

use std::time::{Duration, Instant};

use axum::response::{IntoResponse, Response};
use http::StatusCode;
use kubetables::cluster::{Tuning, Turns};
use kubetables::model::Resource;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{cluster, list, quick, target};
use crate::support::control_plane::write_kubeconfig;
use crate::support::eventually;
use crate::support::mock::Mock;
use crate::support::process::free_port;
use crate::support::recorder::{Recorder, Transcript};

const LIST: &str = "limit=2";
const PROBE: &str = "limit=1";

fn ok(body: impl ToString) -> Response {
    body.to_string().into_response()
}

fn page(names: &[&str], version: &str, next: &str) -> Value {
    let items: Vec<_> = names.iter().map(|name| json!({"metadata": {"name": name}})).collect();
    json!({"metadata": {"resourceVersion": version, "continue": next}, "items": items})
}

fn event(name: &str, version: &str) -> String {
    let object = json!({"metadata": {"name": name, "resourceVersion": version}});
    format!("{}\n", json!({"type": "MODIFIED", "object": object}))
}

async fn follow(mock: &Mock, position: Option<&str>) -> Transcript {
    Transcript::follow(&cluster(mock.kubeconfig.clone()).await, &target("", "Pod", "a"), position)
}

#[tokio::test]
async fn throttling_is_waited_out_at_the_same_position() {
    let status = format!("{:#}", json!({"kind": "Status", "code": 429}));
    let throttled = (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "1")], status);
    let mock = Mock::start([
        (PROBE, ok(page(&[], "5", ""))),
        ("resourceVersion=5", throttled.into_response()),
        (PROBE, ok(page(&[], "5", ""))),
        ("resourceVersion=5", ok(event("a", "6"))),
    ])
    .await;
    let started = Instant::now();
    assert_eq!(follow(&mock, Some("5")).await.until("Changed a").await, ["Live", "Changed a"]);
    assert!(started.elapsed() >= Duration::from_secs(1));
}

#[tokio::test]
async fn a_relist_waits_for_a_turn_which_silent_clusters_do_not_keep() {
    let (shared, started, pods) = (Turns::default(), Instant::now(), target("", "Pod", "a"));
    let mock = Mock::start([(PROBE, ok(page(&[], "4", ""))), (LIST, ok(page(&["a"], "4", "")))]).await;
    let (silent, mut streams) = (Mock::start([]).await, Vec::new());
    for _ in 0..4 {
        let cluster = cluster(silent.kubeconfig.clone()).await.taking_turns(&shared);
        streams.extend([(); 2].map(|()| Transcript::follow(&cluster, &pods, None)));
    }
    eventually("four clusters list two streams each", async || silent.requests().len() == 8).await;

    let fifth = cluster(mock.kubeconfig.clone()).await.taking_turns(&shared);
    let mut stream = Transcript::follow(&fifth, &pods, Some("5"));
    assert!(stream.until("Live").await.ends_with(&list("Rewound", &["a"])));
    assert!(started.elapsed() >= Duration::from_secs(5));
}

#[tokio::test]
async fn half_a_line_is_dropped_and_asked_for_again() {
    let mock = Mock::start([
        (PROBE, ok(page(&[], "5", ""))),
        ("resourceVersion=5", ok(event("a", "6") + &event("b", "7")[..40])),
        (PROBE, ok(page(&[], "7", ""))),
        ("resourceVersion=6", ok(event("b", "7"))),
    ])
    .await;
    let notes = follow(&mock, Some("5")).await.until("Changed b").await;
    assert_eq!(notes, ["Live", "Changed a", "CatchingUp", "Changed b"]);
}

#[tokio::test]
async fn a_refused_watch_from_an_old_version_relists() {
    let mock = Mock::start([
        (PROBE, ok(page(&[], "9", ""))),
        ("resourceVersion=5", StatusCode::GONE.into_response()),
        (LIST, ok(page(&["a"], "9", ""))),
    ])
    .await;
    assert_eq!(follow(&mock, Some("5")).await.until("Live").await, list("Expired", &["a"]));
}

#[tokio::test]
async fn a_cut_list_never_finishes() {
    let whole = page(&["a"], "5", "").to_string();
    let mock = Mock::start([(LIST, ok(&whole[..whole.len() - 2])), (LIST, ok(&whole))]).await;
    let mut stream = follow(&mock, None).await;
    let notes = stream.until("Failed").await;
    assert_eq!(notes, ["Listing", "ListStarted NoPosition", "Listed a", "Failed"]);
    assert_eq!(stream.until("Live").await, list("NoPosition", &["a"]));
}

async fn expiring_pages() -> Mock {
    Mock::start([
        ("continue=old", StatusCode::GONE.into_response()),
        (LIST, ok(page(&["a"], "5", "old"))),
        (LIST, ok(page(&["b"], "9", ""))),
    ])
    .await
}

#[tokio::test]
async fn an_expired_continue_token_restarts_the_list() {
    let mock = expiring_pages().await;
    let mut stream = follow(&mock, None).await;
    stream.until("Listed a").await;
    assert_eq!(stream.until("Live").await, list("NoPosition", &["b"]));

    let mock = expiring_pages().await;
    let mut sink = Recorder(mpsc::channel(1).0);
    let version = cluster(mock.kubeconfig.clone()).await.list(&target("", "Pod", "a"), &mut sink).await;
    assert_eq!(version.unwrap(), "9");
    assert_eq!(mock.requests().len(), 3);
}

#[tokio::test]
async fn a_slow_sink_is_not_taken_for_a_silent_server() {
    let mock = Mock::start([(LIST, ok(page(&["a", "b", "c"], "5", "")))]).await;
    let silence = Duration::from_secs(5);
    let tuning = Tuning { list_silence: silence, ..quick() };
    let cluster = cluster(mock.kubeconfig.clone()).await.with_tuning(tuning);
    let mut stream = Transcript::follow(&cluster, &target("", "Pod", "a"), None);
    let mut notes = stream.until("Listing").await;
    tokio::time::sleep(silence.mul_f32(1.2)).await;
    notes.extend(stream.until("Live").await);
    assert_eq!(notes, list("NoPosition", &["a", "b", "c"]));
}

#[tokio::test]
async fn a_watch_held_far_past_its_end_must_catch_up_again() {
    let mock = Mock::start([
        (PROBE, ok(page(&[], "5", ""))),
        ("resourceVersion=5", ok(event("a", "6") + &event("b", "7"))),
        (PROBE, ok(page(&[], "8", ""))),
        ("resourceVersion=7", ok(event("c", "8"))),
    ])
    .await;
    let second = Duration::from_secs(1);
    let tuning = Tuning { watch: second, watch_grace: second / 2, ..quick() };
    let cluster = cluster(mock.kubeconfig.clone()).await.with_tuning(tuning);
    let mut stream = Transcript::follow(&cluster, &target("", "Pod", "a"), Some("5"));
    stream.until("Live").await;
    tokio::time::sleep(2 * second).await;
    let notes = stream.until("Changed c").await;
    assert_eq!(notes, ["Changed a", "Changed b", "CatchingUp", "Changed c"]);
}

#[tokio::test]
async fn a_server_that_is_down_is_reported_plainly() {
    let folder = tempfile::tempdir().unwrap();
    let server = json!({"server": format!("http://127.0.0.1:{}", free_port())});
    let cluster = cluster(write_kubeconfig(folder.path(), server, "admin")).await;
    let error = cluster.discover().await.unwrap_err().to_string();
    let expected = "the connection to the API server failed: Connection refused";
    assert!(error.starts_with(expected), "{error}");
}

#[tokio::test]
async fn a_body_that_is_not_a_status_is_not_quoted() {
    let page = (StatusCode::BAD_GATEWAY, r#"{"message": "Bearer admin-token"}"#);
    let mock = Mock::start([("", page.into_response())]).await;
    let error = cluster(mock.kubeconfig.clone()).await.identity().await.unwrap_err();
    assert_eq!(error.to_string(), "the API server answered 502: Bad Gateway");
}

#[tokio::test]
async fn plain_discovery_takes_preferred_versions_and_marks_failed_groups() {
    let group = |name: &str, versions: &[&str]| {
        let versions: Vec<_> = versions.iter().map(|version| json!({"version": version})).collect();
        json!({"name": name, "versions": versions, "preferredVersion": versions.last()})
    };
    let resources = |names: &[&str]| {
        let entry = |name| json!({"name": name, "kind": "K", "verbs": ["list", "watch"]});
        ok(json!({"resources": names.iter().map(entry).collect::<Vec<_>>()}))
    };
    let groups = [group("a", &["v1", "v2"]), group("dead", &["v1"])];
    let mock = Mock::start([
        ("/apis/a/v1", resources(&["things", "relics"])),
        ("/apis/a/v2", resources(&["things"])),
        ("/apis/dead/v1", StatusCode::SERVICE_UNAVAILABLE.into_response()),
        ("/api/v1", resources(&["pods", "pods/status"])),
        ("/apis", ok(json!({"kind": "APIGroupList", "groups": groups}))),
        ("/api", ok(json!({"kind": "APIVersions", "versions": ["v1"]}))),
    ])
    .await;
    let found = cluster(mock.kubeconfig.clone()).await.discover().await.unwrap();
    let describe = |resource: &Resource| format!("{} {}", resource.name(), resource.version);
    let names: Vec<_> = found.resources.iter().map(describe).collect();
    assert_eq!(names, ["pods v1", "things.a v2", "relics.a v1"]);
    assert_eq!(found.unknown_groups, ["dead"]);
}
