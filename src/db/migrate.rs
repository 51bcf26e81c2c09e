//! Bringing a database to this release's schema, in one transaction, or refusing it untouched.

use super::connect::Pools;
use super::{Db, Dialect, Error, Mode, Tx, args};

/// Each migration for SQLite and for Postgres, oldest first.
const MIGRATIONS: &[[&str; 2]] = &[[
    include_str!("../../migrations/sqlite/0001_schema.sql"),
    include_str!("../../migrations/postgres/0001_schema.sql"),
]];

impl Db {
    pub(super) async fn migrate(&self, mode: Mode) -> Result<(), Error> {
        let applied = self.applied_migrations(&mut self.read().await?).await?;
        if applied == MIGRATIONS.len() {
            return Ok(());
        }
        if applied == 0 && mode != Mode::Create {
            return Err(Error::NoStore(self.location.to_string()));
        }
        if let Pools::Sqlite { write, .. } = &self.pools {
            sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(write).await?;
        }
        let mut tx = self.write().await?;
        tx.lock_store().await?;
        // Another process may have got here first.
        let applied = self.applied_migrations(&mut tx).await?;
        tx.script("CREATE TABLE IF NOT EXISTS kt_migrations (version BIGINT PRIMARY KEY, digest BIGINT NOT NULL)")
            .await?;
        for (index, script) in scripts(self.dialect()).enumerate().skip(applied) {
            tx.script(script).await?;
            tx.execute("INSERT INTO kt_migrations VALUES ($1, $2)", &args![index + 1, digest(script)]).await?;
        }
        tx.commit().await
    }

    async fn applied_migrations(&self, tx: &mut Tx) -> Result<usize, Error> {
        let tables: Vec<(String,)> = tx.fetch(self.dialect().table_names(), &args![]).await?;
        if !tables.iter().any(|(name,)| name == "kt_migrations") {
            // A Postgres database is often shared; a clash of names there fails the migration as a whole.
            let foreign = self.dialect() == Dialect::Sqlite && !tables.is_empty();
            return if foreign { Err(Error::Foreign(self.location.to_string())) } else { Ok(0) };
        }
        let applied: Vec<(i64,)> = tx.fetch("SELECT digest FROM kt_migrations ORDER BY version", &args![]).await?;
        let known: Vec<(i64,)> = scripts(self.dialect()).map(|script| (digest(script),)).collect();
        if known.starts_with(&applied) {
            Ok(applied.len())
        } else {
            Err(Error::UnknownFormat(self.location.to_string()))
        }
    }
}

fn scripts(dialect: Dialect) -> impl Iterator<Item = &'static str> {
    MIGRATIONS.iter().map(move |[sqlite, postgres]| if dialect == Dialect::Sqlite { *sqlite } else { *postgres })
}

fn digest(script: &str) -> i64 {
    crate::model::digest64(script.as_bytes())
}
