//! Writing tables anew, so that deleted and overwritten values are gone from the database's files.

use std::path::Path;
use std::time::{Duration, Instant};

use sqlx::{AssertSqlSafe, ConnectOptions, Connection};

use super::connect::{Pools, READ_DEADLINE};
use super::{Db, Error, Location, Shape, sqlite};

const PAUSE: Duration = Duration::from_millis(100);

impl Db {
    /// It needs free space for a second copy: of the file on SQLite, and of the largest table on Postgres.
    pub async fn compact(&self, tables: &[Shape]) -> Result<(), Error> {
        if let Location::Sqlite(path) = &*self.location {
            return compact_file(path).await;
        }
        if let Pools::Postgres { write, .. } = &self.pools {
            let names: Vec<&str> = tables.iter().map(|table| &*table.name).collect();
            // The planner's statistics have samples of values too.
            let vacuum = format!("VACUUM (FULL, ANALYZE) {}", names.join(", "));
            sqlx::raw_sql(AssertSqlSafe(vacuum)).execute(write).await?;
        }
        Ok(())
    }
}

async fn compact_file(path: &Path) -> Result<(), Error> {
    // The writer's own connection would hold the copy in memory.
    let mut connection = sqlite::options(path).connect().await?;
    sqlx::raw_sql("VACUUM").execute(&mut connection).await?;
    let started = Instant::now();
    // It is busy while a reader needs the old pages, or another checkpoint runs.
    while sqlx::query_scalar::<_, bool>("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut connection).await? {
        if started.elapsed() > READ_DEADLINE {
            return Err(Error::StillRead(path.display().to_string()));
        }
        tokio::time::sleep(PAUSE).await;
    }
    Ok(connection.close().await?)
}
