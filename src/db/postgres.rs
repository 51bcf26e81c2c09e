//! How a Postgres server is reached: directly or through a pooler, alone or as the coordinator of Citus.

use std::time::Duration;

use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection, FromRow, PgConnection, Row};

use super::tx::Driver;
use super::{Error, Tx};

const PATIENCE: Duration = Duration::from_secs(10);
/// A start-up option that only a session of the client's own can have: a pooler refuses it, or drops it.
const MARK: (&str, &str) = ("kubetables.direct", "on");
const PROTOCOL_VIOLATION: &str = "08P01";
const TRAITS: &str = "SELECT current_setting('kubetables.direct', true) IS NOT NULL, pg_is_in_recovery(), \
    EXISTS (SELECT FROM pg_extension WHERE extname = 'citus'), current_setting('server_encoding') = 'UTF8'";

/// A writer waits for a lock and then reads what its holder committed, whatever level the server defaults to.
const BEGIN_WRITE: &str = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL jit = off; \
    SET LOCAL idle_in_transaction_session_timeout = '10s'";
/// The writer reaches every row by a key, and tables that grow fast have no statistics to tell the planner so.
const WRITE_PLANS: &str = "; SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off; \
    SET LOCAL enable_mergejoin = off; SET LOCAL enable_bitmapscan = off; SET LOCAL plan_cache_mode = force_generic_plan";
/// The store chooses between an index's order and a sort itself, from exact totals, and plans are made once.
/// Parallel workers take longer to start than most pages do.
const READ_PLANS: &str = "; SET LOCAL enable_sort = off; SET LOCAL plan_cache_mode = force_generic_plan; \
    SET LOCAL max_parallel_workers_per_gather = 0";
/// Each connection to a node has a snapshot of its own. With one, all of a cluster's tables are seen at one moment.
const ONE_SNAPSHOT_PER_NODE: &str = "; SET LOCAL citus.max_adaptive_executor_pool_size = 1";

/// What a first connection has shown of a server.
#[derive(Clone, Copy, Default)]
pub struct Server {
    is_direct: bool,
    pub is_standby: bool,
    pub has_citus: bool,
    /// In any other encoding, some text cannot be stored, or is searched byte by byte.
    pub is_in_utf8: bool,
}

impl Server {
    /// This also finds the cause of a refusal, which a pool would retry until it times out, and then hide.
    pub async fn probe(options: &PgConnectOptions) -> Result<Server, sqlx::Error> {
        let probe = async {
            let options = one_off(options);
            let mut connection = match options.clone().options([MARK]).connect().await {
                Err(error) if super::has_code(&error, &[PROTOCOL_VIOLATION]) => options.connect().await?,
                outcome => outcome?,
            };
            let row = sqlx::raw_sql(TRAITS).fetch_one(&mut connection).await?;
            connection.close().await?;
            let (is_direct, is_standby, has_citus, is_in_utf8) = FromRow::from_row(&row)?;
            Ok(Server { is_direct, is_standby, has_citus, is_in_utf8 })
        };
        let silence = || std::io::Error::new(std::io::ErrorKind::TimedOut, "the server did not answer");
        tokio::time::timeout(PATIENCE, probe).await.map_err(|_| silence())?
    }

    /// For the connections of a pool. A pooler lends one session to many clients, where a statement's name could
    /// stand for another client's statement.
    pub fn options(self, options: &PgConnectOptions) -> PgConnectOptions {
        if self.is_direct { quiet(options) } else { one_off(options) }
    }

    /// Citus finds a statement's shard from its arguments, so it cannot have plans that are made without them.
    pub fn begin_write(self) -> String {
        format!("{BEGIN_WRITE}{}", if self.has_citus { "" } else { WRITE_PLANS })
    }

    pub fn begin_read(self, deadline: Duration) -> String {
        self.begin_user_read(deadline) + if self.has_citus { "" } else { READ_PLANS }
    }

    pub fn begin_user_read(self, deadline: Duration) -> String {
        format!(
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL jit = off; SET LOCAL statement_timeout = {}{}",
            deadline.as_millis(),
            if self.has_citus { ONE_SNAPSHOT_PER_NODE } else { "" }
        )
    }
}

/// PgBouncer refuses `extra_float_digits`, and Postgres' own default loses no digit.
fn quiet(options: &PgConnectOptions) -> PgConnectOptions {
    options.clone().disable_statement_logging().extra_float_digits(None)
}

/// For a connection that gives its statements no names.
pub fn one_off(options: &PgConnectOptions) -> PgConnectOptions {
    quiet(options).statement_cache_capacity(0)
}

/// The one value that a query gives, in a single exchange, which a pooler cannot split between two sessions.
pub async fn ask<T>(connection: &mut PgConnection, sql: &'static str) -> Result<T, sqlx::Error>
where
    T: for<'r> sqlx::Decode<'r, sqlx::Postgres> + sqlx::Type<sqlx::Postgres>,
{
    sqlx::raw_sql(sql).fetch_one(connection).await?.try_get(0)
}

impl Tx {
    /// Whether it reads a replica, which may lack the latest commits. A replica can be promoted at any time.
    pub async fn is_on_standby(&mut self) -> Result<bool, Error> {
        match &mut self.driver {
            Driver::Sqlite(_) => Ok(false),
            Driver::Postgres(tx) => Ok(ask(tx, "SELECT pg_is_in_recovery()").await?),
        }
    }
}
