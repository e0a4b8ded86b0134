import { describeValue, isPlainObject } from "../codec/plainValue.js";

/** The entries of an object of definitions by name. Anything else throws. */
export function namedEntries<T>(path: string, definitions: Readonly<Record<string, T>>): [string, T][] {
  if (isPlainObject(definitions)) return Object.entries(definitions);
  throw new TypeError(`${path} must be an object by name, not ${describeValue(definitions)}.`);
}

/** Gives a list back. Anything else throws. */
export function checkList<T>(path: string, list: readonly T[]): readonly T[] {
  if (Array.isArray(list)) return list;
  throw new TypeError(`${path} must be a list, not ${describeValue(list)}.`);
}
