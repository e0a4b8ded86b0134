import { digestValue } from "../codec/digestValue.js";
import { setOwn } from "../codec/plainValue.js";
import { Digest } from "../math/rng.js";
import type { StatValueMap } from "../state/sceneTypes.js";
import type { Table } from "../state/table.js";
import { HOST_PREFIX, type WorldState } from "../state/worldState.js";
import type { Row, SnapshotParts, TableSnapshot } from "./snapshotParts.js";

/** Which entities and rows a snapshot takes. Both come in the order of their ids. */
export interface Selection {
  readonly entityIds: readonly string[];
  rowsOf(table: Table): readonly Row[];
}

/** Copies the selected part of a world's state. Rows are frozen, so they are shared rather than cloned. */
export function captureState(state: WorldState, { entityIds, rowsOf }: Selection): SnapshotParts {
  const stats: Record<string, StatValueMap> = {};
  const entities = entityIds.map((id) => {
    const slot = state.entities.slots.get(id) as number;
    const own = state.entities.readStats(slot);
    if (own) setOwn(stats, id, own);
    return state.entities.read(slot);
  });
  const tables: Record<string, TableSnapshot> = {};
  for (const table of sortedTables(state)) {
    const rows = table === state.store ? [] : rowsOf(table);
    if (rows.length > 0) setOwn(tables, table.name, { visibility: table.visibility, rows });
  }
  return { entities, stats, store: rowsOf(state.store), tables };
}

/** All of the game's state, secrets included. */
export function captureGame(state: WorldState): SnapshotParts {
  const rowsOf = (table: Table): Row[] => (isHostTable(table) ? [] : table.entries());
  return captureState(state, { entityIds: state.entities.sorted(), rowsOf });
}

/** What a store keeps: the game's state and the host's own tables. */
export function captureSave(state: WorldState): SnapshotParts {
  return captureState(state, { entityIds: state.entities.sorted(), rowsOf: (table) => table.entries() });
}

/** A digest of the game's state, as 32 hexadecimal digits. */
export function hashState(state: WorldState): string {
  const digest = new Digest();
  for (const id of state.entities.sorted()) {
    const slot = state.entities.slots.get(id) as number;
    digestValue(digest, [state.entities.read(slot), state.entities.readStats(slot)]);
  }
  for (const table of sortedTables(state)) {
    if (table.size > 0 && table.hashed && !isHostTable(table)) digestValue(digest, [table.name, table.entries()]);
  }
  return digest.hex();
}

/** Whether a table is the host's bookkeeping rather than the game's state. */
export function isHostTable({ name }: { name: string }): boolean {
  return name.startsWith(HOST_PREFIX);
}

function sortedTables({ tables }: WorldState): Table[] {
  return [...tables.keys()].sort().map((name) => tables.get(name) as Table);
}
