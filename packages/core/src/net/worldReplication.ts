import { freezeValue, getOwn, MAX_WRAPPED_DEPTH, setOwn, valuesEqual } from "../codec/plainValue.js";
import { compareKeys, partsOf, type Row, STATE_MODULES, type TableSnapshot } from "../sim/snapshotParts.js";
import type { WorldSnapshot } from "../sim/worldSnapshot.js";
import type { SceneEntity, StatValueMap } from "../state/sceneTypes.js";
import { checkWorldDiff } from "./checkWorldDiff.js";

/** The changed rows of one table, and the keys that it lost. */
export interface TableDiff extends TableSnapshot {
  readonly removed: readonly string[];
}

/** What changed in a world up to a revision, as JSON. */
export interface WorldDiff {
  revision: number;
  /** The revision that it builds on, where its maker knows. A mirror that holds an older one refuses it. */
  baseRevision?: number;
  entities: readonly SceneEntity[];
  removedEntities: readonly string[];
  stats: Record<string, StatValueMap>;
  removedStats: readonly string[];
  store: readonly Row[];
  removedStore: readonly string[];
  /** The other tables that changed, by name. */
  tables?: Record<string, TableDiff>;
  /** The snapshot's modules beyond world state that changed, whole. */
  modules: WorldSnapshot;
  removedModules?: readonly string[];
}

/** Follows a source of snapshots, and gives diffs between its revisions. */
export interface WorldReplicator {
  /** Takes a snapshot, and gives the revision, which rises only if something differs. */
  commit(): number;
  /** What a holder of a revision lacks. Zero stands for holding nothing. Only the last 64 others are kept. */
  diff(sinceRevision: number): WorldDiff;
  revision(): number;
}

/** How many revisions back a diff can start. */
export const DIFF_HISTORY = 64;

function byId(entities: readonly SceneEntity[]): [string, SceneEntity][] {
  return entities.map((entity) => [entity.id, entity]);
}

function otherModules(snapshot: WorldSnapshot): Row[] {
  return Object.entries(snapshot).filter(([key]) => !STATE_MODULES.includes(key));
}

type Rows<T> = readonly (readonly [string, T])[];

function compare<T>(before: Rows<T>, after: Rows<T>): { rows: Rows<T>; removed: string[] } {
  const former = new Map(before);
  const rows = after.filter(([key, value]) => !valuesEqual(former.get(key), value));
  for (const [key] of after) former.delete(key);
  return { rows, removed: [...former.keys()] };
}

function patch<T>(before: Rows<T>, rows: Rows<T>, removed: readonly string[]): [string, T][] {
  const patched = new Map([...before, ...rows]);
  for (const key of removed) patched.delete(key);
  return [...patched].sort((a, b) => compareKeys(a[0], b[0]));
}

/** The diff from one snapshot to another. It compares them whole, so it is for hosts that keep no live world. */
export function diffSnapshots(prev: WorldSnapshot, next: WorldSnapshot, revision: number): WorldDiff {
  const before = partsOf(prev);
  const after = partsOf(next);
  const entities = compare(byId(before.entities), byId(after.entities));
  const stats = compare(Object.entries(before.stats), Object.entries(after.stats));
  const store = compare(before.store, after.store);
  const modules = compare(otherModules(prev), otherModules(next));
  const tables: Record<string, TableDiff> = {};
  for (const [name, { visibility }] of Object.entries({ ...before.tables, ...after.tables })) {
    const former = getOwn(before.tables, name);
    const { rows, removed } = compare(former?.rows ?? [], getOwn(after.tables, name)?.rows ?? []);
    if (rows.length + removed.length > 0 || former?.visibility !== visibility) {
      setOwn(tables, name, { visibility, rows, removed });
    }
  }
  return {
    revision,
    entities: entities.rows.map(([, entity]) => entity),
    removedEntities: entities.removed,
    stats: Object.fromEntries(stats.rows),
    removedStats: stats.removed,
    store: store.rows,
    removedStore: store.removed,
    tables,
    modules: Object.fromEntries(modules.rows),
    removedModules: modules.removed,
  };
}

/** The snapshot that a diff makes of a baseline, with its lists in the order of their ids. Neither is changed. */
export function applyWorldDiff(baseline: WorldSnapshot, diff: WorldDiff): WorldSnapshot {
  checkWorldDiff(diff);
  const before = partsOf(baseline);
  const tables = { ...before.tables };
  for (const [name, { visibility, rows, removed }] of Object.entries(diff.tables ?? {})) {
    const patched = patch(getOwn(tables, name)?.rows ?? [], rows, removed);
    if (patched.length > 0) setOwn(tables, name, { visibility, rows: patched });
    else delete tables[name];
  }
  const parts = {
    entities: patch(byId(before.entities), byId(diff.entities), diff.removedEntities).map(([, entity]) => entity),
    stats: Object.fromEntries(patch(Object.entries(before.stats), Object.entries(diff.stats), diff.removedStats)),
    store: patch(before.store, diff.store, diff.removedStore),
    tables,
  };
  return Object.fromEntries([
    ...Object.entries(parts).filter(([key, part]) => Object.hasOwn(baseline, key) || Object.keys(part).length > 0),
    ...patch(otherModules(baseline), Object.entries(diff.modules), diff.removedModules ?? []),
  ]);
}

/**
 * Follows any source of snapshots by comparing them. A hosted session does not use it: its `sync` reads the change
 * record, and so costs only what changed.
 */
export function createWorldReplicator(takeSnapshot: () => WorldSnapshot): WorldReplicator {
  const history = new Map<number, WorldSnapshot>();
  let revision = 0;
  const latest = (): WorldSnapshot => history.get(revision) ?? {};
  return {
    commit() {
      const snapshot = freezeValue(takeSnapshot(), "snapshot", MAX_WRAPPED_DEPTH);
      if (valuesEqual(snapshot, latest())) return revision;
      history.set(++revision, snapshot);
      history.delete(revision - DIFF_HISTORY - 1);
      return revision;
    },
    diff(sinceRevision) {
      const since = sinceRevision === 0 ? {} : history.get(sinceRevision);
      if (since) return diffSnapshots(since, latest(), revision);
      throw new RangeError(`Revision ${sinceRevision} is not among those kept up to ${revision}. Send a baseline.`);
    },
    revision: () => revision,
  };
}
