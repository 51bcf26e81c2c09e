//! Looks at a store from outside, as a database client does, and tampers with it.

use std::collections::BTreeMap;
use std::time::Duration;

use kubetables::store::{Mode, SqlLimits, Store};
use serde_json::Value;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection};

use super::database::Database;
use super::eventually;

/// These record the workers and the store itself. All other tables follow from what was observed.
const BOOKKEEPING: [&str; 8] =
    ["kt_store", "kt_workers", "kt_leases", "kt_migrations", "kt_tokens", "kt_clusters", "kt_streams", "kt_seen"];

pub struct Tables<'a> {
    database: &'a Database,
    store: Store,
}

/// The sorted rows of each table that has any.
pub type Dump = BTreeMap<String, Vec<String>>;

impl Tables<'_> {
    /// Waits until the store exists.
    pub async fn of(database: &Database) -> Tables<'_> {
        let location = database.url().parse().unwrap();
        let store = eventually("the store exists", async || Store::open(&location, Mode::Read).await.ok()).await;
        Tables { database, store }
    }

    pub async fn try_rows(&self, query: &str) -> Result<Vec<Vec<Value>>, kubetables::store::Error> {
        let limits = SqlLimits { rows: usize::MAX, mebibytes: 1024, duration: Duration::from_secs(60) };
        Ok(self.store.sql(query, limits).await?.rows)
    }

    pub async fn rows(&self, query: &str) -> Vec<Vec<Value>> {
        self.try_rows(query).await.unwrap_or_else(|error| panic!("{query}: {error}"))
    }

    /// Each row as its cells with spaces between them.
    pub async fn lines(&self, query: &str) -> Vec<String> {
        let cell = |cell: &Value| match cell {
            Value::String(text) => text.clone(),
            // Only SQLite gives a whole float a fraction.
            other => other.to_string().trim_end_matches(".0").to_owned(),
        };
        self.rows(query).await.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ")).collect()
    }

    pub async fn wait_for(&self, query: &str, expected: &[&str]) {
        eventually(&format!("{query} gives {expected:?}"), async || self.lines(query).await == expected).await;
    }

    /// The log, and every table that follows from it.
    pub async fn dump(&self) -> Dump {
        let catalog = match self.database.is_postgres() {
            true => "SELECT tablename FROM pg_tables",
            false => "SELECT name FROM sqlite_master WHERE type = 'table'",
        };
        let mut names = self.lines(catalog).await;
        names.retain(|name| name.starts_with("kt_") && !BOOKKEEPING.contains(&name.as_str()));
        let filled = names.iter().map(|name| format!("SELECT '{name}' WHERE EXISTS (SELECT 1 FROM {name})"));
        let mut dump = Dump::new();
        for name in self.lines(&filled.collect::<Vec<_>>().join(" UNION ALL ")).await {
            let mut rows = self.lines(&format!("SELECT * FROM {name}")).await;
            rows.sort();
            dump.insert(name, rows);
        }
        dump
    }

    /// Names the first row that differs, since whole dumps are too long to read.
    pub async fn assert_equal(&self, expected: &Dump, occasion: &str) {
        let found = self.dump().await;
        assert_eq!(found.keys().collect::<Vec<_>>(), expected.keys().collect::<Vec<_>>(), "{occasion}");
        for ((table, found), expected) in found.iter().zip(expected.values()) {
            for index in 0..found.len().max(expected.len()) {
                assert_eq!(found.get(index), expected.get(index), "{table}, {occasion}");
            }
        }
    }

    pub async fn execute(&self, script: &str) {
        execute(self.database, script).await;
    }
}

pub async fn execute(database: &Database, script: &str) {
    let (script, url) = (sqlx::raw_sql(AssertSqlSafe(script)), database.url());
    if database.is_postgres() {
        script.execute(&mut PgConnection::connect(url).await.unwrap()).await.unwrap();
    } else {
        let mut connection = SqliteConnectOptions::new().filename(url).create_if_missing(true).connect().await.unwrap();
        script.execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    }
}
