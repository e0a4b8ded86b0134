import { randomUUID } from "node:crypto";
import { open, rename, rm } from "node:fs/promises";
import { messageOf } from "@jgengine/core/internal";

/** Writes an export whole or not at all, for its owner's eyes only. It replaces a file only if `overwrite` is set. */
export async function writeExport(path: string, text: string, overwrite: boolean): Promise<void> {
  const draft = overwrite ? `${path}.${randomUUID()}.draft` : path;
  const file = await open(draft, "wx", 0o600).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === "EEXIST") throw new Error(`${path} exists. Give --overwrite to replace it.`);
    throw new Error(`Cannot write ${path}: ${cause.code === "ENOENT" ? "its folder does not exist." : cause.message}`);
  });
  try {
    await file
      .writeFile(text)
      .then(() => file.sync())
      .finally(() => file.close());
    if (overwrite) await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true });
    throw new Error(`Cannot write ${path}: ${messageOf(cause)}`, { cause });
  }
}
