import { randomUUID } from "node:crypto";
import { chmod, lstat, mkdir, realpath, rm, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { realDisk } from "../store/disk.js";
import { hasCode } from "../store/storeErrors.js";
import { EditorRefusal } from "./editorRefusal.js";

/** A path as seen from a folder, with `/` between names. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** Whether a path is a folder or under it, going by the names alone. */
export function isUnder(folder: string, path: string): boolean {
  const way = pathFrom(folder, path);
  return way.split("/")[0] !== ".." && !isAbsolute(way);
}

/** Where a path really leads, whether or not its file exists yet. It is refused if that is outside `root`. */
export async function realPathIn(root: string, path: string): Promise<string> {
  const real = await follow(path);
  if (real !== null && isUnder(await realpath(root), real)) return real;
  const problem = real === null ? "is behind a link that leads nowhere" : "is outside the project, or links out of it";
  throw new EditorRefusal(403, "outside-project", `${pathFrom(root, path)} ${problem}.`);
}

async function follow(path: string): Promise<string | null> {
  try {
    return await realpath(path);
  } catch (error) {
    if (!hasCode(error, "ENOENT") || dirname(path) === path) throw error;
    if (await lstat(path).catch(() => null)) return null;
    const folder = await follow(dirname(path));
    return folder && join(folder, basename(path));
  }
}

/**
 * Writes a file whole or not at all. It gives false, and leaves the file alone, if that no longer holds `expected`
 * (null for no file). That is looked at last of all, just before the rename.
 */
export async function replaceFile(path: string, bytes: Uint8Array, expected: Buffer | null): Promise<boolean> {
  const folder = dirname(path);
  const draft = join(folder, `.${randomUUID()}.tmp`);
  await mkdir(folder, { recursive: true });
  try {
    const file = await realDisk.open(draft, "w");
    await file
      .write(bytes, 0)
      .then(() => file.sync())
      .finally(() => file.close());
    const former = await stat(path).catch(() => null);
    if (former) await chmod(draft, former.mode);
    const now = await realDisk.read(path);
    if (now && expected ? !now.equals(expected) : now !== expected) return false;
    await realDisk.rename(draft, path);
    await realDisk.syncFolder(folder);
    return true;
  } finally {
    await rm(draft, { force: true });
  }
}
