import { checkString, finishAll } from "@jgengine/core/internal";
import type { HostedWorldStore, WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";
import { connect } from "./connect.js";
import type { SqlPool } from "./createDatabase.js";
import { createStore, type StoreGroup } from "./createStore.js";
import { recordsOn } from "./records/sqlPersistence.js";
import type { SqlWorldOptions } from "./sqlWorldOptions.js";
import { worldKey } from "./worldKey.js";

/** A persistence whose stores have every optional method. */
export interface SqlWorldPersistence extends Required<WorldPersistence> {
  store(world: { gameId: string; serverId: string }): Required<HostedWorldStore>;
}

/**
 * Keeps every world of a server in Postgres, each as `sqlWorldStore` would, and its `records` as `sqlPersistence` would.
 * Any number of hosts may share the database. `open`, or the first use of a store, ensures the schema. `close` releases
 * every lease, and leaves the pool open.
 * @capability Save worlds in Postgres
 */
export function sqlWorldPersistence(pool: SqlPool, options: SqlWorldOptions = {}): SqlWorldPersistence {
  const connection = connect("sqlWorldPersistence", pool, options);
  const { database, leases, open, check } = connection;
  const group: StoreGroup = { database, leases, inUse: new Set() };
  const records = recordsOn(connection, Date.now);

  return {
    store: ({ gameId, serverId }) =>
      createStore(group, worldKey([checkString("gameId", gameId), checkString("serverId", serverId)])),
    records,
    open,
    check,
    close: () => finishAll([...group.inUse, records].map((store) => store.close())),
  };
}
