//! How much room a database takes.

use super::{Db, Dialect, Error, args};

/// In bytes.
pub struct Size {
    pub database: i64,
    /// Only SQLite has one for each database.
    pub write_ahead_log: Option<u64>,
}

impl Db {
    pub async fn size(&self) -> Result<Size, Error> {
        let sql = match self.dialect() {
            Dialect::Sqlite => {
                "SELECT page_count * page_size, file || '-wal' \
                 FROM pragma_page_count, pragma_page_size, pragma_database_list WHERE name = 'main'"
            }
            Dialect::Postgres => "SELECT pg_database_size(current_database()), CAST(NULL AS TEXT)",
        };
        let mut rows: Vec<(i64, Option<String>)> = self.read().await?.fetch(sql, &args![]).await?;
        let (database, log) = rows.pop().unwrap_or_default();
        let write_ahead_log = match log {
            Some(path) => Some(tokio::fs::metadata(path).await.map_or(0, |file| file.len())),
            None => None,
        };
        Ok(Size { database, write_ahead_log })
    }
}
