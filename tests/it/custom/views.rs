//! Generated views beside users' own.

use std::collections::BTreeSet;

use serde_json::json;
use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};

use super::{Widgets, version};
use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::eventually;

on_both_databases!(
    the_schema_route_describes_generated_views,
    users_views_survive_a_change_of_columns,
    long_and_taken_names_get_views_of_their_own
);

async fn execute(database: &Database, script: String) {
    let script = sqlx::raw_sql(AssertSqlSafe(script));
    if database.is_postgres() {
        script.execute(&mut PgConnection::connect(database.url()).await.unwrap()).await.unwrap();
    } else {
        script.execute(&mut SqliteConnection::connect(database.url()).await.unwrap()).await.unwrap();
    }
}

async fn sized_widget(database: &Database) -> Widgets {
    let widgets = Widgets::new(database).await;
    widgets.define().await;
    widgets.set_versions(&[version("v1", &[["Size", "integer", ".spec.size"]])]).await;
    widgets.create("a", json!({"size": 3})).await;
    widgets.sync(&[]).await;
    widgets
}

async fn the_schema_route_describes_generated_views(database: Database) {
    let widgets = sized_widget(&database).await;
    let schema = widgets.kubetables.listen(&["serve"]).await.json("/v1/schema").await;
    for name in [widgets.view.clone(), format!("{}_history", widgets.view)] {
        let view = schema["views"].as_array().unwrap().iter().find(|view| view["name"] == name).unwrap();
        let described: BTreeSet<&str> =
            view["columns"].as_array().unwrap().iter().map(|column| column["name"].as_str().unwrap()).collect();
        let rows = widgets.kubetables.sql(&format!("SELECT * FROM {name}")).await;
        assert_eq!(described, rows[0].as_object().unwrap().keys().map(String::as_str).collect());
        assert!(described.contains("size"));
    }
}

async fn users_views_survive_a_change_of_columns(database: Database) {
    let widgets = sized_widget(&database).await;
    let view = &widgets.view;
    let grant = if database.is_postgres() { format!("GRANT SELECT ON {view} TO PUBLIC") } else { String::new() };
    execute(&database, format!("CREATE VIEW mine AS SELECT name FROM {view}; {grant}")).await;
    widgets.set_versions(&[version("v1", &[["Size", "string", ".spec.size"]])]).await;
    widgets.sync(&[]).await;
    assert_eq!(widgets.column(&format!("SELECT size FROM {view}")).await, ["3"]);
    assert_eq!(widgets.column("SELECT name FROM mine").await, ["a"]);
    if database.is_postgres() {
        assert_eq!(widgets.column(&format!("SELECT has_table_privilege('public', '{view}', 'SELECT')")).await, [true]);
        let replaced = "SELECT count(*) FROM pg_views WHERE viewname LIKE 'kt_replaced%'";
        assert_eq!(widgets.column(replaced).await, [1]);
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_reader_of_a_view_on_postgres_delays_only_that_view() {
    let database = Database::postgres().await;
    let widgets = sized_widget(&database).await;
    let select = format!("SELECT size FROM {}", widgets.view);
    let mut reader = PgConnection::connect(database.url()).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(format!("BEGIN; {select}"))).execute(&mut reader).await.unwrap();
    widgets.set_versions(&[version("v1", &[["Size", "string", ".spec.size"]])]).await;
    let server = widgets.kubetables.listen(&["run", "--kinds", &widgets.resource]).await;
    widgets.create("b", json!({})).await;
    eventually("sync goes on", async || server.json("/v1/resources/widgets").await["total"] == 2).await;
    eventually("the delay is reported", async || server.process.stderr().contains("view is out of date")).await;
    reader.close().await.unwrap();
    eventually("the view is replaced", async || widgets.column(&select).await.contains(&"3".into())).await;
}

async fn long_and_taken_names_get_views_of_their_own(database: Database) {
    let widgets = Widgets::new(&database).await;
    widgets.kubetables.ok(&["sync", "--once", "--kinds", "namespaces"]).await;
    execute(&database, format!("CREATE VIEW {} AS SELECT 'mine' AS name", widgets.view)).await;
    let long = "x".repeat(60);
    let plurals = ["widgets".into(), format!("{long}a"), format!("{long}b")];
    for (plural, kind) in plurals.iter().zip(["Widget", "First", "Second"]) {
        let Widgets { plane, group, .. } = &widgets;
        plane.define_kind(group, kind, plural).await;
        let object = json!({"apiVersion": format!("{group}/v1"), "kind": kind, "metadata": {"name": plural}});
        plane.create(&widgets.path().replace("widgets", plural), object).await;
    }
    widgets.kubetables.ok(&["sync", "--once", "--kinds", &format!("*.{}", widgets.group)]).await;
    assert_eq!(widgets.column(&format!("SELECT name FROM {}", widgets.view)).await, ["mine"]);
    let views = widgets.column("SELECT name FROM generated_views ORDER BY resource").await;
    assert_eq!(views.len(), plurals.len());
    for (view, plural) in views.iter().zip(plurals) {
        let history = format!("{}_history", view.as_str().unwrap());
        assert!(history.len() <= 63, "{history}");
        assert_eq!(widgets.column(&format!("SELECT name FROM {history}")).await, [plural]);
    }
}
