//! A fresh, empty database for each test, on either engine.

use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;

use super::citus::{self, Citus};
use super::{setting, unique_name};

pub struct Database {
    url: String,
    folder: Option<TempDir>,
}

impl Database {
    /// The path of a file that does not exist yet, alone in its folder.
    pub async fn sqlite() -> Database {
        let folder = TempDir::new().unwrap();
        let url = folder.path().join("kubetables.db").to_str().unwrap().to_owned();
        Database { url, folder: Some(folder) }
    }

    /// A plain one or, if a Citus cluster is given, an empty store that is distributed on that.
    pub async fn postgres() -> Database {
        match std::env::var_os(citus::VARIABLE) {
            Some(_) => Database::at(Citus::shared().await.distributed().await),
            None => Database::plain_postgres().await,
        }
    }

    /// A new database on the server of `scripts/test`, which discards them all at its end.
    pub async fn plain_postgres() -> Database {
        Database::on(&setting("KUBETABLES_TEST_POSTGRES")).await
    }

    /// A new database on the server at this URL.
    pub async fn on(server: &str) -> Database {
        let name = unique_name();
        let mut admin = PgConnection::connect(&format!("{server}/postgres")).await.unwrap();
        let create = AssertSqlSafe(format!("CREATE DATABASE {name}"));
        sqlx::raw_sql(create).execute(&mut admin).await.unwrap();
        admin.close().await.unwrap();
        Database::at(format!("{server}/{name}"))
    }

    /// A Postgres database that exists.
    pub fn at(url: String) -> Database {
        Database { url, folder: None }
    }

    /// The value for `--db`.
    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn is_postgres(&self) -> bool {
        self.folder.is_none()
    }
}

/// Makes the tests `NAME::sqlite` and `NAME::postgres` of each `async fn NAME(Database)`.
#[macro_export]
macro_rules! on_both_databases {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            use $crate::support::database::Database;

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn sqlite() {
                super::$test(Database::sqlite().await).await;
            }

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn postgres() {
                super::$test(Database::postgres().await).await;
            }
        }
    )+};
}
