import { checkString } from "@jgengine/core/internal";
import type { HostedWorldStore } from "@jgengine/core/runtime/hostedWorldStore";
import { createDatabase, type SqlPool } from "./createDatabase.js";
import { createStore } from "./createStore.js";
import { LeaseKeeper } from "./leaseKeeper.js";
import { readOptions, type SqlWorldOptions } from "./sqlWorldOptions.js";
import { worldKey } from "./worldKey.js";

/**
 * Keeps one world in Postgres, after `ensureSchema`. Each write is one statement, and resolves once it is on the
 * database's disk. One that rejects because the connection failed may have been stored, whole or not at all.
 *
 * Without `claim`, `load` takes nothing, and writes are refused only while a host's lease is live.
 */
export function sqlWorldStore(
  pool: SqlPool,
  worldId: string,
  options: SqlWorldOptions = {},
): Required<HostedWorldStore> {
  const { leaseMs, timeoutMs } = readOptions("sqlWorldStore", options);
  const database = createDatabase("sqlWorldStore", pool, timeoutMs);
  const leases = new LeaseKeeper(database, leaseMs);
  return createStore({ database, leases, inUse: new Set() }, worldKey(checkString("worldId", worldId)));
}
