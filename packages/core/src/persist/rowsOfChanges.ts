import type { ChangeSet } from "../state/changeSet.js";
import type { Table } from "../state/table.js";
import type { Visibility } from "../state/visibility.js";
import type { WorldState } from "../state/worldState.js";
import { entityRow, tableRow, visibilityRow } from "./storedRows.js";
import type { StoredRow } from "./worldStore.js";

/** The rows of a commit. Of rows with one table and key the last counts. It brings `storedVisibility` up to date. */
export function rowsOfChanges(
  state: WorldState,
  changes: ChangeSet,
  storedVisibility: Map<Table, Visibility>,
): StoredRow[] {
  const { entities, tables, store } = state;
  const rows: StoredRow[] = [];
  for (const [id, before] of changes.entities) if (before && !entities.slots.has(id)) rows.push(entityRow(id, null));
  for (const slot of changes.slots.subarray(0, changes.count)) {
    const id = entities.ids[slot];
    if (id !== undefined) rows.push(entityRow(id, entities.read(slot), entities.readStats(slot)));
  }
  for (const [table, keys] of changes.rows) {
    for (const key of keys.keys()) rows.push(tableRow(table.name, table.visibility, key, table.get(key)));
  }
  for (const table of tables.values()) {
    if (table === store || table.size === 0 || storedVisibility.get(table) === table.visibility) continue;
    storedVisibility.set(table, table.visibility);
    rows.push(visibilityRow(table.name, table.visibility));
  }
  return rows;
}
