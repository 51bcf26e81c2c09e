//! Pages of the log, positions, and following the log through the library.

use fastrand::Rng;
use http::StatusCode;
use kubetables::query::ChangeQuery;
use kubetables::store::read::Since;
use serde_json::{Value, json};

use super::client::{Api, column, items};
use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, deployment, namespace, pod};
use crate::support::tables::execute;

on_both_databases!(
    pages_hold_each_entry_once,
    entries_are_filtered_and_say_what_changed,
    a_position_that_cannot_be_served_is_refused,
    a_follower_goes_on_from_a_saved_position,
);

async fn pages_hold_each_entry_once(database: Database) {
    let random = &mut Rng::with_seed(11);
    let east = Feeder::new(&database, "east").await;
    let mut feeders = [Feeder::on(east.store(), "west").await, east];
    let mut written = Vec::new();
    // Each pod changes often enough to be logged whole again, and is large enough for pages to end by size.
    for at in 1..=240 {
        let metadata = json!({"resourceVersion": at.to_string(), "annotations": {"note": "word ".repeat(4000)}});
        let object = pod("a", ["x", "y"][random.usize(..2)]).with(json!({"metadata": metadata}));
        feeders[usize::from(random.u8(..4) == 0)].put(at, object.clone());
        written.push(object);
    }
    for feeder in &mut feeders {
        feeder.commit().await;
    }
    let api = Api::new(feeders[0].store());
    for most in [20, 1000] {
        let entries = api.walk("/v1/changes?view=object", || random.usize(1..=most)).await;
        assert!(entries.iter().map(|entry| &entry["object"]).eq(&written));
        let newest_first = api.walk("/v1/changes?view=object&order=newest", || random.usize(1..=most)).await;
        assert!(newest_first.iter().rev().eq(&entries));
    }
    let page = api.json("/v1/changes?view=object&limit=1000").await;
    assert!(items(&page).len() < 100 && page["next_cursor"].is_string());

    let end = api.json("/v1/changes?limit=240").await;
    assert_eq!((&end["next_cursor"], &end["position"]), (&Value::Null, &json!(api.position().await)));
    let mut north = Feeder::on(feeders[0].store(), "north").await;
    north.put(300, pod("a", "new")).commit().await;
    let later = api.json(&format!("/v1/changes?position={}", end["position"].as_str().unwrap())).await;
    assert_eq!(column(items(&later), "cluster"), ["north"]);
}

async fn entries_are_filtered_and_say_what_changed(database: Database) {
    let mut feeder = Feeder::new(&database, "east").await;
    let managed =
        json!({"metadata": {"managedFields": [{"manager": "kubectl-label", "time": "2026-01-01T00:00:00Z"}]}});
    feeder.list(1000, "pods", [pod("a", "x").labelled("app", "cart"), pod("b", "y")]);
    feeder.put(2000, pod("a", "x").labelled("app", "web").with(managed));
    feeder.put(3000, namespace("a")).put(3000, deployment("b", "x"));
    feeder.list(4000, "pods", [pod("b", "y").with(json!({"metadata": {"resourceVersion": "2"}}))]).commit().await;
    let api = Api::new(feeder.store());

    let all = api.json("/v1/changes").await;
    let modified = json!({
        "cluster": "east", "seq": 3, "observed_at": "1970-01-01T00:00:02.000Z", "op": "modified", "resource": "pods",
        "namespace": "a", "name": "x", "uid": "Pod-a-x", "resource_version": "3", "manager": "kubectl-label",
        "diff": [{"path": "/metadata/labels/app", "old": "cart", "new": "web"}],
    });
    assert_eq!(items(&all)[2], modified);
    assert_eq!(items(&all)[6]["gap"], json!({"from": "1970-01-01T00:00:02.000Z", "reason": "relisted"}));
    assert_eq!(all["freshness"]["current"], true);
    for kinds in ["pods,secrets", "secrets,pods"] {
        let freshness = &api.json(&format!("/v1/changes?resource={kinds}")).await["freshness"];
        assert_eq!(column(freshness["behind"].as_array().unwrap(), "resource"), ["secrets"], "{kinds}");
    }
    for (query, expected) in [
        ("namespace=a", &[1, 3, 4, 6, 7][..]),
        ("resource=deploy,ns", &[4, 5]),
        ("kind=pod&name=x", &[1, 3, 6]),
        ("op=deleted,gap&cluster=east", &[6, 7]),
        ("name=nobody", &[]),
    ] {
        let entries = api.walk(&format!("/v1/changes?{query}"), || 2).await;
        assert_eq!(entries.iter().map(|entry| entry["seq"].as_i64().unwrap()).collect::<Vec<_>>(), expected, "{query}");
    }
}

async fn a_position_that_cannot_be_served_is_refused(database: Database) {
    let mut feeder = Feeder::new(&database, "east").await;
    let (api, mut positions) = (Api::new(feeder.store()), Vec::new());
    for name in ["x", "y", "z"] {
        feeder.put(1, pod("a", name)).commit().await;
        positions.push(api.position().await);
    }
    let elsewhere = Database::sqlite().await;
    let foreign = Api::new(Feeder::new(&elsewhere, "east").await.store()).position().await;
    let mut open_watch = api.watch("kind=pods", &positions[2]).await;
    let refuses = async |position: &str, status, cause| {
        for path in ["/v1/changes?", "/v1/watch?", "/v1/watch?kind=pods&"] {
            let problem = api.expect(status, &format!("{path}position={position}")).await;
            assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
        }
    };
    refuses(&foreign, StatusCode::GONE, "another store").await;

    execute(&database, "UPDATE kt_clusters SET horizon_seq = 2").await;
    refuses(&positions[0], StatusCode::GONE, "no longer kept").await;
    for path in ["/v1/changes".into(), format!("/v1/changes?position={}", positions[1])] {
        assert_eq!(column(items(&api.json(&path).await), "name"), ["z"]);
    }

    execute(&database, "UPDATE kt_clusters SET head = 2").await;
    refuses(&positions[2], StatusCode::GONE, "ahead of the log").await;
    assert_eq!(open_watch.change().await.name, "problem");
    assert!(open_watch.next().await.is_none());
}

async fn a_follower_goes_on_from_a_saved_position(database: Database) {
    let mut feeder = Feeder::new(&database, "east").await;
    feeder.put(1, namespace("a")).put(1, pod("a", "x")).put(1, namespace("b")).commit().await;
    let kinds = vec![feeder.store().catalog().await.unwrap().find("namespaces").unwrap().clone()];
    let query = ChangeQuery { kinds, ..ChangeQuery::default() };

    let mut batch = feeder.store().follow(query.clone(), Since::Horizon).next().await.unwrap();
    batch.start.pass(batch.items[0].0);
    let saved = batch.start.to_string();

    let mut follower = feeder.store().follow(query, Since::Position(saved.parse().unwrap()));
    for (name, then) in [("b", "c"), ("c", "d")] {
        let batch = follower.next().await.unwrap();
        assert_eq!(batch.items.iter().map(|(_, entry)| entry.name.as_deref()).collect::<Vec<_>>(), [Some(name)]);
        feeder.put(2, namespace(then)).commit().await;
    }
}
