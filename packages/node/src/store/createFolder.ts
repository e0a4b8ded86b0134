import { access, constants } from "node:fs/promises";
import { join } from "node:path";
import { createQueue } from "@jgengine/core/internal";
import type { HostedWorldStore } from "@jgengine/core/runtime/hostedWorldStore";
import { createClaimedStore } from "./createClaimedStore.js";
import { createSharedLock } from "./createSharedLock.js";
import { prepareFolder } from "./prepareFolder.js";

/** A folder of stores under one lock, which `open` or the first use of a store takes. */
export interface Folder {
  readonly path: string;
  store(fileName: string): Required<Omit<HostedWorldStore, "claim">>;
  open(): Promise<void>;
  check(): Promise<void>;
  /** Closes the stores, and unlocks the folder. */
  close(): Promise<void>;
}

/** Creates the object alone. The folder is made when it is locked. */
export function createFolder(absolutePath: string): Folder {
  const lock = createSharedLock("", absolutePath);
  const enqueue = createQueue();
  const openStores = new Set<{ close(): Promise<void> }>();

  const lockFolder = (): Promise<{ folder: string; held(): boolean }> =>
    enqueue(async () => {
      const folder = await prepareFolder(absolutePath);
      return { folder, held: await lock.acquire(folder) };
    });

  return {
    path: absolutePath,
    store(fileName) {
      const store = createClaimedStore(async () => {
        const opening = { close: store.close };
        const release = async (): Promise<void> => void openStores.delete(opening);
        openStores.add(opening);
        try {
          const { folder, held } = await lockFolder();
          return { path: join(folder, fileName), held, release };
        } catch (error) {
          await release();
          throw error;
        }
      });
      return store;
    },
    async open() {
      await lockFolder();
    },
    check: () => access(absolutePath, constants.W_OK),
    async close() {
      await Promise.all([...openStores].map((store) => store.close()));
      await enqueue(lock.release);
    },
  };
}
