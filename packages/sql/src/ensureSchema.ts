import { createDatabase, type SqlPool } from "./createDatabase.js";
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
  PERFORM FROM jgengine_worlds, jgengine_rows, jgengine_journal LIMIT 0;
EXCEPTION WHEN undefined_table THEN
  RAISE '%, though the schema was created before. Restore it from a backup.', SQLERRM;
END $migrate$`;

/**
 * Creates or upgrades the `jgengine_*` tables on the connection's `search_path`, all or nothing. Any number of hosts
 * may call it at once. It rejects, changing nothing, if the schema is of a newer release or has lost a table.
 */
export async function ensureSchema(pool: SqlPool): Promise<void> {
  await createDatabase("ensureSchema", pool)("set up the JGengine schema", MIGRATE);
}
