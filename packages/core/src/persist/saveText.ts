// A save as text: one JSON object, { format, version, checksum, data }. Solo saves and exported worlds both have it.

import { type Outcome, refuse } from "../base/result.js";
import { digestValue } from "../codec/digestValue.js";
import { exactJson } from "../codec/exactJson.js";
import { isPlainObject } from "../codec/plainValue.js";
import { Digest } from "../math/rng.js";

const FORMAT = 1;

/** Writes plain data as JSON that gives it back exactly. `version` is that of the data's own form. */
export function writeSaveText(data: unknown, version: number): string {
  return exactJson({ format: FORMAT, version, checksum: checksumOf(version, data), data });
}

/** Reads a save, or refuses with `damaged-save` or `newer-save`. Spacing and the order of keys do not matter. */
export function readSaveText(text: string, newestVersion: number): Outcome<{ data: unknown; version: number }> {
  const damaged = (detail: string): Outcome<never> => refuse("damaged-save", detail);
  try {
    // Trimming drops a byte order mark too.
    const save: unknown = JSON.parse(text.trim());
    if (!isPlainObject(save) || typeof save.format !== "number") return damaged("It is JSON, but not a save.");
    const { format, version, checksum, data } = save;
    if (format > FORMAT)
      return refuse("newer-save", `It has format ${format}, and this release reads up to ${FORMAT}.`);
    if (typeof version !== "number" || checksum !== checksumOf(version, data)) {
      return damaged("Its contents do not match its checksum.");
    }
    if (version <= newestVersion) return { ok: true, data, version };
    return refuse("newer-save", `It is from version ${version}, and this is version ${newestVersion}.`);
  } catch {
    return damaged("It is cut short, or is not JSON.");
  }
}

function checksumOf(version: number, data: unknown): string {
  const digest = new Digest();
  digestValue(digest, [version, data]);
  return digest.hex();
}
