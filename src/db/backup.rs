//! Copying a SQLite store while it is written to.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use sqlx::{ConnectOptions, Connection};

use super::{Db, Error, Location, reason, sqlite};

impl Db {
    /// Writes one snapshot to a new private file, which gets its name only once it is whole and on disk.
    pub async fn back_up(&self, target: &Path) -> Result<(), Error> {
        let Location::Sqlite(source) = &*self.location else { return Err(Error::BackupOfPostgres) };
        let failed = |reason: String| Error::Backup { file: target.display().to_string(), reason };
        let unwritten = |error: io::Error| match error.kind() {
            ErrorKind::AlreadyExists => failed("it exists; remove it first, or choose another name".into()),
            _ => failed(error.to_string()),
        };
        if target.symlink_metadata().is_ok() {
            return Err(unwritten(ErrorKind::AlreadyExists.into()));
        }
        let target = std::path::absolute(target).map_err(unwritten)?;
        let folder = target.parent().unwrap_or(&target);
        let copy = tempfile::Builder::new().prefix(".kubetables-").suffix(".partial").tempfile_in(folder);
        let copy = copy.map_err(unwritten)?;
        let name = copy.path().to_str().ok_or_else(|| failed("its folder's name is not UTF-8".into()))?;

        let mut connection = sqlite::options(source).read_only(true).connect().await?;
        let copied = sqlx::query("VACUUM INTO $1").bind(name).execute(&mut connection).await;
        copied.map_err(|error| failed(reason(&error)))?;
        connection.close().await?;

        copy.as_file().sync_all().map_err(unwritten)?;
        copy.persist_noclobber(&target).map_err(|refusal| unwritten(refusal.error))?;
        File::open(folder).and_then(|folder| folder.sync_all()).map_err(unwritten)
    }
}
