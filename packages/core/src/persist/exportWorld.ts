import { checkOptions } from "../base/checkOptions.js";
import { checkRecord } from "./checkRecord.js";
import { EXPORT_KIND, EXPORT_VERSION, readExport } from "./readExport.js";
import { writeSaveText } from "./saveText.js";
import type { HostedWorldStore } from "./worldStore.js";

/**
 * A stored world as one checksummed JSON text, which `importWorld` puts into any store. It holds the world's secrets.
 * The store is closed afterwards. It rejects if the store has no world.
 * @capability Back up a world, or move it to another store
 */
export async function exportWorld(store: HostedWorldStore): Promise<string> {
  try {
    const record = await store.load();
    if (record === null) throw new Error("This store has no world to export.");
    const { revision, snapshot } = checkRecord(record);
    return writeSaveText({ kind: EXPORT_KIND, revision, snapshot }, EXPORT_VERSION);
  } finally {
    await store.close?.();
  }
}

/**
 * Puts an exported world into a store, and closes the store. It rejects, having written nothing, if the text is
 * damaged, if a host has the world, or if the store already holds one and `overwrite` is not set. With `edited`, a text
 * that was changed by hand is taken despite its checksum, provided that every row in it is well formed.
 * @capability Restore an exported world
 */
export async function importWorld(
  store: HostedWorldStore,
  text: string,
  options: { overwrite?: boolean; edited?: boolean } = {},
): Promise<void> {
  checkOptions("importWorld", options, ["overwrite", "edited"]);
  const { revision, snapshot } = readExport(text, options.edited === true);
  try {
    const claim = await store.claim?.({ onLost() {} });
    if (claim?.ok === false) throw new Error("A host has this world. Drain or stop it before importing.");
    const present = await store.load();
    if (present && options.overwrite !== true)
      throw new Error("This store has a world already. Pass overwrite: true to replace it.");
    // A stored revision never goes down, even when an older backup is put back.
    await store.save({ snapshot, revision: Math.max(revision, present ? present.revision + 1 : 0) });
  } finally {
    await store.close?.();
  }
}
