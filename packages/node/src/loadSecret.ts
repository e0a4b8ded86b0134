import { randomBytes } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "@jgengine/core/internal";

/** Reads a secret from a file, first making it if it is missing. Of two processes that race, both get the same one. */
export function loadSecret(path: string): string {
  try {
    if (!existsSync(path)) createSecret(path);
    // Trimming also drops the byte order mark and the line end that an editor may add.
    return readFileSync(path, "utf8").trim();
  } catch (cause) {
    throw new Error(`Cannot keep the guest secret in ${path}: ${messageOf(cause)}`, { cause });
  }
}

function createSecret(path: string): void {
  const folder = dirname(path);
  const draft = `${path}.${randomBytes(6).toString("hex")}.tmp`;
  mkdirSync(folder, { recursive: true });
  try {
    synced(openSync(draft, "wx", 0o600), (file) => writeFileSync(file, `${randomBytes(32).toString("base64url")}\n`));
    // Unlike a rename, a link never replaces a secret that another process made first.
    linkSync(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  if (process.platform !== "win32") synced(openSync(folder, "r"));
}

function synced(file: number, write?: (file: number) => void): void {
  try {
    write?.(file);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
