import { FAR_CHUNKS } from "./farChunks.js";
import { rowsOfSnapshot, snapshotOfRows } from "./storedRows.js";
import type { HostedWorldRecord, HostedWorldStore, StoredRow, SyncHostedWorldStore } from "./worldStore.js";

/** A store in memory that answers at once, for `createHostedWorldSession`. */
export function memoryWorldStore(seed?: HostedWorldRecord): SyncHostedWorldStore {
  let stored = seed ?? null;
  return {
    load: () => stored,
    save(record) {
      stored = record;
    },
  };
}

/** A store in memory with the whole contract of a real one, incremental commits included. */
export function asyncMemoryWorldStore(seed?: HostedWorldRecord): HostedWorldStore {
  const rows = new Map<string, StoredRow>();
  let storedRevision: number | null = null;

  function write(revision: number, written: Iterable<StoredRow>, whole: boolean): void {
    if (revision < (storedRevision ?? 0)) {
      throw new Error(`The store is at revision ${storedRevision}, and cannot go back to ${revision}.`);
    }
    const taken = [...written];
    if (whole) rows.clear();
    for (const row of taken) {
      if (row.value === undefined) rows.delete(idOf(row));
      else rows.set(idOf(row), row);
    }
    storedRevision = revision;
  }

  if (seed) write(seed.revision, rowsOfSnapshot(seed.snapshot), true);
  const recordOf = (some: Iterable<StoredRow>): HostedWorldRecord | null =>
    storedRevision === null ? null : { revision: storedRevision, snapshot: snapshotOfRows(some) };
  const load = async (): Promise<HostedWorldRecord | null> => recordOf(rows.values());
  return {
    load,
    far: {
      loadNear: async () => recordOf([...rows.values()].filter(({ table }) => table !== FAR_CHUNKS.name)),
      read: async (key) => rows.get(idOf({ table: FAR_CHUNKS.name, key }))?.value,
      readWorld: load,
    },
    save: async ({ revision, snapshot }) => write(revision, rowsOfSnapshot(snapshot), true),
    async delete() {
      rows.clear();
      storedRevision = null;
    },
    async commit(commit) {
      if (commit.baseRevision !== storedRevision) {
        throw new Error(`The commit builds on revision ${commit.baseRevision}, but the store is at ${storedRevision}.`);
      }
      write(commit.revision, commit.rows, false);
    },
  };
}

function idOf({ table, key }: Pick<StoredRow, "table" | "key">): string {
  return `${table.length}:${table}${key}`;
}
