import { access, constants, mkdir, realpath } from "node:fs/promises";
import { dirname } from "node:path";
import { realDisk } from "./disk.js";
import { failure, hasCode } from "./storeErrors.js";

/** Durably creates a folder and its parents, checks that it is writable, and gives its path with links resolved. */
export async function prepareFolder(absolutePath: string): Promise<string> {
  try {
    const firstCreated = await mkdir(absolutePath, { recursive: true });
    for (let created = absolutePath; firstCreated && created.startsWith(firstCreated); created = dirname(created)) {
      await realDisk.syncFolder(dirname(created));
    }
    await access(absolutePath, constants.W_OK);
    return await realpath(absolutePath);
  } catch (error) {
    const what = `Cannot keep saves in ${absolutePath}`;
    if (hasCode(error, "EEXIST", "ENOTDIR")) throw new Error(`${what}: it is not a folder.`, { cause: error });
    if (hasCode(error, "EACCES", "EPERM", "EROFS")) throw new Error(`${what}: it is not writable.`, { cause: error });
    throw failure(what, error);
  }
}

/** Gives `path` if it is a string that is not empty, and throws otherwise. */
export function checkPath(owner: string, path: unknown): string {
  if (typeof path === "string" && path !== "") return path;
  throw new TypeError(`${owner} needs a path, not ${path === "" ? "an empty string" : String(path)}.`);
}
