//! Bringing a database to this release's schema, in one transaction, or refusing it untouched.

use super::{Db, Dialect, Error, Mode, Tx, args, has_code};

/// Postgres' codes for a relation or a type that exists already.
const NAME_IS_TAKEN: [&str; 2] = ["42P07", "42710"];

/// Each migration for SQLite and for Postgres, oldest first.
const MIGRATIONS: &[[&str; 2]] = &[[
    include_str!("../../migrations/sqlite/0001_schema.sql"),
    include_str!("../../migrations/postgres/0001_schema.sql"),
]];

impl Db {
    /// Whether the store has this release's schema already. It only reads.
    pub(super) async fn check_format(&self, mode: Mode) -> Result<bool, Error> {
        match self.applied_migrations(&mut self.read().await?).await? {
            0 if mode != Mode::Create => Err(Error::NoStore(self.location.to_string())),
            applied => Ok(applied == MIGRATIONS.len()),
        }
    }

    pub(super) async fn migrate(&self) -> Result<(), Error> {
        let mut tx = self.write().await?;
        tx.lock_store().await?;
        // Another process may have got here first.
        let applied = self.applied_migrations(&mut tx).await?;
        tx.script("CREATE TABLE IF NOT EXISTS kt_migrations (version BIGINT PRIMARY KEY, digest BIGINT NOT NULL)")
            .await?;
        for (index, script) in scripts(self.dialect()).enumerate().skip(applied) {
            tx.script(script).await.map_err(|error| match error {
                Error::Driver(error) if has_code(&error, &NAME_IS_TAKEN) => Error::Foreign(self.location.to_string()),
                other => other,
            })?;
            tx.execute("INSERT INTO kt_migrations VALUES ($1, $2)", &args![index + 1, digest(script)]).await?;
        }
        tx.commit().await
    }

    async fn applied_migrations(&self, tx: &mut Tx) -> Result<usize, Error> {
        let tables: Vec<(String,)> = tx.fetch(self.dialect().table_names(), &args![]).await?;
        if !tables.iter().any(|(name,)| name == "kt_migrations") {
            return if tables.is_empty() { Ok(0) } else { Err(Error::Foreign(self.location.to_string())) };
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
