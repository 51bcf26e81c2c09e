//! Requests that are too long, and SQL that yields too much or never ends.

use reqwest::Method;

use super::{capped, check_memory};
use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::feeder::Feeder;

on_both_databases!(sql_is_stopped_at_its_limits);

async fn empty_store(database: &Database) -> Kubetables {
    let mut feeder = Feeder::new(database, "a").await;
    feeder.list(1, "pods", []).catch_up().await;
    feeder.close().await;
    Kubetables::new(database)
}

async fn sql_is_stopped_at_its_limits(database: Database) {
    let kubetables = empty_store(&database).await;
    let (text_of, refusal): (fn(&str) -> String, _) = match database.is_postgres() {
        true => (|bytes| format!("repeat(repeat('x', 1000), ({bytes}) / 1000)"), "limit of 1 MiB"),
        false => (|bytes| format!("hex(zeroblob(({bytes}) / 2))"), "too big"),
    };
    let numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";
    for (query, limit, expected) in [
        (format!("SELECT {}; -- one value", text_of("150000000")), "--max-mib=1", refusal),
        (format!("{numbers} SELECT {} FROM n", text_of("300000")), "--max-mib=1", "limit of 1 MiB"),
        (format!("{numbers} SELECT sum(length({})) FROM n", text_of("30000000 + i")), "--timeout=100ms", "ran past"),
    ] {
        let error = capped(&kubetables, &["sql", &query, limit]).await.unwrap_err();
        assert!(error.contains(expected), "{query}: {error}");
    }
    let quoted = "SELECT ';--' AS a UNION ALL SELECT '\"' ORDER BY 1 DESC -- ;";
    assert_eq!(kubetables.sql(quoted).await.len(), 2);
}

#[tokio::test]
async fn overlong_requests_are_refused() {
    let database = Database::sqlite().await;
    let server = empty_store(&database).await.listen(&["serve"]).await;
    let problem = server.get(&format!("/v1/resources/pods?search={}", "x".repeat(33 << 10))).await;
    assert!(problem.text().await.unwrap().contains("longer than the limit of 32 KiB"));
    let post = |body: String| server.request(Method::POST, "/v1/sql").body(body).send();
    assert_eq!(post(format!("SELECT 1{}", " ".repeat((2 << 20) - 7))).await.unwrap().status(), 413);
    let nested = format!("SELECT {}1{}", "(".repeat(100_000), ")".repeat(100_000));
    for query in [nested, "SELECT zeroblob(900000000)".into()] {
        assert_eq!(post(query).await.unwrap().status(), 400);
    }
    assert!(check_memory(&server.process, "serve"));
}
