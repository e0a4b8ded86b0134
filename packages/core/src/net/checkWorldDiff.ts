import { describeValue, isPlainObject } from "../codec/plainValue.js";
import type { WorldDiff } from "./worldReplication.js";

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string";
const isRevision: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
const listOf =
  (isItem: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(isItem);
const recordOf =
  (isItem: Check): Check =>
  (value) =>
    isPlainObject(value) && Object.values(value).every(isItem);
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const isKeys = listOf(isText);
const isRows = listOf((row) => Array.isArray(row) && isText(row[0]));
const isTable: Check = (table) => isPlainObject(table) && isRows(table.rows) && isKeys(table.removed);

const FIELDS: Readonly<Record<keyof WorldDiff, Check>> = {
  revision: isRevision,
  baseRevision: optional(isRevision),
  entities: listOf((entity) => isPlainObject(entity) && isText(entity.id)),
  removedEntities: isKeys,
  stats: recordOf(recordOf(isPlainObject)),
  removedStats: isKeys,
  store: isRows,
  removedStore: isKeys,
  tables: optional(recordOf(isTable)),
  modules: isPlainObject,
  removedModules: optional(isKeys),
};

/** Throws unless this has the shape of a diff. The values in it are checked by the world that takes them. */
export function checkWorldDiff(diff: unknown): void {
  if (!isPlainObject(diff)) throw new TypeError(`A world diff must be an object, not ${describeValue(diff)}.`);
  for (const [name, isValid] of Object.entries(FIELDS)) {
    if (!isValid(diff[name])) throw new TypeError(`This is no world diff: its "${name}" is missing or malformed.`);
  }
}
