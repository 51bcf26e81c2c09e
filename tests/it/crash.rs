//! A worker that is killed loses nothing and logs nothing twice.

use std::cell::Cell;
use std::convert::Infallible;

use axum::body::Body;
use axum::response::IntoResponse;
use futures::{StreamExt, stream};
use http::StatusCode;

use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::mock::Mock;
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

on_both_databases!(killed_in_the_first_list, killed_again_and_again_under_churn);

async fn killed_in_the_first_list(database: Database) {
    let tenant = Tenant::new().await;
    for name in ["a", "b", "c", "d", "e"] {
        tenant.add_map(name).await;
    }
    // The real list, from a server that falls silent within its fourth object.
    let list = tenant.plane.request(http::Method::GET, &tenant.path("configmaps"), None).await.unwrap();
    let start = list[..list.find(r#""name":"d""#).unwrap()].to_owned();
    let stalling = Body::from_stream(stream::iter([Ok::<_, Infallible>(start)]).chain(stream::pending()));
    let refusals = ["kube-system", "/version", "/apis", "/api"].map(|url| (url, StatusCode::FORBIDDEN.into_response()));
    let mock = Mock::start([("configmaps", stalling.into_response())].into_iter().chain(refusals)).await;
    let (kubetables, sync) = (tenant.kubetables(&database), tenant.narrow(&["sync", "--once"], "configmaps"));
    let mut worker = kubetables.clone().with_kubeconfig(&mock.kubeconfig).spawn(&sync);
    let tables = Tables::of(&database).await;
    tables.wait_for("SELECT name FROM configmaps ORDER BY name", &["a", "b", "c"]).await;
    worker.kill9();
    assert_eq!(tables.lines("SELECT state, synced_at, resource_version FROM sync_status").await, ["listing null null"]);

    tenant.delete_map("a").await;
    tenant.change_map("b", 1).await;
    kubetables.ok(&sync).await;
    let expected = ["1 added a", "2 added b", "3 added c", "4 modified b", "5 added d", "6 added e", "7 deleted a"];
    assert_eq!(tables.lines("SELECT seq, op, name FROM changes ORDER BY seq").await, expected);
    kubetables.ok(&["verify"]).await;
}

async fn killed_again_and_again_under_churn(database: Database) {
    let tenant = Tenant::new().await;
    let kubetables = tenant.kubetables(&database);
    let once = tenant.narrow(&["sync", "--once"], "configmaps");
    kubetables.ok(&once).await;
    let (tables, churning) = (Tables::of(&database).await, Cell::new(true));

    let churn = async {
        let mut expected = Vec::new();
        for name in (0..).map(|round| format!("map-{}", round % 3)).take_while(|_| churning.get()) {
            tenant.add_map(&name).await;
            expected.push(format!("added {name}"));
            for value in 0..5 {
                tenant.change_map(&name, value).await;
                expected.push(format!("modified {name}"));
            }
            tenant.delete_map(&name).await;
            expected.push(format!("deleted {name}"));
        }
        expected
    };
    let kills = async {
        let head = async || tables.rows("SELECT seq FROM clusters").await[0][0].as_u64().unwrap();
        for _ in 0..5 {
            let (before, mut worker) = (head().await, kubetables.spawn(&tenant.narrow(&["sync"], "configmaps")));
            eventually("the worker writes", async || head().await > before + 3).await;
            worker.kill9();
        }
        churning.set(false);
    };
    let (expected, ()) = tokio::join!(churn, kills);
    tenant.add_map("last").await;
    kubetables.ok(&once).await;

    assert_eq!(tables.lines("SELECT op, name FROM changes WHERE name <> 'last' ORDER BY seq").await, expected);
    let counts = "SELECT count(DISTINCT resource_version), max(seq) FROM changes";
    assert_eq!(tables.lines(counts).await, [format!("{0} {0}", expected.len() + 1)]);
    kubetables.ok(&["verify"]).await;
    let live = tables.dump().await;
    kubetables.ok(&["rebuild"]).await;
    tables.assert_equal(&live, "after a rebuild").await;
}
