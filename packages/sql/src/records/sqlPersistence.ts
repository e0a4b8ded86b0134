import { checkString, KeyedQueue, persistenceOver } from "@jgengine/core/internal";
import type { HostPersistence } from "@jgengine/core/runtime/hostPersistence";
import { type Connection, connect } from "../connect.js";
import type { SqlPool } from "../createDatabase.js";
import type { SqlWorldOptions } from "../sqlWorldOptions.js";
import { checkClaimant } from "../tenure.js";
import { RecordWorlds } from "./recordWorlds.js";
import { sqlRecordStore } from "./sqlRecordStore.js";

/**
 * Keeps a host's records in Postgres. Any number of hosts may share the database, each with a persistence of its own.
 * The first call ensures the schema. `close` releases every lease, and leaves the pool open. `now` dates what
 * `resetScenario` changes; leases go by the database's clock.
 *
 * A write that rejects because its connection failed may have been stored, whole or not at all. A plan with an id can
 * then be sent again. A world that no host has claimed may be written without a claim.
 * @capability Save command worlds in Postgres
 */
export function sqlPersistence(
  pool: SqlPool,
  now: () => number = Date.now,
  options: SqlWorldOptions = {},
): Required<HostPersistence> {
  if (typeof now !== "function") {
    throw new TypeError("sqlPersistence takes a pool, a clock and options, as in sqlPersistence(pool, Date.now, {}).");
  }
  return recordsOn(connect("sqlPersistence", pool, options), now);
}

/** The records that a connection reaches. */
export function recordsOn(connection: Connection, now: () => number): Required<HostPersistence> {
  const worlds = new RecordWorlds(connection);
  const queue = new KeyedQueue();
  return {
    ...persistenceOver(sqlRecordStore(connection.database, worlds, queue, now)),
    async claim(serverId, claimant) {
      checkClaimant(claimant);
      return worlds.claim(checkString("serverId", serverId), claimant);
    },
    release: async (serverId) => worlds.release(checkString("serverId", serverId)),
    open: connection.open,
    check: connection.check,
    close: () => queue.settled().then(() => worlds.releaseAll()),
  };
}
