import { checkString } from "@jgengine/core/host";
import type { HostedWorldStore, WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";
import { createDatabase, type Database, type SqlPool } from "./createDatabase.js";
import { createStore, type StoreGroup } from "./createStore.js";
import { LeaseKeeper } from "./leaseKeeper.js";
import { migrate } from "./migrate.js";
import { readOptions, type SqlWorldOptions } from "./sqlWorldOptions.js";
import { worldKey } from "./worldKey.js";

// What a host leaves behind if it dies between claiming a new world and saving it.
const SWEEP = "DELETE FROM jgengine_worlds WHERE revision IS NULL AND lease_until < now() - interval '1 day'";
const CHECK = `SELECT current_setting('transaction_read_only') = 'on' AS "isReadOnly" FROM jgengine_schema`;

/** A persistence whose stores have every optional method. */
export interface SqlWorldPersistence extends Required<Omit<WorldPersistence, "records">> {
  store(world: { gameId: string; serverId: string }): Required<HostedWorldStore>;
}

/**
 * Keeps every world of a server in Postgres, each as `sqlWorldStore` would. Any number of hosts may share the database.
 * `open`, or the first use of a store, ensures the schema. `close` releases every lease, and leaves the pool open.
 * @capability Save worlds in Postgres
 */
export function sqlWorldPersistence(pool: SqlPool, options: SqlWorldOptions = {}): SqlWorldPersistence {
  const { leaseMs, timeoutMs } = readOptions("sqlWorldPersistence", options);
  const direct = createDatabase("sqlWorldPersistence", pool, timeoutMs);
  let schema: Promise<void> | undefined;

  function prepare(): Promise<void> {
    schema ??= migrate(direct).catch((error: unknown) => {
      schema = undefined;
      throw error;
    });
    return schema;
  }

  const database: Database = (...call) => prepare().then(() => direct(...call));
  const leases = new LeaseKeeper(database, leaseMs);
  const group: StoreGroup = { database, leases, inUse: new Set() };

  return {
    store: ({ gameId, serverId }) =>
      createStore(group, worldKey([checkString("gameId", gameId), checkString("serverId", serverId)])),
    async open() {
      await database("clear abandoned claims", SWEEP);
    },
    async check() {
      const [row] = await database<{ isReadOnly: boolean }>("reach the database", CHECK);
      if (row?.isReadOnly) throw new Error("The database is read-only, as a standby is.");
    },
    async close() {
      const outcomes = await Promise.allSettled(Array.from(group.inUse, (store) => store.close()));
      for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    },
  };
}
