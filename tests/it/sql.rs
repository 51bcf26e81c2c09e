//! SQL as users reach it: the command, the route, the stock clients and the shipped queries.

use kubetables::demo::Demo;
use kubetables::store::{Mode, Store, schema};
use reqwest::Method;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use crate::on_both_databases;
use crate::support::binary::{Kubetables, Server};
use crate::support::database::Database;
use crate::support::shells::{stock_client, stock_query};
use crate::support::unique_name;

on_both_databases!(only_one_bounded_query_runs, the_route_answers_the_admin, shipped_queries_run_beside_a_writer);

/// The name and URL of a login made as the manual says.
pub fn reader(database: &Database) -> (String, String) {
    let role = unique_name();
    stock_client(database.url(), &["-v", &format!("role={role}"), "-f", "deploy/reader-role.sql"]).unwrap();
    stock_query(database.url(), &format!("ALTER ROLE {role} PASSWORD 'reader'")).unwrap();
    let url = format!("postgres://{role}:reader@{}", database.url().split_once('@').unwrap().1);
    (role, url)
}

async fn one_cluster(database: &Database) -> Kubetables {
    let kubetables = Kubetables::new(database);
    kubetables.ok(&["import", "tests/fixtures/objects", "--cluster", "prod"]).await;
    kubetables
}

async fn post(server: &Server, path: &str, body: &str) -> (u16, String) {
    let answer = server.request(Method::POST, path).body(body.to_owned()).send().await.unwrap();
    (answer.status().as_u16(), answer.text().await.unwrap())
}

async fn only_one_bounded_query_runs(database: Database) {
    let (kubetables, folder) = (one_cluster(&database).await, tempfile::tempdir().unwrap());
    let file = folder.path().join("copy").display().to_string();
    for statement in [
        "DELETE FROM kt_clusters",
        "WITH a AS (SELECT 1) DELETE FROM kt_clusters",
        "WITH a AS (DELETE FROM kt_clusters RETURNING id) SELECT * FROM a",
        "SELECT 1; COMMIT; DELETE FROM kt_clusters",
        "SELECT 1; SELECT 2",
        "SELECT 1 AS a INTO made",
        "PRAGMA query_only = off",
        &format!("ATTACH '{file}' AS other"),
        &format!("VACUUM INTO '{file}'"),
        &format!("COPY kt_clusters TO '{file}'"),
        &format!("/* /* */ SELECT */ COPY kt_clusters TO '{file}'"),
    ] {
        kubetables.fails(&["sql", statement]).await;
    }
    let error = kubetables.fails(&["sql", &format!("SELECT load_extension('{file}')")]).await;
    assert!(error.contains("not authorized") || error.contains("does not exist"), "{error}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    let repeated = kubetables.sql("SELECT name, 1 AS name, 2 AS name_2 FROM clusters; -- all").await;
    assert_eq!(repeated, [json!({"name": "prod", "name_3": 1, "name_2": 2})]);

    let numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";
    for (select, limit, expected) in
        [("i", "--max-rows=5", "5 rows"), ("i", "--max-mib=1", "1 MiB"), ("count(*)", "--timeout=50ms", "ran past")]
    {
        let error = kubetables.fails(&["sql", &format!("{numbers} SELECT {select} FROM n"), limit]).await;
        assert!(error.contains(expected), "{error}");
    }
}

async fn the_route_answers_the_admin(database: Database) {
    let kubetables = one_cluster(&database).await;
    let login = if database.is_postgres() { reader(&database).1 } else { String::new() };
    let server = kubetables.listen(&["serve", "--sql-db", &login]).await;
    let query = "SELECT name, '=1' AS name FROM clusters";
    assert_eq!(server.anonymous(Method::POST, "/v1/sql").body(query).send().await.unwrap().status(), 401);
    let expected = json!({"columns": ["name", "name_2"], "rows": [["prod", "=1"]], "current": true});
    assert_eq!(post(&server, "/v1/sql", &json!({"query": query}).to_string()).await, (200, expected.to_string()));
    assert_eq!(post(&server, "/v1/sql?format=csv", query).await, (200, "name,name_2\nprod,'=1\n".into()));
    for bad in ["SELECT nothing FROM pods", "DROP VIEW pods", r#"{"sql": 1}"#] {
        assert_eq!(post(&server, "/v1/sql", bad).await.0, 400, "{bad}");
    }
    let schema = server.json("/v1/schema").await;
    let pods = schema["views"].as_array().unwrap().iter().find(|view| view["name"] == "pods").unwrap();
    assert_eq!(pods["columns"][0], json!({"name": "cluster", "type": "text", "help": "The cluster's name"}));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn on_postgres_the_route_needs_a_login_that_only_reads() {
    let database = Database::postgres().await;
    let (kubetables, (role, login)) = (one_cluster(&database).await, reader(&database));
    let refusal = async |server: &Server, query: &str, expected: &str| {
        let (status, body) = post(server, "/v1/sql", query).await;
        assert!(status >= 400 && body.contains(expected), "{status} {body}");
    };
    refusal(&kubetables.listen(&["serve"]).await, "SELECT 1", "is not set").await;
    refusal(&kubetables.listen(&["serve", "--sql-db", database.url()]).await, "SELECT 1", "superuser").await;
    let server = kubetables.listen(&["serve", "--sql-db", &login]).await;
    refusal(&server, "SELECT * FROM kt_tokens", "permission denied").await;
    refusal(&server, "SELECT pg_read_file('PG_VERSION')", "permission denied").await;
    assert!(stock_query(&login, "DELETE FROM kt_log").unwrap_err().contains("permission denied"));

    // Four queries wait for a lock, so a fifth finds no turn.
    let mut holder = <sqlx::PgConnection as sqlx::Connection>::connect(database.url()).await.unwrap();
    sqlx::raw_sql("SELECT pg_advisory_lock(7)").execute(&mut holder).await.unwrap();
    let waiting = (0..5).map(|_| Box::pin(post(&server, "/v1/sql", "SELECT pg_advisory_xact_lock_shared(7)")));
    let (first, _, rest) = futures::future::select_all(waiting).await;
    drop(holder);
    assert_eq!(first.0, 429);
    assert!(futures::future::join_all(rest).await.iter().all(|answer| answer.0 == 200));

    for (grant, expected) in
        [("SELECT ON kt_tokens", "digests"), ("UPDATE (name) ON kt_log", "may write"), ("pg_signal_backend", "server")]
    {
        stock_query(database.url(), &format!("GRANT {grant} TO {role}")).unwrap();
        refusal(&server, "SELECT 1", expected).await;
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn on_postgres_the_command_confines_the_stores_own_login() {
    let database = Database::postgres().await;
    // The default search path begins with the schema that has the login's name.
    stock_query(database.url(), "CREATE SCHEMA postgres").unwrap();
    let kubetables = one_cluster(&database).await;
    let ordinary = "SELECT name, current_user AS role, random() < 1 AS drawn FROM clusters \
                    WHERE name NOT IN ('kube-system', 'slo_created', 'events_status')";
    assert_eq!(kubetables.sql(ordinary).await, [json!({"name": "prod", "role": "pg_read_all_data", "drawn": true})]);
    for (query, expected) in [
        ("SELECT PG_READ_FILE('PG_VERSION')", "function pg_read_file"),
        ("SELECT ('PG_VERSION'::text).\"pg_read_file\"", "function pg_read_file"),
        ("SELECT pg_terminate_backend(pg_backend_pid())", "function pg_terminate_backend"),
        ("SELECT set_config('role', 'none', true)", "function set_config"),
        ("SELECT query_to_xml('SELECT 1', true, true, '')", "function query_to_xml"),
        (r#"SELECT U&"set\005fconfig"('role', 'none', true)"#, "Unicode escapes"),
        ("SELECT * FROM pg_file_settings", "permission denied"),
    ] {
        let error = kubetables.fails(&["sql", query]).await;
        assert!(error.contains(expected), "{query}: {error}");
    }
    // A function that hides what it calls meets the role.
    let wrapper = "CREATE FUNCTION peek() RETURNS text STABLE RETURN pg_read_file('PG_VERSION')";
    stock_query(database.url(), wrapper).unwrap();
    assert!(kubetables.fails(&["sql", "SELECT peek()"]).await.contains("permission denied"));
}

async fn shipped_queries_run_beside_a_writer(database: Database) {
    let (store, stop) =
        (Store::open(&database.url().parse().unwrap(), Mode::Create).await.unwrap(), CancellationToken::new());
    let writer = tokio::spawn(Demo::start(&store).await.unwrap().run(stop.clone()));
    let url = if database.is_postgres() { reader(&database).1 } else { database.url().into() };
    let every_view: String =
        schema::views(store.dialect()).iter().map(|view| format!("SELECT * FROM {} LIMIT 50;", view.name)).collect();
    stock_query(&url, &every_view).unwrap();

    let examples = include_str!("../../docs/sql.md").split("```sql\n").skip(1);
    let mut queries: Vec<String> = examples.map(|rest| rest.split_once("```").unwrap().0.into()).collect();
    if database.is_postgres() {
        queries.extend(dashboard_queries());
    }
    for query in queries {
        let rows = stock_query(&url, &query).unwrap_or_else(|error| panic!("{query}: {error}"));
        assert!(!rows.is_empty(), "no rows: {query}");
    }
    stop.cancel();
    writer.await.unwrap().unwrap();
}

/// With Grafana's variables filled in.
fn dashboard_queries() -> Vec<String> {
    let dashboard: Value = serde_json::from_str(include_str!("../../deploy/grafana-dashboard.json")).unwrap();
    let panels = dashboard["panels"].as_array().unwrap().iter().map(|panel| &panel["targets"][0]["rawSql"]);
    let fill = |query: &Value| {
        let query =
            query.as_str().unwrap().replace("${cluster:sqlstring}", "'demo-prod-eu','demo-prod-us','demo-staging'");
        query.replace("$__timeFrom()", "(now() - interval '7 days')").replace("$__timeTo()", "now()")
    };
    panels.chain([&dashboard["templating"]["list"][1]["query"]]).map(fill).collect()
}
