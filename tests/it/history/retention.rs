//! Retention's limits, and its place beside sync.

use kubetables::model::stream::StreamState;
use kubetables::model::time::{self, DAY, HOUR};
use kubetables::store::Error;
use serde_json::{Value, json};

use super::{T0, prune};
use crate::on_both_databases;
use crate::reports::{ask, shell};
use crate::support::control_plane::CONTEXT;
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, object, pod};
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

/// About 10 KB that do not compress.
fn bulky(name: &str, random: &mut fastrand::Rng) -> Value {
    let text: String = (0..10_000).map(|_| random.alphanumeric()).collect();
    object("v1", "ConfigMap", "shop", name).with(json!({"data": {"text": text}}))
}

async fn bytes_are_bounded_and_current_state_does_not_count(database: Database) {
    let (mut feeder, mut random) = (Feeder::new(&database, "east").await, fastrand::Rng::with_seed(1));
    feeder.list(T0, "configmaps", (0..40).map(|index| bulky(&format!("map-{index}"), &mut random)).collect::<Vec<_>>());
    feeder.put(T0 + 1, pod("shop", "a")).put(T0 + 2, pod("shop", "a").labelled("a", "b")).commit().await;
    prune(&feeder, "35d", "100Ki", T0 + HOUR).await;
    let tables = Tables::of(&database).await;
    assert_eq!(tables.lines("SELECT count(*) FROM changes").await, ["42"]);

    let mut pages = Vec::new();
    for round in 1..=4 {
        for step in 0..66 {
            feeder.put(T0 + round * HOUR + step, bulky("map-0", &mut random));
        }
        feeder.commit().await;
        prune(&feeder, "35d", "100Ki", T0 + round * HOUR + 1000).await;
        let count = "SELECT count(*) FROM changes";
        assert!(tables.rows(count).await[0][0].as_i64() >= Some(66), "the last minute stays");
        prune(&feeder, "35d", "100Ki", T0 + round * HOUR + HOUR / 2).await;
        assert!((8..=13).contains(&tables.rows(count).await[0][0].as_i64().unwrap()));
        // The other objects' baselines, and this one's entries from its last whole body before the horizon.
        assert_eq!(tables.lines("SELECT count(*) FROM kt_log").await, [(39 + 2 + 34).to_string()]);
        if !database.is_postgres() {
            pages.push(shell(&database, "PRAGMA page_count")[0].parse::<u32>().unwrap());
        }
    }
    // A round writes more than 40 pages. Postgres reuses space only once autovacuum has come by.
    assert!(pages.windows(2).skip(1).all(|pair| pair[1] < pair[0] + 10), "{pages:?}");
    assert_eq!(tables.lines("SELECT count(*) FROM objects").await, ["41"]);
    assert_eq!(tables.lines("SELECT count(*) FROM kt_sealed_usage").await, ["2"], "parts of a day are merged");

    let fenced = feeder.pruner();
    let _successor = Feeder::on(feeder.store(), "east").await;
    let outcome = fenced.run(Default::default(), T0 + 40 * DAY, &Default::default()).await;
    assert!(matches!(outcome, Err(Error::Fenced(_))), "{outcome:?}");
}

async fn sync_drops_old_history_unless_told_not_to(database: Database) {
    let tenant = Tenant::new().await;
    let (kubetables, mut feeder) = (tenant.kubetables(&database), Feeder::new(&database, CONTEXT).await);
    for (days_ago, name) in [(39, "first"), (37, "second")] {
        let at = (time::now() / DAY - days_ago) * DAY;
        feeder.put(at, pod("shop", name)).delete(at + HOUR, pod("shop", name));
    }
    feeder.close().await;
    let (tables, pods) = (Tables::of(&database).await, "SELECT name FROM pods_history ORDER BY 1");
    kubetables.ok(&tenant.narrow(&["sync", "--once", "--retention-age", "unlimited"], "configmaps")).await;
    assert_eq!(tables.lines(pods).await, ["first", "second"]);
    kubetables.ok(&tenant.narrow(&["sync", "--once", "--retention-age", "38d"], "configmaps")).await;
    assert_eq!(tables.lines(pods).await, ["second"]);
    let _worker = kubetables.spawn(&tenant.narrow(&["sync"], "configmaps"));
    tables.wait_for(pods, &[]).await;
    assert_eq!(tables.lines("SELECT count(*) FROM daily_usage WHERE pod_hours = 1").await, ["2"]);
    assert!(kubetables.fails(&["sync", "--retention-bytes", "0"]).await.contains("such as 4Gi"));
}

async fn a_report_on_the_past_gets_a_new_etag_when_that_is_dropped(database: Database) {
    let mut feeder = Feeder::new(&database, "east").await;
    feeder.list(T0, "pods", [pod("shop", "a"), pod("shop", "b")]).delete(T0 + HOUR, pod("shop", "a")).commit().await;
    // A live stream would turn `stopped` if the test were held up, which changes the tag too.
    feeder.state(T0 + HOUR, "pods", StreamState::Failed, None).commit().await;
    let etag = async || ask(feeder.store(), "/v1/reports/image_runs").await.headers()["etag"].clone();
    let before = etag().await;
    assert_eq!(etag().await, before);
    prune(&feeder, "1h", "unlimited", T0 + DAY).await;
    assert_ne!(etag().await, before);
}

on_both_databases!(
    bytes_are_bounded_and_current_state_does_not_count,
    sync_drops_old_history_unless_told_not_to,
    a_report_on_the_past_gets_a_new_etag_when_that_is_dropped,
);
