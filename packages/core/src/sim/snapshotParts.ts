import { describeValue, isPlainObject } from "../codec/plainValue.js";
import type { SceneEntity, StatValueMap } from "../state/sceneTypes.js";
import type { Visibility } from "../state/visibility.js";
import type { WorldSnapshot } from "./worldSnapshot.js";

/** A table's key and value. */
export type Row = readonly [key: string, value: unknown];

/** A table in a snapshot, with its rows in the order of their keys. */
export interface TableSnapshot {
  readonly visibility: Visibility;
  readonly rows: readonly Row[];
}

/** The modules of a snapshot of world state. Lists are in the order of their ids, and empty tables are left out. */
export type SnapshotParts = {
  readonly entities: readonly SceneEntity[];
  readonly stats: Readonly<Record<string, StatValueMap>>;
  /** The rows of `ctx.game.store`. */
  readonly store: readonly Row[];
  /** Every other table, by name. */
  readonly tables: Readonly<Record<string, TableSnapshot>>;
};

/** The keys of `SnapshotParts`. */
export const STATE_MODULES: readonly string[] = ["entities", "stats", "store", "tables"];

/** The modules of world state in a snapshot, with missing ones empty. Throws if one has the wrong form. */
export function partsOf(snapshot: WorldSnapshot): SnapshotParts {
  if (!isPlainObject(snapshot)) throw new TypeError(`A snapshot must be an object, not ${describeValue(snapshot)}.`);
  const part = <K extends keyof SnapshotParts>(key: K, empty: SnapshotParts[K]): SnapshotParts[K] => {
    const value = snapshot[key] === undefined ? empty : snapshot[key];
    if (Array.isArray(empty) ? Array.isArray(value) : isPlainObject(value)) return value as SnapshotParts[K];
    throw new TypeError(`This is no world snapshot: its "${key}" is ${describeValue(value)}.`);
  };
  return {
    entities: part("entities", []),
    stats: part("stats", {}),
    store: part("store", []),
    tables: part("tables", {}),
  };
}

/** Orders strings by UTF-16 unit, which is the same on every engine and in every locale. */
export function compareKeys(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
