//! Reaching Postgres through PgBouncer, over TLS, and after it has dropped its connections.

use std::process::Command;
use std::time::Duration;

use futures::future::join_all;
use kubetables::store::{Mode, Store};
use serde_json::json;
use tempfile::TempDir;

use crate::http_api::client::Api;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Feeder, pod};
use crate::support::postgres::{Home, Postgres};
use crate::support::process::{Process, free_port, tool};
use crate::support::shells::{stock_client, stock_query};
use crate::support::tenant::Tenant;

/// A pooler in transaction mode whose few sessions take turns, and the URL of the database through it.
async fn pgbouncer(server: &Postgres, database: &Database, settings: &str) -> (Process, Home, String) {
    let (home, port) = (Home::create(), free_port());
    let users = home.write("users", "\"postgres\" \"\"\n\"reader\" \"\"\n");
    let configuration = format!(
        "[databases]\n* = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n\
         unix_socket_dir =\nauth_type = trust\nauth_file = {users}\npool_mode = transaction\ndefault_pool_size = 2\n\
         server_round_robin = 1\n{settings}\n",
        server.port
    );
    let mut process = home.spawn(&tool("pgbouncer"), &[&home.write("pgbouncer.ini", &configuration)]);
    let url = database.url().replace(&format!(":{}/", server.port), &format!(":{port}/"));
    eventually("PgBouncer listens", async || {
        process.assert_running();
        stock_query(&url, "SELECT 1").is_ok()
    })
    .await;
    (process, home, url)
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn everything_works_through_pgbouncer() {
    let (server, tenant) = tokio::join!(Postgres::start(), Tenant::new());
    let database = server.database().await;
    for name in ["a", "b", "c"] {
        tenant.add_map(name).await;
    }
    // It refuses start-up options, unless it is told to drop them.
    for (round, settings) in ["", "ignore_startup_parameters = options"].into_iter().enumerate() {
        let (_process, _home, url) = pgbouncer(&server, &database, settings).await;
        let kubetables = tenant.kubetables(&database).with_db(&url);
        tenant.change_map("a", round).await;
        for command in [&tenant.narrow(&["sync", "--once"], "configmaps")[..], &["rebuild"], &["verify"]] {
            kubetables.ok(command).await;
        }

        let open = async |url: &str| Api::new(&Store::open(&url.parse().unwrap(), Mode::Read).await.unwrap());
        let (pooled, direct) = (open(&url).await, open(database.url()).await);
        let queries = ["sort=name", "sort=-name", "where=name=b", "view=object", "facets=name", "limit=1"];
        let compare = async |query| {
            let path = format!("/v1/resources/configmaps?{query}");
            assert_eq!(pooled.json(&path).await["items"], direct.json(&path).await["items"], "{path}");
        };
        join_all(queries.repeat(5).into_iter().map(compare)).await;

        assert_eq!(kubetables.sql("SELECT current_user::text AS role").await, [json!({"role": "pg_read_all_data"})]);
        stock_client(database.url(), &["-v", "role=reader", "-f", "deploy/reader-role.sql"]).unwrap();
        let reader_url = url.replace("postgres@", "reader@");
        let reader = kubetables.with_env("KUBETABLES_SQL_DB", &reader_url);
        reader.sql("SELECT set_config('work_mem', '77MB', false), pg_advisory_lock(7)::text FROM configmaps").await;
        // The next clients of the same sessions find nothing left behind.
        let left =
            "SELECT current_user = session_user, current_setting('work_mem'), count(*) FROM pg_prepared_statements";
        for url in [&url, &reader_url].repeat(2) {
            assert_eq!(stock_query(url, left).unwrap(), "t 4MB 0\n");
        }
        let locks = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'";
        eventually("the lock is gone", async || stock_query(&url, locks).unwrap() == "0\n").await;
    }

    let (_process, _home, url) = pgbouncer(&server, &database, "pool_mode = statement").await;
    let error = Kubetables::new(&database).with_db(&url).fails(&["status"]).await;
    assert!(error.contains("statement pooling mode"), "{error}");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn tls_is_verified() {
    let (mut server, folder) = (Postgres::start().await, TempDir::new().unwrap());
    let certify = |name: &str, options: &str| {
        let command = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name} \
             -keyout {name}.key -out {name}.crt {options}"
        );
        let made =
            Command::new(tool("openssl")).args(command.split_whitespace()).current_dir(&folder).output().unwrap();
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    };
    certify("ca", "");
    certify("other", "");
    certify("db", "-CA ca.crt -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE");
    let database = server.database().await;
    let url =
        |ca: &str| format!("{}?sslmode=verify-full&sslrootcert={}/{ca}.crt", database.url(), folder.path().display());
    let refusal = async |url: &str| Kubetables::new(&database).with_db(url).fails(&["status"]).await;
    assert!(refusal(&url("ca")).await.contains("does not support TLS"));

    for (setting, name) in [("ssl_cert_file", "db.crt"), ("ssl_key_file", "db.key")] {
        let path = server.home.write(name, &std::fs::read_to_string(folder.path().join(name)).unwrap());
        server.settings.push(format!("{setting}={path}"));
    }
    let rules = server.home.write("rules", "hostssl all all 127.0.0.1/32 trust\n");
    server.settings.extend(["ssl=on".into(), format!("hba_file={rules}"), "log_statement=mod".into()]);
    server.restart().await;

    let secured = Database::at(url("ca"));
    Feeder::new(&secured, "east").await.put(1, pod("shop", "cart")).commit().await;
    assert_eq!(Kubetables::new(&secured).sql("SELECT name FROM pods").await, [json!({"name": "cart"})]);
    let unnamed = url("ca").replace("127.0.0.1", "localhost").replace("verify-full", "require");
    Kubetables::new(&database).with_db(&unnamed).ok(&["status"]).await;
    assert!(server.log().contains("execute sqlx_s_"), "a direct connection keeps its statements prepared");
    for (url, cause) in [
        (url("other"), "UnknownIssuer"),
        (url("other").replace("verify-full", "require"), "UnknownIssuer"),
        (url("other").replace("sslmode", "sslmod"), "a parameter other than sslmode"),
        (url("ca").replace("127.0.0.1", "localhost"), "not valid for name"),
        (format!("{}?sslmode=disable", database.url()), "no encryption"),
    ] {
        let error = refusal(&url).await;
        assert!(error.contains(cause), "{error}");
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn an_idle_connection_that_the_server_has_ended_fails_no_request() {
    let database = Database::postgres().await;
    let mut feeder = Feeder::new(&database, "east").await;
    feeder.put(1, pod("shop", "cart")).commit().await;
    let others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() \
                  AND backend_type = 'client backend' AND usename = current_user";
    stock_query(database.url(), &format!("SELECT pg_terminate_backend(pid, 30000) {others}")).unwrap();
    // The pool trusts a connection that it has used within half a second.
    tokio::time::sleep(Duration::from_secs(1)).await;

    feeder.put(2, pod("shop", "till")).commit().await;
    assert_eq!(Api::new(feeder.store()).json("/v1/resources/pods").await["total"], 2);
}
