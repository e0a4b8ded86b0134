import { resolve } from "node:path";
import type { WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";
import { createFolder } from "./createFolder.js";
import { recordsIn } from "./filePersistence.js";
import { checkPath } from "./prepareFolder.js";
import { worldFileName } from "./worldFileName.js";

/**
 * Keeps every world of a server in the folder `dir`, each as `fileWorldStore` would, and its `records` as
 * `filePersistence` would. Other files there are left alone.
 *
 * `open`, or the first use of a store, creates and locks the folder, and rejects while another persistence has it, in
 * any process. `close` closes the stores and unlocks it. The lock of a process that died needs no clean-up.
 * @capability Save worlds in a folder
 */
export function fileWorldPersistence(dir: string): Required<WorldPersistence> {
  const folder = createFolder(resolve(checkPath("fileWorldPersistence", dir)));
  const records = recordsIn(folder, Date.now);
  return {
    store: ({ gameId, serverId }) => folder.store(worldFileName(gameId, serverId)),
    records,
    open: folder.open,
    check: folder.check,
    close: () => records.close().then(folder.close),
  };
}
