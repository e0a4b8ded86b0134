import { checkChoice, checkString } from "../base/checkOptions.js";
import { freezeValue, getOwn, MAX_WRAPPED_DEPTH, valuesEqual } from "../codec/plainValue.js";
import { namedStats } from "../state/entityStats.js";
import { checkObject } from "../state/objectStore.js";
import type { SceneObject } from "../state/sceneTypes.js";
import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";
import { removeEntity, writeEntity } from "../state/writeEntity.js";
import { isHostTable } from "./captureState.js";
import { partsOf, type Row, STATE_MODULES } from "./snapshotParts.js";
import type { WorldSnapshot } from "./worldSnapshot.js";

/**
 * Makes a world hold what a snapshot does, atomically, through ordinary writes of only what differs. A module that the
 * snapshot lacks is left alone, and so are the host's own tables unless this is a load from its store.
 */
export function restoreState(state: WorldState, snapshot: WorldSnapshot, { fromStore = false } = {}): void {
  const { entities, stats, store, tables } = partsOf(snapshot);
  const keys = Object.keys(snapshot);
  if (keys.length > 0 && !keys.some((key) => STATE_MODULES.includes(key))) {
    throw new TypeError(
      `This is no world snapshot: it has ${keys.join(", ")}, and none of ${STATE_MODULES.join(", ")}.`,
    );
  }
  const isReplaced = (table: { name: string }): boolean => fromStore || !isHostTable(table);

  state.journal.transact(() => {
    if (snapshot.entities !== undefined) {
      const kept = new Set(entities.map(({ id }) => id));
      for (const id of [...state.entities.slots.keys()]) if (!kept.has(id)) removeEntity(state, id);
      for (const entity of entities) {
        writeEntity(state, entity, snapshot.stats ? namedStats(entity.id, getOwn(stats, entity.id)) : undefined);
      }
    }
    if (snapshot.store !== undefined) replaceRows(state, state.store, store);
    if (snapshot.tables === undefined) return;
    for (const table of state.tables.values()) {
      if (table !== state.store && isReplaced(table) && !getOwn(tables, table.name)) replaceRows(state, table, []);
    }
    for (const [name, { visibility, rows }] of Object.entries(tables)) {
      checkChoice(`The visibility of table "${name}"`, visibility, ["all", "owner", "near", "nobody"]);
      if (isReplaced({ name })) replaceRows(state, state.adopt(name, visibility), rows);
    }
  });
}

function replaceRows(state: WorldState, table: Table, rows: readonly Row[]): void {
  const kept = new Set(rows.map(([key]) => key));
  for (const key of table.keys()) if (!kept.has(key)) table.delete(key);
  for (const [key, value] of rows) restoreRow(state, table, key, value);
}

/** Checks a row from outside the world, and writes it if it differs. */
export function restoreRow(state: WorldState, table: Table, key: string, value: unknown): void {
  if (value !== undefined && valuesEqual(table.get(key), value)) return;
  const label = `${table.name}[${JSON.stringify(checkString(`A key of ${table.name}`, key))}]`;
  table.put(
    key,
    table === state.objects ? checkObject(value as SceneObject) : freezeValue(value, label, MAX_WRAPPED_DEPTH),
  );
}
