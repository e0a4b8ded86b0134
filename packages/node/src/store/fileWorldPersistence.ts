import { access, constants } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";
import { createClaimedStore } from "./createClaimedStore.js";
import { createQueue } from "./createQueue.js";
import { createSharedLock } from "./createSharedLock.js";
import { checkPath, prepareFolder } from "./prepareFolder.js";
import { worldFileName } from "./worldFileName.js";

/**
 * Keeps every world of a server in the folder `dir`, each as `fileWorldStore` would. Other files there are left alone.
 *
 * `open`, or the first use of a store, creates and locks the folder, and rejects while another persistence has it, in
 * any process. `close` closes the stores and unlocks it. The lock of a process that died needs no clean-up.
 * @capability Save worlds in a folder
 */
export function fileWorldPersistence(dir: string): Required<Omit<WorldPersistence, "records">> {
  const absolutePath = resolve(checkPath("fileWorldPersistence", dir));
  const lock = createSharedLock("", absolutePath);
  const enqueue = createQueue();
  const openStores = new Set<{ close(): Promise<void> }>();

  const lockFolder = (): Promise<{ folder: string; held(): boolean }> =>
    enqueue(async () => {
      const folder = await prepareFolder(absolutePath);
      return { folder, held: await lock.acquire(folder) };
    });

  return {
    store({ gameId, serverId }) {
      const name = worldFileName(gameId, serverId);
      const store = createClaimedStore(async () => {
        const opening = { close: store.close };
        const release = async (): Promise<void> => void openStores.delete(opening);
        openStores.add(opening);
        try {
          const { folder, held } = await lockFolder();
          return { path: join(folder, name), held, release };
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
