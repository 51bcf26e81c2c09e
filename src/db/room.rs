//! Keeping a SQLite file's volume from filling up, since deleting rows needs room too.

use super::{Db, Error, Location, Tx, args};

/// Of a small volume, an eighth is kept free instead.
const RESERVE_BYTES: u64 = 256 << 20;

impl Db {
    /// Fails if the free space, with the file's own unused pages, is down to the reserve.
    pub async fn require_room(&self, tx: &mut Tx) -> Result<(), Error> {
        let Location::Sqlite(path) = &*self.location else { return Ok(()) };
        // If the volume cannot be measured, writing is the only way to find out.
        let Ok(volume) = rustix::fs::statvfs(path) else { return Ok(()) };
        let bytes = |blocks: u64| blocks.saturating_mul(volume.f_frsize);
        let (free, reserve) = (bytes(volume.f_bavail), RESERVE_BYTES.min(bytes(volume.f_blocks) / 8));
        if free >= reserve {
            return Ok(());
        }
        let sql = "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size";
        let unused: Vec<(i64,)> = tx.fetch(sql, &args![]).await?;
        let unused = unused.first().map_or(0, |(bytes,)| bytes.unsigned_abs());
        if free + unused >= reserve { Ok(()) } else { Err(Error::NoRoom(self.location.to_string())) }
    }
}
