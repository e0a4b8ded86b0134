import { checkString } from "@jgengine/core/internal";
import { escapeText, unescapeText } from "../storage/escapeText.js";

/** The longest key, id or name that a game's own code may store here. */
export const MAX_KEY_LENGTH = 1024;

/** A key, id or name as it is stored. It throws for one that is too long. */
export function storedKey(name: string, key: string): string {
  if (checkString(name, key).length <= MAX_KEY_LENGTH) return escapeText(key);
  throw new RangeError(`${name} has ${key.length} characters, and the limit is ${MAX_KEY_LENGTH}.`);
}

/** `storedKey`, for one that may be missing. */
export function storedOptionalKey(name: string, key: string | undefined): string | undefined {
  return key === undefined ? undefined : storedKey(name, key);
}

/** A copy in which each field that is a text has been escaped. */
export function escapeFields<T extends object>(fields: T): T {
  return mapTexts(fields, escapeText);
}

/** Undoes `escapeFields`. */
export function unescapeFields<T extends object>(fields: T): T {
  return mapTexts(fields, unescapeText);
}

function mapTexts<T extends object>(fields: T, map: (text: string) => string): T {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    entries.map(([name, value]) => [name, typeof value === "string" ? map(value) : value]),
  ) as T;
}
