//! Two servers of one store, one of which reads a hot standby.

use http::{Method, StatusCode};
use kubetables::model::time;
use kubetables::store::{Error, Mode, SqlLimits, Store};
use serde_json::Value;

use crate::http_api::client::{Events, column, items};
use crate::support::binary::{Kubetables, Server};
use crate::support::database::Database;
use crate::support::feeder::{Feeder, pod};
use crate::support::postgres::Postgres;
use crate::support::shells::stock_query;
use crate::support::tables::execute;
use crate::support::{DEADLINE, eventually};

const LIST: &str = "/v1/resources/pods?sort=name&limit=1";

fn next_page(page: &Value) -> String {
    format!("{LIST}&cursor={}", page["next_cursor"].as_str().unwrap())
}

fn watch_from(page: &Value) -> String {
    format!("/v1/watch?kind=pods&position={}", page["position"].as_str().unwrap())
}

async fn until_answered(server: &Server, path: &str) -> reqwest::Response {
    eventually("the replica catches up", async || {
        let answer = server.get(path).await;
        assert!(matches!(answer.status(), StatusCode::OK | StatusCode::SERVICE_UNAVAILABLE), "{}", answer.status());
        answer.error_for_status().ok()
    })
    .await
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_server_on_a_standby_continues_what_another_began() {
    let primary = Postgres::start().await;
    let database = primary.database().await;
    let mut feeder = Feeder::new(&database, "east").await;
    feeder.list(time::now(), "pods", ["a", "b"].map(|name| pod("shop", name))).catch_up().await;
    // A heartbeat that outlasts the test, so that both servers agree on freshness.
    execute(&database, &format!("UPDATE kt_clusters SET heartbeat_at = {}", time::now() + time::HOUR)).await;
    let mut standby = primary.standby().await;
    standby.settings.push("max_standby_streaming_delay=0".into());
    standby.restart().await;
    let copy = Database::at(database.url().replace(&primary.url(), &standby.url()));
    let (writer, reader) = (Kubetables::new(&database), Kubetables::new(&copy));
    let (first, second) = tokio::join!(writer.listen(&["serve"]), reader.listen(&["serve"]));

    assert_eq!(reader.ok(&["get", "pods", "--sort", "name", "-o", "name"]).await, "pod/a\npod/b\n");
    assert_eq!(reader.sql("SELECT name FROM pods").await.len(), 2);
    assert!(reader.fails(&["rebuild"]).await.contains("read-only replica"));
    let (page, etag) = (first.json(LIST).await, first.get(LIST).await.headers()["etag"].clone());
    assert_eq!(column(items(&second.json(&next_page(&page)).await), "name"), ["b"]);
    let repeated = second.request(Method::GET, LIST).header("if-none-match", etag).send().await.unwrap();
    assert_eq!(repeated.status(), StatusCode::NOT_MODIFIED);
    let mut watch = Events::new(second.get(&watch_from(&page)).await.bytes_stream());
    feeder.put(time::now(), pod("shop", "c")).commit().await;
    assert_eq!(watch.change().await.data["name"], "c");

    // The standby falls behind by a change, and then by a cluster too.
    let on_standby = |sql| stock_query(copy.url(), sql).unwrap();
    on_standby("SELECT pg_wal_replay_pause()");
    eventually("it pauses", async || on_standby("SELECT pg_get_wal_replay_pause_state()") == "paused\n").await;
    feeder.put(time::now(), pod("shop", "aa")).commit().await;
    let ahead = first.json(LIST).await;
    Feeder::on(feeder.store(), "west").await.put(time::now(), pod("shop", "w")).commit().await;
    let west = first.json(&format!("{LIST}&cluster=west")).await;
    for path in [next_page(&ahead), watch_from(&ahead), watch_from(&west)] {
        let answer = second.get(&path).await;
        assert_eq!(answer.status(), StatusCode::SERVICE_UNAVAILABLE, "{path}");
        assert!(answer.headers().contains_key("retry-after"));
    }
    eventually("the standby's answers are no longer current", async || {
        feeder.catch_up().await;
        tokio::time::sleep(std::time::Duration::from_millis(500)).await;
        second.json(LIST).await["freshness"]["current"] == false
    })
    .await;
    on_standby("SELECT pg_wal_replay_resume()");
    let page: Value = until_answered(&second, &next_page(&ahead)).await.json().await.unwrap();
    assert_eq!(column(items(&page), "name"), ["aa"]);
    let mut watch = Events::new(until_answered(&second, &watch_from(&ahead)).await.bytes_stream());
    assert_eq!(watch.change().await.data["name"], "w");

    // Replay of a lock ends the query that is in its way. `Error::Db` is what the server answers with 503.
    let store = Store::open(&copy.url().parse().unwrap(), Mode::Read).await.unwrap();
    let endless = "WITH RECURSIVE n(i) AS (SELECT count(*) FROM pods UNION ALL SELECT i FROM n) SELECT count(*) FROM n";
    let conflict = async {
        let running = "SELECT count(*) FROM pg_stat_activity WHERE state = 'active' AND query ~ '[(]WITH RECURSIVE'";
        eventually("the query runs", async || on_standby(running) == "1\n").await;
        execute(&database, "BEGIN; LOCK TABLE kt_pods; COMMIT").await;
    };
    let (outcome, ()) =
        tokio::join!(store.sql(endless, SqlLimits { rows: 1, mebibytes: 1, duration: DEADLINE }), conflict);
    assert!(
        matches!(&outcome, Err(error @ Error::Db(_)) if error.to_string().contains("recovery; try again")),
        "{outcome:?}"
    );
}
