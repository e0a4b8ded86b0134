import { describeValue, getOwn, isPlainObject, setOwn } from "../codec/plainValue.js";
import { compareKeys, partsOf, type Row, type TableSnapshot } from "../sim/snapshotParts.js";
import type { WorldSnapshot } from "../sim/worldSnapshot.js";
import { chunkKeyAt } from "../state/chunks.js";
import type { SceneEntity, SceneObject, StatValueMap } from "../state/sceneTypes.js";
import type { Visibility } from "../state/visibility.js";
import { FAR_CHUNKS, FAR_PREFIX } from "./farChunks.js";
import type { StoredRow } from "./worldStore.js";

// Beside the tables of world state, a stored world has these. An entity's row holds its stats too.
const ENTITIES = "entities";
const STORE = "store";
const VISIBILITY = "visibility";
const MODULES = "modules";

type StoredEntity = SceneEntity & { readonly stats?: StatValueMap };

/** The stored form of an entity, or of its removal. */
export function entityRow(id: string, entity: SceneEntity | null, stats?: StatValueMap): StoredRow {
  if (entity === null) return { table: ENTITIES, key: id, chunk: "", value: undefined };
  return { table: ENTITIES, key: id, chunk: chunkKeyAt(entity.position), value: stats ? { ...entity, stats } : entity };
}

/** The stored form of a table's row, or of its removal. */
export function tableRow(table: string, visibility: Visibility, key: string, value: unknown): StoredRow {
  if (table === FAR_CHUNKS.name) return { table, key, chunk: FAR_PREFIX + key, value };
  const placed = visibility === "near" && value !== undefined;
  return { table, key, chunk: placed ? chunkKeyAt((value as SceneObject).position) : "", value };
}

/** The row that says who may see a table. */
export function visibilityRow(table: string, visibility: Visibility): StoredRow {
  return { table: VISIBILITY, key: table, chunk: "", value: visibility };
}

/** Splits a snapshot into the rows that commits add to and delete from. */
export function* rowsOfSnapshot(snapshot: WorldSnapshot): Generator<StoredRow> {
  const parts = partsOf(snapshot);
  for (const entity of parts.entities) yield entityRow(entity.id, entity, getOwn(parts.stats, entity.id));
  for (const [key, value] of parts.store) yield tableRow(STORE, "all", key, value);
  for (const [name, { visibility, rows }] of Object.entries(parts.tables)) {
    yield visibilityRow(name, visibility);
    for (const [key, value] of rows) yield tableRow(name, visibility, key, value);
  }
  // Listing the keys brings back a snapshot with fewer or other modules exactly as it was given.
  for (const [key, value] of Object.entries(snapshot)) {
    yield { table: MODULES, key, chunk: "", value: Object.hasOwn(parts, key) ? null : value };
  }
}

/** Joins rows into a snapshot. Of rows with one table and key the last counts, so commits may simply follow in order. */
export function snapshotOfRows(rows: Iterable<StoredRow>): WorldSnapshot {
  const stored = new Map<string, Map<string, unknown>>();
  for (const { table, key, value } of rows) {
    const values = stored.get(table) ?? new Map<string, unknown>();
    stored.set(table, values);
    if (value === undefined) values.delete(key);
    else values.set(key, value);
  }
  const take = (table: string): Row[] => {
    const values = [...(stored.get(table) ?? [])].sort((a, b) => compareKeys(a[0], b[0]));
    stored.delete(table);
    return values;
  };

  const snapshot: WorldSnapshot = Object.fromEntries(take(MODULES));
  const stats: Record<string, StatValueMap> = {};
  const entities = take(ENTITIES).map(([id, value]): SceneEntity => {
    if (!isPlainObject(value)) {
      throw new TypeError(`The stored entity ${describeValue(id)} must be an object, not ${describeValue(value)}.`);
    }
    const { stats: own, ...entity } = value as unknown as StoredEntity;
    if (own) setOwn(stats, id, own);
    return entity;
  });
  const store = take(STORE);
  const visibilities = new Map(take(VISIBILITY) as [string, Visibility][]);
  const tables: Record<string, TableSnapshot> = {};
  for (const name of [...stored.keys()].sort()) {
    const table = { visibility: visibilities.get(name) ?? "nobody", rows: take(name) };
    if (table.rows.length > 0) setOwn(tables, name, table);
  }
  for (const [key, part] of Object.entries({ entities, stats, store, tables })) {
    if (Object.hasOwn(snapshot, key) || Object.keys(part).length > 0) snapshot[key] = part;
  }
  return snapshot;
}
