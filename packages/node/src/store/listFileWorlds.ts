import { realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { checkOptions } from "@jgengine/core/internal";
import type { StoredWorld } from "@jgengine/core/runtime/hostedWorldStore";
import { realDisk } from "./disk.js";
import { RECORDS_FILE } from "./filePersistence.js";
import { checkPath } from "./prepareFolder.js";
import { readLiveWorld, SIBLING_ENDING } from "./readWorld.js";
import { hasCode } from "./storeErrors.js";
import { idsInFileName } from "./worldFileName.js";

/**
 * The live worlds in a persistence's folder, or the one in a world's file, by name. `only` keeps those with the given ids.
 * It is safe beside a running server, and changes nothing.
 * @capability Read the worlds in a folder while their server runs
 */
export async function listFileWorlds(
  path: string,
  only: { readonly gameId?: string; readonly serverId?: string } = {},
): Promise<StoredWorld[]> {
  checkOptions("listFileWorlds", only, ["gameId", "serverId"]);
  const real = await realpath(checkPath("listFileWorlds", path)).catch((cause) => {
    throw hasCode(cause, "ENOENT", "ENOTDIR") ? new Error(`There is no folder or file ${path}.`, { cause }) : cause;
  });
  const isFolder = (await stat(real)).isDirectory();
  if (!isFolder && basename(real).replace(SIBLING_ENDING, "") === RECORDS_FILE) {
    throw new Error(`${path} holds a host's records, and no live world. Read it with filePersistence.`);
  }
  const files = isFolder ? await worldFilesIn(real) : [real];
  return files.flatMap((file) => {
    const ids = idsInFileName(basename(file), only);
    return ids ? [{ name: basename(file), ...ids, read: () => readLiveWorld(realDisk, file) }] : [];
  });
}

/** A journal counts even without its checkpoint, so that such a world is reported and not overlooked. */
async function worldFilesIn(folder: string): Promise<string[]> {
  const names = new Set((await realDisk.list(folder)).map((name) => name.replace(SIBLING_ENDING, "")));
  return [...names].flatMap((name) => (name.endsWith(".jgw") ? [join(folder, name)] : [])).sort();
}
