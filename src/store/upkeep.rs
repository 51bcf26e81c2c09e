//! Looking after the store as a whole: backups, and distribution on Citus.

use std::path::Path;

use super::{Error, Store, schema};

impl Store {
    /// Copies a SQLite store, which may be in use, to a file that must not exist.
    pub async fn back_up(&self, file: &Path) -> Result<(), Error> {
        Ok(self.db.back_up(file).await?)
    }

    /// Distributes the tables by cluster. `report` is told how many are done, and of how many.
    pub async fn distribute(&self, shards: u32, report: impl FnMut(u64, u64)) -> Result<(), Error> {
        Ok(self.db.distribute(&schema::distribution(), shards, report).await?)
    }

    /// Whether it was a replica when it was opened, and so cannot be written to.
    pub fn is_replica(&self) -> bool {
        self.db.is_standby()
    }
}
