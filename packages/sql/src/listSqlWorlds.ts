import { checkOptions } from "@jgengine/core/internal";
import type { StoredWorld } from "@jgengine/core/runtime/hostedWorldStore";
import { createDatabase, type SqlPool } from "./createDatabase.js";
import { loadWorld } from "./loadWorld.js";
import { DEFAULT_TIMEOUT_MS } from "./sqlWorldOptions.js";
import { worldKey } from "./worldKey.js";

const HAS_SCHEMA = "SELECT FROM to_regclass('jgengine_schema') found WHERE found IS NOT NULL";
const NAMES = 'SELECT name FROM jgengine_worlds WHERE revision IS NOT NULL ORDER BY name COLLATE "C"';

/**
 * The saved worlds of a database, by name. `only` keeps those with the given ids. The world of a `sqlWorldStore` has its
 * id as `serverId`, and no `gameId`. It only reads, so it is safe beside running hosts and creates no schema.
 * @capability Read the worlds in Postgres while their hosts run
 */
export async function listSqlWorlds(
  pool: SqlPool,
  only: { readonly gameId?: string; readonly serverId?: string } = {},
): Promise<StoredWorld[]> {
  checkOptions("listSqlWorlds", only, ["gameId", "serverId"]);
  const database = createDatabase("listSqlWorlds", pool, DEFAULT_TIMEOUT_MS);
  if ((await database("list the worlds", HAS_SCHEMA)).length === 0) return [];
  return (await database<{ name: string }>("list the worlds", NAMES)).flatMap(({ name }) => {
    const ids: string | [string, string] = JSON.parse(name);
    const [gameId, serverId] = typeof ids === "string" ? [null, ids] : ids;
    const isWanted = (only.gameId ?? gameId) === gameId && (only.serverId ?? serverId) === serverId;
    return isWanted ? [{ name, gameId, serverId, read: () => loadWorld(database, worldKey(ids)) }] : [];
  });
}
