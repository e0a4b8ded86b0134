import type { HostedWorldRecord, HostedWorldStore } from "@jgengine/core/runtime/hostedWorldStore";
import { realDisk } from "./disk.js";
import { encodeBlocks } from "./rowBlocks.js";
import { ignore } from "./storeErrors.js";
import { type Claim, WorldWriter, type WriterSettings } from "./worldWriter.js";

const MIN_COMPACTED_BYTES = 1024 * 1024;
const CLOSED = "this store is closed, and load() opens it again";
const TAKEN_OVER = "this store has lost ownership to one that was opened later";

// Waiting until the journal outweighs the checkpoint keeps the cost of compaction in proportion to what is committed.
const DEFAULTS: WriterSettings = {
  disk: realDisk,
  compactAtBytes: (checkpointBytes) => Math.max(MIN_COMPACTED_BYTES, checkpointBytes),
};

/** The one writer that each path has in this process. */
const writers = new Map<string, WorldWriter>();

/** Creates a store over the files that `claim` grants. Each opening claims them anew and takes over from the last. */
export function createClaimedStore(
  claim: () => Promise<Claim>,
  settings = DEFAULTS,
): Required<Omit<HostedWorldStore, "claim">> {
  // Calls attach to this promise in the order they are made, and so reach the writer in that order.
  let opened: Promise<WorldWriter> | null = null;
  let closed = false;

  function open(): [Promise<WorldWriter>, Promise<HostedWorldRecord | null>] {
    const opening = Promise.allSettled([claim(), opened]).then(async ([claimed, previous]) => {
      if (claimed.status === "fulfilled") return takeOver(claimed.value, settings);
      if (previous.status === "fulfilled") await previous.value?.close(CLOSED);
      throw claimed.reason;
    });
    opened = opening.then(([writer]) => writer);
    opened.catch(ignore);
    return [opened, opening.then(([, record]) => record)];
  }

  function withWriter<T>(task: (writer: WorldWriter) => Promise<T>): Promise<T> {
    if (opened) return opened.then(task);
    if (closed) return Promise.reject(new Error(`Refused to write: ${CLOSED}.`));
    // A write without a load reads first, so it never replaces unreadable or newer data.
    const [writer, record] = open();
    record.catch(() => {
      if (opened === writer) opened = null;
    });
    return writer.then(task);
  }

  return {
    load: () => open()[1],
    far: {
      loadNear: () => open()[1],
      read: (chunkKey) => withWriter((writer) => writer.readFar(chunkKey)),
      readWorld: () => withWriter((writer) => writer.readWorld()),
    },
    save: (record) => withWriter((writer) => writer.save(record)),
    async commit({ baseRevision, revision, rows }) {
      const blocks = [...encodeBlocks(rows)];
      return withWriter((writer) => writer.commit({ baseRevision, revision, blocks }));
    },
    delete: () => withWriter((writer) => writer.delete()),
    async close() {
      closed = true;
      await opened?.then((writer) => writer.close(CLOSED), ignore);
    },
  };
}

async function takeOver(claim: Claim, settings: WriterSettings): Promise<[WorldWriter, HostedWorldRecord | null]> {
  const release = (): Promise<void> => {
    if (writers.get(claim.path) === writer) writers.delete(claim.path);
    return claim.release();
  };
  const writer = new WorldWriter({ ...claim, release }, settings);
  const previous = writers.get(claim.path);
  writers.set(claim.path, writer);
  try {
    return [writer, await writer.open(previous?.close(TAKEN_OVER))];
  } catch (error) {
    await writer.close(CLOSED);
    throw error;
  }
}
