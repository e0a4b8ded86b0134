import { createDatabase, type SqlPool } from "./createDatabase.js";
import { migrate } from "./migrate.js";
import { DEFAULT_TIMEOUT_MS } from "./sqlWorldOptions.js";

/**
 * Creates or upgrades the `jgengine_*` tables on the connection's `search_path`, all or nothing. Any number of hosts
 * may call it at once. It rejects, changing nothing, if the schema is of a newer release or has lost a table.
 */
export async function ensureSchema(pool: SqlPool): Promise<void> {
  await migrate(createDatabase("ensureSchema", pool, DEFAULT_TIMEOUT_MS));
}
