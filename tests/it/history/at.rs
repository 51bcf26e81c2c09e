//! Which times can be asked about, and what the answers say of themselves.

use kubetables::model::time::HOUR;
use serde_json::json;

use super::{T0, iso, lines, refusal};
use crate::on_both_databases;
use crate::reports::{answer, ask};
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, pod};

async fn times_outside_the_history_are_refused_and_holes_are_flagged(database: Database) {
    let mut east = Feeder::new(&database, "east").await;
    east.list(T0, "pods", [pod("shop", "a")]).put(T0 + HOUR, pod("shop", "b"));
    east.list(T0 + 3 * HOUR, "pods", [pod("shop", "a")]).put(T0 + 6 * HOUR, pod("shop", "c")).commit().await;
    let store = east.store();
    Feeder::on(store, "west").await.list(T0 + 4 * HOUR, "pods", [pod("shop", "w")]).commit().await;
    let path = |at, rest| format!("/v1/resources/pods?sort=name&at={}{rest}", iso(at));

    let early = refusal(store, &path(T0 - 1, "")).await;
    assert!(early.ends_with("the earliest time is 2025-01-01T00:00:00.000Z"), "{early}");
    assert!(refusal(store, &path(T0, "&cluster=west")).await.ends_with("2025-01-01T04:00:00.000Z"));
    assert!(refusal(store, "/v1/usage?at=2999-01-01").await.contains("is in the future"));

    let sound = answer(store, &path(T0 + HOUR, "&cluster=east")).await;
    assert_eq!(
        sound["freshness"],
        json!({"current": true, "as_of": iso(T0 + HOUR), "behind": [], "at": iso(T0 + HOUR)})
    );
    let holed = answer(store, &path(T0 + 2 * HOUR, "")).await;
    assert_eq!(lines(&holed["items"], "name"), ["a", "b"]);
    assert_eq!(holed["freshness"]["current"], false);
    assert_eq!(
        lines(&holed["freshness"]["gaps"], "cluster reason from to"),
        [
            "east relisted 2025-01-01T01:00:00.000Z 2025-01-01T03:00:00.000Z",
            "west before_history - 2025-01-01T04:00:00.000Z"
        ]
    );

    crate::support::tables::Tables::of(&database).await.execute("UPDATE kt_clusters SET heartbeat_at = NULL").await;
    let late = answer(store, &path(T0 + 5 * HOUR, "")).await;
    assert_eq!(lines(&late["freshness"]["gaps"], "cluster reason"), ["west after_last_sync"]);
    let kubetables = Kubetables::new(&database);
    let note = async |at| String::from_utf8(kubetables.run(&["get", "pods", "--at", &iso(at)]).await.stderr).unwrap();
    assert_eq!(note(T0 + 4 * HOUR).await, "");
    assert!(note(T0 + 5 * HOUR).await.contains("west: pods: not synced after 2025-01-01T04:00:00.000Z"));
}

async fn a_past_answer_has_its_bodies_and_keeps_its_etag(database: Database) {
    let noted = |note| pod("shop", "a").with(json!({"metadata": {"annotations": {"note": note}}}));
    let mut feeder = Feeder::new(&database, "east").await;
    feeder.put(T0, noted("first")).put(T0 + 10, noted("second")).commit().await;
    let store = feeder.store().clone();
    let path =
        |at| format!("/v1/resources/pods?fields=name,resource_version,annotations,annotation.note&at={}", iso(at));
    let etag = async |at| ask(&store, &path(at)).await.headers()["etag"].clone();
    let (settled, open) = (etag(T0 + 5).await, etag(T0 + 20).await);

    feeder.delete(T0 + 15, noted("second")).commit().await;
    assert_eq!(etag(T0 + 5).await, settled);
    assert_ne!(etag(T0 + 20).await, open);
    let row =
        json!({"name": "a", "resource_version": "1", "annotations": {"note": "first"}, "annotation.note": "first"});
    assert_eq!(answer(&store, &path(T0 + 5)).await["items"], json!([row]));
    let deleted = answer(&store, &format!("/v1/resources/pods/a?at={}", iso(T0 + 14))).await;
    assert_eq!(deleted["metadata"]["annotations"]["note"], "second");
}

on_both_databases!(
    times_outside_the_history_are_refused_and_holes_are_flagged,
    a_past_answer_has_its_bodies_and_keeps_its_etag
);
