//! SQL that users write. It reads the views directly, so it is for the admin alone.

use super::{Dialect, Error, Location, ResultSet, SqlLimits, Store};
use crate::db::{self, Login};

impl Store {
    /// Users' SQL will run under this Postgres login, which may only read.
    pub fn with_sql_login(self, login: Location) -> Result<Store, Error> {
        if self.dialect() == Dialect::Sqlite || matches!(login, Location::Sqlite(_)) {
            return Err(db::Error::SqlLogin("is only for a Postgres store, and takes a postgres:// URL".into()).into());
        }
        Ok(Store { sql_login: Some(login.into()), ..self })
    }

    pub fn dialect(&self) -> Dialect {
        self.db.dialect()
    }

    /// Runs one query for someone who holds the store's own credentials.
    pub async fn sql(&self, query: &str, limits: SqlLimits) -> Result<ResultSet, Error> {
        let login = self.sql_login.as_deref().map_or(Login::Own, Login::Reader);
        Ok(self.db.run_user_sql(query, login, limits).await?)
    }

    /// Runs one query for someone who does not. On Postgres, that takes a login which can only read.
    pub async fn sql_unprivileged(&self, query: &str, limits: SqlLimits) -> Result<ResultSet, Error> {
        if self.dialect() == Dialect::Postgres && self.sql_login.is_none() {
            return Err(db::Error::SqlLogin("is not set, and SQL over HTTP needs it on Postgres".into()).into());
        }
        self.sql(query, limits).await
    }
}
