-- A Postgres login that can read every view, and nothing else. Run it again to cover views made since.
--
--   psql "$KUBETABLES_DB" -v role=kubetables_reader -f deploy/reader-role.sql
--   psql "$KUBETABLES_DB" -c '\password kubetables_reader'
\set ON_ERROR_STOP on

SELECT format('CREATE ROLE %I LOGIN', :'role')
WHERE NOT EXISTS (SELECT FROM pg_roles WHERE rolname = :'role') \gexec

ALTER ROLE :"role" SET statement_timeout = '60s';
ALTER ROLE :"role" SET idle_in_transaction_session_timeout = '60s';

SELECT format('GRANT USAGE ON SCHEMA %I TO %I', current_schema(), :'role') \gexec

-- The kt_ tables stay private: one of them holds the digests of tokens.
SELECT format('GRANT SELECT ON %I TO %I', viewname, :'role')
FROM pg_views WHERE schemaname = current_schema() \gexec

-- The nodes of Citus check the reader's own rights on the tables behind a view. Tokens are in none of those.
SELECT to_regclass('pg_dist_partition') IS NOT NULL AS is_on_citus \gset
\if :is_on_citus
  SELECT format('GRANT SELECT ON %I TO %I', tablename, :'role')
  FROM pg_tables JOIN pg_dist_partition ON logicalrelid = to_regclass(quote_ident(tablename))
  WHERE schemaname = current_schema() AND starts_with(tablename, 'kt_') \gexec
\endif
