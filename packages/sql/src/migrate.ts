import type { Database } from "./createDatabase.js";
import { MIGRATIONS } from "./migrations.js";

const steps = MIGRATIONS.map(
  (statements, from) => `
  IF stored = ${from} THEN
    EXECUTE $step$${statements}$step$;
    UPDATE jgengine_schema SET version = ${from + 1} RETURNING version INTO stored;
  END IF;`,
);

// It asks pg_tables rather than to_regclass, whose cache may be from before the wait for the lock.
const MIGRATE = `
DO $migrate$
DECLARE
  stored integer;
BEGIN
  IF current_setting('transaction_isolation') IN ('repeatable read', 'serializable') THEN
    RAISE 'this connection''s isolation level is %, at which a world''s own writes would conflict. %',
      current_setting('transaction_isolation'), 'Set default_transaction_isolation to ''read committed'' for its role.';
  END IF;
  PERFORM pg_advisory_xact_lock(hashtext('jgengine_schema'), 0);
  PERFORM FROM pg_tables WHERE tablename = 'jgengine_schema' AND schemaname = ANY (current_schemas(false));
  IF NOT FOUND THEN
    CREATE TABLE jgengine_schema AS SELECT 0 AS version;
  END IF;
  SELECT max(version) INTO stored FROM jgengine_schema;
  IF stored IS NULL THEN
    RAISE 'jgengine_schema is empty, so the version is unknown. Restore it from a backup.';
  ELSIF stored > ${MIGRATIONS.length} THEN
    RAISE 'the database has version %, and this release knows up to ${MIGRATIONS.length}. Upgrade @jgengine/sql.', stored;
  END IF;
  ${steps.join("")}
  PERFORM FROM jgengine_worlds, jgengine_rows, jgengine_journal, jgengine_servers, jgengine_plans, jgengine_members,
    jgengine_profiles, jgengine_chunks, jgengine_feeds, jgengine_scores LIMIT 0;
EXCEPTION WHEN undefined_table THEN
  RAISE '%, though the schema was created before. Restore it from a backup.', SQLERRM;
END $migrate$`;

/** Brings the schema to this release's version, in one transaction. */
export async function migrate(database: Database): Promise<void> {
  await database("set up the JGengine schema", MIGRATE);
}
