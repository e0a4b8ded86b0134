import { randomUUID } from "node:crypto";
import { chmod, lstat, mkdir, realpath, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { realDisk } from "../store/disk.js";
import { hasCode } from "../store/storeErrors.js";
import { type Lock, tryLock } from "../store/tryLock.js";
import { EditorRefusal } from "./editorRefusal.js";

const LOCK_TRIES = 200;

/** A path as seen from a folder, with `/` between names. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** Whether a path is a folder or under it, going by the names alone. */
export function isUnder(folder: string, path: string): boolean {
  const way = pathFrom(folder, path);
  return way.split("/")[0] !== ".." && !isAbsolute(way);
}

/** Whether two paths lead to one file that exists. */
export async function isSameFile(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([a, b].map((path) => realpath(path).catch(() => null)));
  return first !== null && first === second;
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
 * (null for no file). That is looked at last of all, just before the rename, under a lock that other servers share.
 */
export async function replaceFile(path: string, bytes: Uint8Array, expected: Buffer | null): Promise<boolean> {
  const folder = dirname(path);
  const draft = join(folder, `.${randomUUID()}.tmp`);
  const former = await stat(path).catch(() => null);
  // A rename would replace it whatever its mode.
  if (former && !(former.mode & 0o222))
    throw new EditorRefusal(403, "read-only", `${basename(path)} is read-only, so it was not changed.`);
  await mkdir(folder, { recursive: true });
  let lock: Lock | undefined;
  try {
    const file = await realDisk.open(draft, "w");
    await file
      .write(bytes, 0)
      .then(() => file.sync())
      .finally(() => file.close());
    if (former) await chmod(draft, former.mode);
    lock = await lockOf(path);
    const now = await realDisk.read(path);
    if (now && expected ? !now.equals(expected) : now !== expected) return false;
    await realDisk.rename(draft, path);
    await realDisk.syncFolder(folder);
    return true;
  } finally {
    await Promise.all([lock?.release(), rm(draft, { force: true })]);
  }
}

/** It is a socket, so it is kept from the project's watchers. A system that cannot make one saves without. */
async function lockOf(path: string): Promise<Lock | undefined> {
  for (let tries = 0; tries < LOCK_TRIES; tries++) {
    const lock = await tryLock(tmpdir(), path).catch(() => undefined);
    if (lock !== null) return lock;
  }
  throw new Error(`Another process is still saving ${basename(path)}. Try again.`);
}
