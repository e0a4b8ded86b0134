import { checkWhole, createQueue } from "@jgengine/core/internal";
import { type HostedWorldStore, rowsOfSnapshot } from "@jgengine/core/runtime/hostedWorldStore";
import type { Database } from "./createDatabase.js";
import { type EncodedRow, encodeRows } from "./encodeRows.js";
import type { LeaseKeeper } from "./leaseKeeper.js";
import { loadWorld, readFarChunk } from "./loadWorld.js";
import { checkClaimant } from "./tenure.js";
import type { WorldKey } from "./worldKey.js";
import { WorldWriter } from "./worldWriter.js";

/** A store with every optional method. */
export type SqlStore = Required<HostedWorldStore>;

/** What the stores of one persistence share. */
export interface StoreGroup {
  readonly database: Database;
  readonly leases: LeaseKeeper;
  /** The stores that have claimed or written since they were last closed. */
  readonly inUse: Set<SqlStore>;
}

/** Commits that follow on from each other, and wait to be written as one. */
interface Batch {
  revision: number;
  readonly rows: EncodedRow[][];
  readonly written: Promise<void>;
}

/** Creates a world's store. Its calls take effect in the order in which they are made. */
export function createStore({ database, leases, inUse }: StoreGroup, world: WorldKey): SqlStore {
  const writer = new WorldWriter(database, leases, world);
  const enqueue = createQueue();
  let last: Promise<unknown> | undefined;
  let waiting: Batch | undefined;
  let isClosed = false;

  function inTurn<T>(task: () => Promise<T>): Promise<T> {
    waiting = undefined;
    const outcome = enqueue(task);
    last = outcome;
    return outcome;
  }

  function startBatch(baseRevision: number): Batch {
    const batch: Batch = {
      revision: baseRevision,
      rows: [],
      written: inTurn(() => {
        if (waiting === batch) waiting = undefined;
        return writer.write({ baseRevision, revision: batch.revision, rows: batch.rows.flat() });
      }),
    };
    return batch;
  }

  function checkRevision(name: string, value: number, min = 0): void {
    checkWhole(`Refused to write ${world.label}: ${name}`, value, min);
  }

  const load = (withFarChunks: boolean): ReturnType<SqlStore["load"]> =>
    inTurn(() => {
      if (isClosed) writer.tenure.reopen();
      isClosed = false;
      return loadWorld(database, world, withFarChunks);
    });

  const store: SqlStore = {
    load: () => load(true),
    far: {
      loadNear: () => load(false),
      read: (chunkKey) => readFarChunk(database, world, chunkKey),
      readWorld: () => inTurn(() => loadWorld(database, world)),
    },
    async save({ revision, snapshot }) {
      checkRevision("revision", revision);
      const rows = encodeRows(rowsOfSnapshot(snapshot));
      inUse.add(store);
      await inTurn(() => writer.write({ baseRevision: null, revision, rows }));
    },
    async commit({ baseRevision, revision, rows }) {
      checkRevision("baseRevision", baseRevision);
      checkRevision("revision", revision, baseRevision);
      const encoded = encodeRows(rows);
      inUse.add(store);
      if (waiting?.revision !== baseRevision) waiting = startBatch(baseRevision);
      waiting.revision = revision;
      waiting.rows.push(encoded);
      await waiting.written;
    },
    delete: () => inTurn(() => writer.tenure.deleteWorld()),
    async claim(claimant) {
      checkClaimant(claimant);
      inUse.add(store);
      return inTurn(() => {
        isClosed = false;
        return writer.tenure.claim(claimant);
      });
    },
    close() {
      const closed: Promise<void> = inTurn(() => {
        isClosed = true;
        return writer.release().finally(() => {
          if (last === closed) inUse.delete(store);
        });
      });
      return closed;
    },
  };
  return store;
}
