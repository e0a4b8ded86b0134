import { join, resolve } from "node:path";
import { journalledPersistence } from "@jgengine/core/internal";
import type { HostPersistence } from "@jgengine/core/runtime/hostPersistence";
import { createFolder, type Folder } from "./createFolder.js";
import { checkPath } from "./prepareFolder.js";

/** The checkpoint of a folder's records. Its ending sets it apart from those of live worlds. */
export const RECORDS_FILE = "records.jgr";

/** A `HostPersistence` with every optional method but those of leases. */
export type FilePersistence = Required<Omit<HostPersistence, "claim" | "release">>;

/**
 * Keeps a host's records in the folder `dir`, in one checkpoint and journal, and all of them in memory while it is open.
 * A write appends what it changes. Files that cannot be read make every call reject, and are left as they are. `now`
 * dates what `resetScenario` changes.
 *
 * From its first use until `close` it locks the folder, as `fileWorldPersistence` does. To keep live worlds in the same
 * folder, use that one's `records` instead.
 * @capability Save command worlds in a folder
 */
export function filePersistence(dir: string, now: () => number = Date.now): FilePersistence {
  const folder = createFolder(resolve(checkPath("filePersistence", dir)));
  const records = recordsIn(folder, now);
  return { ...records, close: () => records.close().then(folder.close) };
}

/** The records of a folder. Closing them leaves it locked. */
export function recordsIn(folder: Folder, now: () => number): FilePersistence {
  const records = journalledPersistence(folder.store(RECORDS_FILE), join(folder.path, RECORDS_FILE), now);
  return { ...records, check: folder.check };
}
