//! Read commands under `--server`.

use kubetables::model::time::{self, HOUR};

use super::words;
use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Build, Feeder, namespace, pod};

on_both_databases!(a_server_gives_what_the_database_gives);

async fn a_server_gives_what_the_database_gives(database: Database) {
    let (mut feeder, start) = (Feeder::new(&database, "east").await, time::now() - 2 * HOUR);
    feeder.list(start, "namespaces", [namespace("shop")]).list(start, "pods", [pod("shop", "cart")]);
    feeder.put(start + HOUR, pod("shop", "cart").labelled("app", "cart")).catch_up().await;
    let local = Kubetables::new(&database);
    let login = if database.is_postgres() { crate::sql::reader(&database).1 } else { String::new() };
    let server = local.listen(&["serve", "--sql-db", &login]).await;
    let folder = tempfile::tempdir().unwrap();
    let remote = local.clone().with_db(folder.path().join("none.db").to_str().unwrap());
    let remote = remote.with_env("KUBETABLES_SERVER", &format!("{}/", server.url));

    for command in [
        words("get pods -l app=cart"),
        words("get pod/cart -o yaml"),
        words("usage -o json"),
        words("report capacity -o csv"),
        words("history pod cart -o json"),
        words("diff --from -90m -o csv"),
        words("app list -o json"),
        words("cluster list -o name"),
        words("status -o name"),
        vec!["sql", "SELECT name, restarts, labels, 1.5 AS share, NULL AS absent FROM pods", "-o", "json"],
    ] {
        assert_eq!(remote.ok(&command).await, local.ok(&command).await, "{command:?}");
    }
    assert_eq!(remote.fails(&words("get pods --sort size")).await, local.fails(&words("get pods --sort size")).await);

    let beside = remote.clone().with_env("KUBETABLES_TOKEN", "");
    assert_eq!(beside.ok(&["get", "pods", "-o", "name", "--db", database.url()]).await, "pod/cart\n");

    let watch = remote.spawn(&words("get pods -w -o name"));
    eventually("the list is printed", async || watch.stdout() == "pod/cart\n").await;
    feeder.put(time::now(), pod("shop", "web")).commit().await;
    eventually("the change is printed", async || watch.stdout() == "pod/cart\npod/web\n").await;

    // The port is taken, but nothing listens on it.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let deaf = format!("http://{}", socket.local_addr().unwrap());
    for (variable, value, cause) in [
        ("KUBETABLES_TOKEN", "", "needs a token; put one in KUBETABLES_TOKEN"),
        ("KUBETABLES_TOKEN", "a-wrong-one", "refused the token in KUBETABLES_TOKEN"),
        ("KUBETABLES_SERVER", &deaf, "Connection refused"),
        ("KUBETABLES_SERVER_CA", "/dev/null", "it has none"),
    ] {
        let error = remote.clone().with_env(variable, value).fails(&words("get pods")).await;
        assert!(error.contains(cause) && !error.contains("a-wrong-one"), "{error}");
    }
    for command in ["cluster remove east --yes", "purge --yes", "rebuild"] {
        assert!(remote.fails(&words(command)).await.contains("needs the database itself"), "{command}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
