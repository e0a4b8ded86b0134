import { describeValue, isPlainObject } from "./plainValue.js";

/** The entries of an object of definitions by name. Anything else throws. */
export function namedEntries<T>(path: string, definitions: Readonly<Record<string, T>>): [string, T][] {
  if (isPlainObject(definitions)) return Object.entries(definitions);
  throw new TypeError(`${path} must be an object by name, not ${describeValue(definitions)}.`);
}
