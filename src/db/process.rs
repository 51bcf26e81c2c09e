//! Telling one process's transactions on Postgres from another's, so that those of a frozen one can be ended.
//!
//! No timeout ends a `COPY` whose client has stopped half-way, and its locks would keep the successor out for good.
//! The mark is a lock of the transaction, not of the session, so it holds behind a pooler.

use std::sync::LazyLock;

use super::connect::{Pools, pool};
use super::{Db, Error, Tx, args};

/// Sets the marks apart from other programs' advisory locks.
const MARKS: i32 = 0x6b74_7072;

/// A random number that stands for this process.
pub static PROCESS: LazyLock<i32> = LazyLock::new(|| fastrand::i32(1..));

/// The statements that begin a writing transaction, followed by this process's mark.
pub(super) fn marked(begin: &str) -> String {
    format!("{begin}; SELECT pg_advisory_xact_lock_shared({MARKS}, {})", *PROCESS)
}

impl Db {
    /// The same database, with a connection for writing that no other work can hold up.
    pub fn aside(&self) -> Db {
        let mut db = self.clone();
        if let Pools::Postgres { write, .. } = &mut db.pools {
            *write = pool(1).connect_lazy_with((*write.connect_options()).clone());
        }
        db
    }
}

impl Tx {
    /// Ends every writing transaction of another process. Postgres only.
    pub async fn end_transactions_of(&mut self, process: i64) -> Result<(), Error> {
        let sql = "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 \
                   AND CAST(classid AS BIGINT) = $1 AND CAST(objid AS BIGINT) = $2 \
                   AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";
        self.execute(sql, &args![i64::from(MARKS), process]).await.map(drop)
    }

    /// Makes this transaction fail where it would wait long for another. Postgres only.
    pub async fn wait_briefly(&mut self) -> Result<(), Error> {
        self.script("SET LOCAL lock_timeout = '1s'").await
    }
}
