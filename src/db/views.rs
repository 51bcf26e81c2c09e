//! Creating and replacing views while the store is in use.

use super::{Dialect, Error, Tx, args};

impl Tx {
    /// The names that a new view cannot have.
    pub async fn relation_names(&mut self) -> Result<Vec<String>, Error> {
        let sql = match self.dialect() {
            Dialect::Sqlite => "SELECT lower(name) FROM sqlite_master",
            Dialect::Postgres => "SELECT CAST(relname AS TEXT) FROM pg_class WHERE pg_table_is_visible(oid)",
        };
        Ok(self.fetch::<(String,)>(sql, &args![]).await?.into_iter().map(|(name,)| name).collect())
    }

    /// Creates or replaces views, given by names of `a-z0-9_` and selects. A refusal leaves the transaction as it was.
    pub async fn replace_views(&mut self, views: &[(String, String)]) -> Result<Result<(), Error>, Error> {
        let replace = |(name, select): &(String, String)| match self.dialect() {
            Dialect::Sqlite => format!(r#"DROP VIEW IF EXISTS "{name}"; CREATE VIEW "{name}" AS {select};"#),
            Dialect::Postgres => replace_on_postgres(name, select),
        };
        let script: String = views.iter().map(replace).collect();
        self.script("SAVEPOINT views").await?;
        let outcome = self.script(&script).await;
        self.script(if outcome.is_ok() { "RELEASE views" } else { "ROLLBACK TO views; RELEASE views" }).await?;
        Ok(outcome)
    }
}

/// Postgres replaces a view in place only if its columns grow at the end. Otherwise the old one steps aside, hands
/// on its grants, and stays for as long as users' views depend on it. A view that is being read is not waited for.
fn replace_on_postgres(name: &str, select: &str) -> String {
    format!(
        r#"SET LOCAL lock_timeout = '100ms';
        DO $kt$ DECLARE old regclass := to_regclass('"{name}"'); reader oid; BEGIN
          CREATE OR REPLACE VIEW "{name}" AS {select};
        EXCEPTION WHEN invalid_table_definition THEN
          EXECUTE format('ALTER VIEW %s RENAME TO %I', old, 'kt_replaced_' || old::oid);
          CREATE VIEW "{name}" AS {select};
          FOR reader IN SELECT grantee FROM pg_class c, aclexplode(c.relacl) WHERE c.oid = old AND privilege_type = 'SELECT' LOOP
            EXECUTE format('GRANT SELECT ON "{name}" TO %s', CASE reader WHEN 0 THEN 'PUBLIC' ELSE reader::regrole::text END);
          END LOOP;
          BEGIN EXECUTE format('DROP VIEW %s', old); EXCEPTION WHEN dependent_objects_still_exist THEN NULL; END;
        END $kt$;"#
    )
}
