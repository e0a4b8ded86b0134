import type { Table } from "../state/table.js";
import { HOST_PREFIX, type WorldState } from "../state/worldState.js";
import type { HostRows } from "./hostedWorld.js";

/** A host's own table in a live world. It is saved with the world, and sent to nobody. */
export function hostTable<T>(state: WorldState, name: string): Table<T> {
  return state.table<T>({ name: HOST_PREFIX + name, visibility: "nobody" });
}

/** Such a table, with rows by user. */
export function hostRows<T>(state: WorldState, name: string): HostRows<T> {
  const table = hostTable<T>(state, name);
  const keyOf = (userId: string, key?: string): string =>
    key === undefined ? userId : `${key.length}:${key}${userId}`;
  return {
    get: (userId, key) => table.get(keyOf(userId, key)),
    put: (userId, value, key) => table.put(keyOf(userId, key), value),
  };
}
