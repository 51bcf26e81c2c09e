//! What a watch says, held against the lists before and after each change.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use http::StatusCode;
use kubetables::api::MAX_WATCHES;
use kubetables::model::stream::StreamState;
use kubetables::query::{ListQuery, Params};
use kubetables::store::Store;
use kubetables::store::read::Since;
use serde_json::{Value, json};

use super::client::Api;
use super::oracle::{Field, Filter, NAMESPACES, pick, plain, random_pod};
use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, deployment, namespace, pod, replicaset};
use crate::support::{DEADLINE, eventually};

on_both_databases!(
    a_watch_tells_how_each_entry_changes_its_list,
    a_watch_resumes_within_an_entry_that_revises_many_pods,
    a_watch_covers_new_clusters_all_kinds_and_freshness,
    stalled_watches_are_limited_and_hold_nothing,
);

type Rows = BTreeMap<String, Value>;

/// Makes one random change after another, and returns the rows of all pods before the first and after each.
async fn churn(feeder: &mut Feeder, api: &Api) -> Vec<Rows> {
    let (random, mut states) = (&mut Rng::with_seed(13), vec![Rows::new()]);
    for step in 0..160 {
        let namespace = *pick(random, &NAMESPACES[..2]);
        let (set, name) = (replicaset(namespace, "set"), format!("pod-{}", random.u8(..4)));
        let (pod, at) = (random_pod(random, namespace, &name), step / 5);
        match random.u8(..10) {
            0 => feeder.delete(at, pod),
            1 => feeder.delete(at, set),
            2 | 3 => feeder.put(at, set.owned_by(&deployment(namespace, ["cart", "web"][random.usize(..2)]))),
            4 => feeder.put(at, pod),
            _ => feeder.put(at, pod.owned_by(&set)),
        };
        feeder.commit().await;
        let rows = api.walk("/v1/resources/pods?", || 50).await;
        states.push(rows.into_iter().map(|row| (plain(&row["uid"]), row)).collect());
    }
    states
}

/// For each change, its events: a name, a uid and, unless the pod is gone, its row.
fn expected_events(states: &[Rows], filter: &Filter) -> Vec<Vec<Value>> {
    let events = |pair: &[Rows]| {
        let event = |uid: &String| {
            let (before, after) = (pair[0].get(uid), pair[1].get(uid));
            let name = match [before, after].map(|row| row.is_some_and(|row| filter.matches(row))) {
                [false, true] => "added",
                [true, true] if before != after => "modified",
                [true, false] if after.is_some() => "unmatched",
                [true, false] => "deleted",
                _ => return None,
            };
            Some(json!([name, uid, after]))
        };
        pair.iter().flat_map(Rows::keys).collect::<BTreeSet<_>>().into_iter().filter_map(event).collect()
    };
    states.windows(2).map(events).collect()
}

/// How many events a watch of pods would still send.
async fn events_after(store: &Store, query: &str, position: &str) -> usize {
    let pods = store.catalog().await.unwrap().find("pods").unwrap().clone();
    let query = ListQuery::parse_watched(&pods, &mut Params::parse(query).unwrap(), 0).unwrap();
    let batch = store.follow(query, Since::Position(position.parse().unwrap())).next().await.unwrap();
    assert!(!batch.has_more);
    batch.items.len()
}

async fn a_watch_tells_how_each_entry_changes_its_list(database: Database) {
    let mut feeder = Feeder::new(&database, "east").await;
    let api = Api::new(feeder.store());
    let start = api.position().await;
    let states = churn(&mut feeder, &api).await;
    let rows: Vec<Value> = states.iter().flat_map(Rows::values).cloned().collect();
    let (fields, random) = (Field::all(&api, &rows).await, &mut Rng::with_seed(17));
    let mut filters: Vec<Filter> = (0..24).map(|_| Filter::random(random, &fields, &rows)).collect();
    filters.extend([Filter::default(), Filter::default()]);
    // One column that another object decides, and one that has no history.
    filters[24].add("where", "workload_name=cart", |row| row["workload_name"] == "cart");
    filters[25].add("where", "annotation.example.com/note!=", |row| {
        !plain(&row["annotations"]["example.com/note"]).is_empty()
    });

    let mut names = BTreeSet::new();
    for filter in &filters {
        let (query, mut last_id) = (format!("kind=pods&position={start}{}", filter.query), String::new());
        let mut events = api.watch(&query, "").await;
        for expected in expected_events(&states, filter) {
            let mut found = Vec::new();
            for _ in &expected {
                let event = events.change().await;
                let row = &event.data["item"];
                found.push(json!([event.name, row["uid"], (event.name != "deleted").then_some(row)]));
                names.insert(event.name);
                last_id = event.id;
                if random.u8(..40) == 0 {
                    events = api.watch(&query, &last_id).await;
                }
            }
            found.sort_by_key(|event| plain(&event[1]));
            assert_eq!(found, expected, "{query}");
        }
        let last_id = if last_id.is_empty() { &start } else { &last_id };
        assert_eq!(events_after(feeder.store(), &filter.query, last_id).await, 0, "{query}");
    }
    assert_eq!(names, ["added", "deleted", "modified", "unmatched"].map(String::from).into());
}

async fn a_watch_resumes_within_an_entry_that_revises_many_pods(database: Database) {
    let mut feeder = Feeder::new(&database, "east").await;
    let (api, set) = (Api::new(feeder.store()), replicaset("a", "set"));
    let (query, count) = ("kind=pods&where=workload_kind=Deployment&view=object", 620);
    let mut events = api.watch(query, "").await;
    feeder.list(1, "pods", (0..count).map(|number| pod("a", &number.to_string()).owned_by(&set)));
    feeder.put(1, set.clone().owned_by(&deployment("a", "web"))).delete(1, pod("a", "0").owned_by(&set)).commit().await;
    for number in 0..count {
        let event = events.change().await;
        assert_eq!((event.summary(), &event.data["seq"]), (format!("added {number}"), &json!(count + 1)));
        assert_eq!(event.data["item"]["metadata"]["name"], number.to_string());
        if number == 30 || number == count - 1 {
            events = api.watch(query, &event.id).await;
        }
    }
    assert_eq!(events.change().await.summary(), "deleted 0");
}

async fn a_watch_covers_new_clusters_all_kinds_and_freshness(database: Database) {
    let mut east = Feeder::new(&database, "east").await;
    east.put(1, pod("a", "before")).commit().await;
    let api = Api::new(east.store());
    let mut pods = api.watch("kind=pods&namespace=a&fields=cluster,label.app", "").await;
    let (mut namespaces, mut log) = (api.watch("kind=ns&namespace=a", "").await, api.watch("namespace=a", "").await);
    assert_eq!(pods.next().await.unwrap().data["current"], true);

    east.state(2, "pods", StreamState::Forbidden, Some("no rights")).commit().await;
    let event = pods.first(|name| name == "freshness").await;
    assert_eq!((&event.data["current"], &event.data["behind"][0]["error"]), (&json!(false), &json!("no rights")));

    let mut west = Feeder::on(east.store(), "west").await;
    west.put(3, namespace("b")).put(3, namespace("a")).put(3, pod("b", "other"));
    west.put(3, pod("a", "x").labelled("app", "cart")).commit().await;
    let expected = json!({
        "cluster": "west", "seq": 4, "observed_at": "1970-01-01T00:00:00.003Z", "op": "added", "namespace": "a",
        "name": "x", "item": {"cluster": "west", "label.app": "cart"},
    });
    assert_eq!(pods.change().await.data, expected);
    assert_eq!(namespaces.change().await.summary(), "added a");
    for expected in ["added a", "added x"] {
        assert_eq!(log.change().await.summary(), expected);
    }

    // A quiet watch still moves on, or it would fall behind the horizon.
    west.put(4, pod("b", "another")).commit().await;
    assert_eq!(pods.first(|name| name == "bookmark").await.id, api.position().await);
}

async fn stalled_watches_are_limited_and_hold_nothing(database: Database) {
    let mut feeder = Feeder::new(&database, "east").await;
    let (api, mut stalled) = (Api::new(feeder.store()), Vec::new());
    for _ in 0..MAX_WATCHES {
        stalled.push(api.watch("kind=pods", "").await);
    }
    let problem = api.expect(StatusCode::TOO_MANY_REQUESTS, "/v1/watch").await;
    assert!(problem["detail"].as_str().unwrap().contains("limit of 256"));
    stalled.pop();
    eventually("a place is free", async || api.send("/v1/watch", &[]).await.status().is_success()).await;

    // More of them than there are connections stop reading in the middle of a read.
    for events in &mut stalled[..20] {
        events.next().await;
        assert!(futures::FutureExt::now_or_never(events.next()).is_none());
    }
    let mut prompt = api.watch("kind=pods", "").await;
    feeder.put(1, pod("a", "x")).put(1, pod("a", "y")).commit().await;
    for events in [&mut prompt, &mut stalled[0]] {
        assert_eq!([events.change().await.summary(), events.change().await.summary()], ["added x", "added y"]);
    }
    // Closing waits for every transaction.
    tokio::time::timeout(DEADLINE, feeder.close()).await.unwrap();
}
