//! Several workers on one Postgres.

use std::cell::Cell;
use std::time::Duration;

use sqlx::{Connection, PgConnection};

use super::{MAPS, STATES, Scene, entry_of};
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::process::Process;
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

/// Waits until these workers hold one cluster each time that they are named, and nobody else holds any.
async fn wait_for_holders(tables: &Tables<'_>, workers: &[&Process]) {
    let mut ids: Vec<String> = workers.iter().map(|worker| worker.id().to_string()).collect();
    ids.sort();
    let ids: Vec<&str> = ids.iter().map(String::as_str).collect();
    tables.wait_for("SELECT split_part(worker, ':', 2) FROM clusters ORDER BY 1", &ids).await;
}

/// Changes a namespace for as long as it is told to, and returns what the log must then hold.
async fn churn(tenant: &Tenant, goes_on: &Cell<bool>) -> Vec<String> {
    let (mut expected, mut pace) = (Vec::new(), tokio::time::interval(Duration::from_millis(200)));
    for name in (0..).map(|round| format!("map-{}", round % 3)).take_while(|_| goes_on.get()) {
        pace.tick().await;
        tenant.add_map(&name).await;
        tenant.change_map(&name, 1).await;
        tenant.delete_map(&name).await;
        expected.extend(["added", "modified", "deleted"].map(|op| format!("{op} {name}")));
    }
    tenant.add_map("last").await;
    expected.push("added last".into());
    expected
}

#[tokio::test]
async fn workers_share_and_take_over_with_nothing_lost_or_doubled() {
    let (scene, database) = (Scene::new().await, Database::postgres().await);
    scene.configure(&[&entry_of("east", &scene.east), &entry_of("west", &scene.west)]);
    let (kubetables, churning) = (scene.kubetables(&database), Cell::new(true));
    let mut first = kubetables.spawn(&["sync"]);
    let tables = Tables::of(&database).await;
    tables.wait_for(STATES, &["east live live", "west live live"]).await;

    let turmoil = async {
        let mut second = kubetables.spawn(&["sync"]);
        wait_for_holders(&tables, &[&first, &second]).await;
        first.kill9();
        wait_for_holders(&tables, &[&second, &second]).await;
        let mut third = kubetables.spawn(&["sync"]);
        wait_for_holders(&tables, &[&second, &third]).await;
        kubetables.ok(&["rebuild"]).await;

        // Its leases cannot lapse, so only its successor's knowing that it has ended can free them.
        third.kill9();
        let sql = format!("UPDATE kt_workers SET seen_at = seen_at + 3600000 WHERE pid = {}", third.id());
        tables.execute(&sql).await;
        let restarted = kubetables.spawn(&["sync"]);
        wait_for_holders(&tables, &[&second, &restarted]).await;
        assert!(second.terminate().await.success(), "{}", second.stderr());
        wait_for_holders(&tables, &[&restarted, &restarted]).await;
        churning.set(false);
        restarted
    };
    let (east, west, last) = tokio::join!(churn(&scene.east, &churning), churn(&scene.west, &churning), turmoil);

    tables.wait_for(MAPS, &["east last", "west last"]).await;
    for (cluster, expected) in [("east", east), ("west", west)] {
        let log = format!("SELECT op, name FROM changes WHERE cluster = '{cluster}' ORDER BY seq");
        assert_eq!(tables.lines(&log).await, expected);
    }
    kubetables.ok(&["verify"]).await;
    assert!(kubetables.ok(&["status"]).await.contains(&format!(":{}", last.id())));
}

#[tokio::test]
async fn a_worker_that_is_paused_in_a_transaction_is_displaced_and_stays_out() {
    let (scene, database) = (Scene::new().await, Database::postgres().await);
    scene.configure(&[&entry_of("east", &scene.east)]);
    let kubetables = scene.kubetables(&database);
    let mut paused = kubetables.spawn(&["sync"]);
    let tables = Tables::of(&database).await;
    tables.wait_for(STATES, &["east live live"]).await;
    let mut standby = kubetables.listen(&["run"]).await;
    let (once, epoch) = (kubetables.run(&["sync", "--once"]).await, "SELECT epoch FROM kt_clusters");
    assert!(once.status.success() && String::from_utf8_lossy(&once.stderr).contains("left to the worker"), "{once:?}");
    assert_eq!(tables.lines(epoch).await, ["1"]);

    // The lock holds the worker at the start of a COPY, which then waits for data that does not come.
    let mut connection = PgConnection::connect(database.url()).await.unwrap();
    sqlx::raw_sql("BEGIN; LOCK kt_log IN SHARE MODE").execute(&mut connection).await.unwrap();
    scene.east.add_map("a").await;
    let copying = "SELECT wait_event FROM pg_stat_activity WHERE datname = current_database() \
                   AND state = 'active' AND query LIKE 'COPY kt_log%'";
    let watcher = &mut PgConnection::connect(database.url()).await.unwrap();
    let mut copy_waits_for = async |event: &str| {
        let waits = async || {
            sqlx::query_scalar::<_, Option<String>>(copying).fetch_all(&mut *watcher).await.unwrap()
                == [Some(event.to_owned())]
        };
        eventually(&format!("a COPY waits for {event}"), waits).await;
    };
    copy_waits_for("relation").await;
    paused.pause().await;
    connection.close().await.unwrap();
    copy_waits_for("ClientRead").await;
    scene.east.change_map("a", 1).await;
    let changes = "SELECT op FROM changes ORDER BY seq";
    tables.wait_for(changes, &["added", "modified"]).await;

    let taken = tables.lines(epoch).await;
    paused.signal("CONT");
    eventually("the woken worker stands by", async || paused.stderr().contains("its lease has passed")).await;
    scene.east.delete_map("a").await;
    tables.wait_for(changes, &["added", "modified", "deleted"]).await;
    assert_eq!(tables.lines(epoch).await, taken);
    wait_for_holders(&tables, &[&standby.process]).await;

    assert!(standby.process.terminate().await.success());
    wait_for_holders(&tables, &[&paused]).await;
}

#[tokio::test]
async fn a_cluster_goes_to_a_worker_that_lists_it_and_reaches_it() {
    let (scene, database) = (Scene::new().await, Database::postgres().await);
    let (east, west) = (entry_of("east", &scene.east), entry_of("west", &scene.west));
    scene.configure(&[&east, &super::entry("west", "absent")]);
    let kubetables = scene.kubetables(&database);
    let first = kubetables.spawn(&["sync"]);
    let tables = Tables::of(&database).await;
    tables.wait_for(STATES, &["east live live", "west failed failed"]).await;

    let other =
        scene.write("other.toml", &format!("kinds = ['cm']\nnamespaces = ['{}']\n{west}", scene.west.namespace));
    let second = kubetables.spawn(&["sync", "--config", other.to_str().unwrap()]);
    scene.west.add_map("a").await;
    tables.wait_for(MAPS, &["west a"]).await;
    wait_for_holders(&tables, &[&first, &second]).await;
}
