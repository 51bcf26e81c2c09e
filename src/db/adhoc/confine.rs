//! Keeping a user's query on Postgres from files and other sessions, which a read-only transaction does not do.

use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgConnection};

use crate::db::postgres::{Server, ask};
use crate::db::{Error, reason};

/// Why a login is more than a reader, if it is. Every role that it can become counts.
const PRIVILEGE: &str = "\
    WITH r AS (SELECT * FROM pg_roles WHERE pg_has_role(session_user, oid, 'MEMBER')), \
    t AS (SELECT * FROM pg_class WHERE relkind IN ('r', 'p', 'v') AND relnamespace <> 'pg_catalog'::regnamespace) \
    SELECT CASE WHEN EXISTS (SELECT FROM r WHERE rolsuper) THEN 'is a superuser' \
    WHEN EXISTS (SELECT FROM r WHERE rolcreaterole OR rolreplication OR rolname IN ('pg_read_server_files', \
      'pg_write_server_files', 'pg_execute_server_program', 'pg_signal_backend')) THEN 'has rights over the server' \
    WHEN EXISTS (SELECT FROM r, t WHERE t.relowner = r.oid OR has_table_privilege(r.oid, t.oid, 'DELETE, TRUNCATE') \
      OR has_any_column_privilege(r.oid, t.oid, 'INSERT, UPDATE')) THEN 'may write' \
    WHEN EXISTS (SELECT FROM r, t WHERE t.relname = 'kt_tokens' AND has_any_column_privilege(r.oid, t.oid, 'SELECT')) \
      THEN 'may read the digests of tokens' END";

/// The search path is pinned first, since `$user` in it would follow the role.
const GIVE_UP_SUPERUSER: &str = "\
    SELECT set_config('search_path', string_agg(quote_ident(s), ','), true) FROM unnest(current_schemas(false)) s; \
    SELECT set_config('role', 'pg_read_all_data', true) FROM pg_roles WHERE rolname = session_user AND rolsuper";

/// Postgres marks as volatile each function that has an effect, reads files or runs a text as SQL, and so also the
/// one that takes a role back. Those with an `internal` argument cannot be called.
const VOLATILE_FUNCTIONS: &str = "\
    SELECT DISTINCT lower(CAST(proname AS TEXT)) FROM pg_proc \
    WHERE provolatile = 'v' AND NOT 'internal'::regtype = ANY (proargtypes) \
    AND NOT (pronamespace = 'pg_catalog'::regnamespace AND proname IN ('random', 'gen_random_uuid', 'clock_timestamp', \
      'pg_database_size', 'pg_indexes_size', 'pg_relation_size', 'pg_table_size', 'pg_total_relation_size'))";

pub async fn connect_reader(options: &PgConnectOptions) -> Result<PgConnection, Error> {
    let unusable = |error| Error::SqlLogin(format!("cannot be used: {}", reason(&error)));
    let mut connection = options.connect().await.map_err(unusable)?;
    let privilege: Option<String> = ask(&mut connection, PRIVILEGE).await?;
    privilege.map_or(Ok(connection), |privilege| Err(Error::SqlLogin(format!("names a login that {privilege}"))))
}

/// Readies a transaction of the store's own login for `sql`, or refuses that.
pub async fn own_login(tx: &mut PgConnection, sql: &str, server: Server) -> Result<(), Error> {
    // Citus logs in to its nodes as the current role, and the one that a superuser would take cannot log in.
    if server.has_citus && ask(tx, "SELECT current_setting('is_superuser') = 'on'").await? {
        return Err(Error::Unconfined("would run on Citus as a superuser".into()));
    }
    let functions: Vec<String> = sqlx::query_scalar(VOLATILE_FUNCTIONS).fetch_all(&mut *tx).await?;
    let sql = sql.to_ascii_lowercase();
    if let Some(name) = functions.iter().find(|name| mentions(&sql, name)) {
        return Err(Error::Unconfined(format!("names the function {name}, which may do more than read")));
    }
    if sql.contains("u&\"") {
        return Err(Error::Unconfined("spells a name with Unicode escapes".into()));
    }
    sqlx::raw_sql(GIVE_UP_SUPERUSER).execute(tx).await?;
    Ok(())
}

/// Quotes and comments are searched too, so that nothing depends on reading them as Postgres does.
fn mentions(sql: &str, name: &str) -> bool {
    let is_letter = |each: char| each.is_ascii_alphabetic() || each == '_';
    sql.match_indices(name)
        .any(|(at, _)| !sql[..at].ends_with(is_letter) && !sql[at + name.len()..].starts_with(is_letter))
}
