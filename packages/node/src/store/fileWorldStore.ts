import { realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { HostedWorldStore } from "@jgengine/core/runtime/hostedWorldStore";
import { createClaimedStore } from "./createClaimedStore.js";
import { createSharedLock, type SharedLock } from "./createSharedLock.js";
import { checkPath, prepareFolder } from "./prepareFolder.js";
import type { Claim } from "./worldWriter.js";

/** The locks of this process by path. A store that takes over shares the lock, so no other process slips in between. */
const locks = new Map<string, { readonly lock: SharedLock; claims: number }>();

/**
 * Keeps one world in the file at `path` and a journal beside it, and creates the folders above. A write resolves once
 * it would survive a power cut. Files that cannot be read make `load` and `save` reject, and are left as they are.
 *
 * From its first use until `close`, other processes are refused. Within a process, the store that was opened last owns
 * the files, and earlier ones refuse to write. Do not change a record while it is being saved.
 */
export function fileWorldStore(path: string): Required<Omit<HostedWorldStore, "claim">> {
  const absolutePath = resolve(checkPath("fileWorldStore", path));
  return createClaimedStore(() => claimFile(absolutePath));
}

async function claimFile(absolutePath: string): Promise<Claim> {
  const inFolder = join(await prepareFolder(dirname(absolutePath)), basename(absolutePath));
  const path = await realpath(inFolder).catch(() => inFolder);
  const shared = locks.get(path) ?? { lock: createSharedLock(basename(path), path), claims: 0 };
  locks.set(path, shared);
  shared.claims++;
  const release = async (): Promise<void> => {
    if (--shared.claims === 0) await shared.lock.release();
    if (shared.claims === 0 && locks.get(path) === shared) locks.delete(path);
  };
  try {
    return { path, held: await shared.lock.acquire(dirname(path)), release };
  } catch (error) {
    await release();
    throw error;
  }
}
