//! Distributing a store on Citus changes no answer.

use std::collections::BTreeMap;

use kubetables::demo::Demo;
use kubetables::model::time::{self, DAY};
use kubetables::store::read::report;
use kubetables::store::{Dialect, Mode, SqlLimits, Store, schema};
use reqwest::Method;
use serde_json::Value;

use crate::support::DEADLINE;
use crate::support::binary::{Kubetables, TOKEN};
use crate::support::citus::{Citus, SHARDS};
use crate::support::database::Database;
use crate::support::shells::stock_query;
use crate::support::tables::Tables;

/// `THEN` and `NOW` stand for fixed times.
const PATHS: [&str; 24] = [
    "/v1/resources/pods?facets=status,cluster,label.app",
    "/v1/resources/pods?sort=cluster,-restarts&page=2",
    "/v1/resources/pods?labelSelector=app!=cart&where=restarts>0,name~e&view=object",
    "/v1/resources/pods?where=status=Pending|CrashLoopBackOff&namespace=checkout,search",
    "/v1/resources/pods?where=cluster~prod",
    "/v1/resources/pods?search=9-a",
    "/v1/resources/pods?at=THEN&facets=status",
    "/v1/resources/pods?at=THEN&view=object&limit=5",
    "/v1/resources/pods?namespace=checkout&service=cart",
    "/v1/resources/namespaces?sort=name",
    "/v1/resources/nodes?sort=name",
    "/v1/usage?limit=1000",
    "/v1/usage?at=THEN",
    "/v1/usage/series?from=THEN&to=NOW&step=6h",
    "/v1/usage/series?namespace=checkout&from=THEN&to=NOW&step=6h",
    "/v1/changes?limit=900&view=object",
    "/v1/history/deploy/cart?namespace=checkout",
    "/v1/deleted/pods?limit=20",
    "/v1/diff?from=THEN&to=NOW",
    "/v1/reports/chargeback?from=THEN&to=NOW",
    "/v1/reports/chargeback?from=THEN&to=NOW&by=cluster.label.env",
    "/v1/applications?limit=100",
    "/v1/status",
    "/kapis/resources.kubesphere.io/v1alpha3/pods?limit=20",
];

/// What each route, report and view gives, over all clusters and for one, to the admin and to a tenant.
async fn answers(database: &Database, now: i64, tenant: &str) -> BTreeMap<String, String> {
    let store = Store::open(&database.url().parse().unwrap(), Mode::Read).await.unwrap();
    let (server, mut answers) = (Kubetables::new(database).listen(&["serve"]).await, BTreeMap::new());
    let cluster = store.status().await.unwrap().streams.remove(0).status.cluster;
    let reports = report::all().iter().filter(|report| report.name != "chargeback");
    let reports = reports.map(|report| format!("/v1/reports/{}?at=NOW", report.name));
    for path in PATHS.map(String::from).into_iter().chain(reports) {
        let path = path.replace("THEN", &time::format_millis(now - 3 * DAY)).replace("NOW", &time::format_millis(now));
        let narrowed = (path.starts_with("/v1") && path.contains('?')).then(|| format!("{path}&cluster={cluster}"));
        for path in narrowed.into_iter().chain([path]) {
            for (caller, token) in [("admin", TOKEN), ("tenant", tenant)] {
                let answer = server.anonymous(Method::GET, &path).bearer_auth(token).send().await.unwrap();
                let (status, mut answer) = (answer.status(), answer.json::<Value>().await.unwrap());
                // What Citus refuses is reported among the differences.
                assert!(!status.is_client_error(), "{path}: {answer}");
                // A cursor holds the time of its request.
                answer["next_cursor"] = answer["next_cursor"].is_null().into();
                answers.insert(format!("{path} for the {caller}"), answer.to_string());
            }
        }
    }
    let limits = SqlLimits { rows: usize::MAX, mebibytes: 1024, duration: DEADLINE };
    for view in schema::views(Dialect::Postgres) {
        let answer = store.sql(&format!("SELECT * FROM {}", view.name), limits).await;
        answers
            .insert(view.name, answer.map_or_else(|error| error.to_string(), |all| format!("{} rows", all.rows.len())));
    }
    store.close().await;
    answers
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
#[ignore = "needs a Citus cluster in KUBETABLES_TEST_CITUS"]
async fn a_distributed_store_gives_the_same_answers() {
    let database = Database::at(Citus::shared().await.empty().await);
    let store = Store::open(&database.url().parse().unwrap(), Mode::Create).await.unwrap();
    Demo::start(&store).await.unwrap();
    let (kubetables, tables, now) = (Kubetables::new(&database), Tables::of(&database).await, time::now());
    tables.execute("UPDATE kt_clusters SET heartbeat_at = NULL; ANALYZE").await;
    let tenant = kubetables.ok(&["token", "create", "board", "-n", "checkout,search"]).await;
    let (expected, dump) = (answers(&database, now, tenant.trim()).await, tables.dump().await);

    for _ in 0..2 {
        kubetables.ok(&["distribute", "--shards", &SHARDS.to_string()]).await;
    }
    let nodes = "SELECT count(DISTINCT nodeport) FROM pg_dist_shard_placement, (SELECT id FROM kt_clusters OFFSET 0) c \
                 WHERE shardid = get_shard_id_for_distribution_column('kt_log', c.id)";
    assert_ne!(stock_query(database.url(), nodes).unwrap(), "1\n", "the clusters lie on one node");

    let found = answers(&database, now, tenant.trim()).await;
    let differing = found.iter().filter(|(path, answer)| expected.get(*path) != Some(answer));
    let differing: Vec<String> = differing.map(|(path, answer)| format!("{path}: {answer:.200}")).collect();
    assert!(differing.is_empty(), "{}", differing.join("\n"));
    kubetables.ok(&["rebuild"]).await;
    tables.assert_equal(&dump, "after distribution and a rebuild").await;
}

#[tokio::test]
async fn without_citus_the_command_says_what_is_missing() {
    let (sqlite, plain) = (Database::sqlite().await, Database::plain_postgres().await);
    assert!(Kubetables::new(&sqlite).fails(&["distribute"]).await.contains("URL of its coordinator"));
    assert!(!std::path::Path::new(sqlite.url()).exists());
    assert!(Kubetables::new(&plain).fails(&["distribute"]).await.contains("lacks the extension citus"));
}
