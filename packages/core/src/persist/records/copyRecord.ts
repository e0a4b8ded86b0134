import { findNonPlain, isPlainObject, setOwn } from "../../codec/plainValue.js";

// Room for a value of world state inside a record, and for the levels that a store wraps a record in.
const MAX_DEPTH = 72;

/** A deep copy of plain data, without its `undefined` fields. Anything else throws, with its path under `label`. */
export function copyRecord<T>(record: T, label = "A record"): T {
  let isPlain = true;
  function copy(value: unknown, depth: number): unknown {
    if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) {
      return value;
    }
    if (depth === MAX_DEPTH) throw new TypeError(`${label} is circular, or nests over ${MAX_DEPTH} levels.`);
    if (Array.isArray(value)) return Array.from(value, (item) => copy(item, depth + 1));
    if (!isPlainObject(value)) {
      isPlain = false;
      return null;
    }
    const fields: Record<string, unknown> = {};
    for (const key of Object.keys(value))
      if (value[key] !== undefined) setOwn(fields, key, copy(value[key], depth + 1));
    return fields;
  }
  const copied = copy(record, 0) as T;
  if (isPlain) return copied;
  throw new TypeError(`Cannot store ${findNonPlain(record, label)}.`);
}
