import { JsonFault } from "./jsonFault.js";
import { readJson } from "./readJson.js";

/** A JSON file's value, or why it has none. Lines count from 1. */
export type JsonLines =
  | {
      readonly ok: true;
      readonly value: unknown;
      /** The line of the value that some keys and indices lead to, or else of the nearest one around it. */
      lineOf(path: readonly (string | number)[]): number;
    }
  | { readonly ok: false; readonly line: number; readonly message: string };

/** Reads a JSON file that people edit, as a scene is read, and keeps the lines for the caller's own checks. */
export function readJsonLines(source: string): JsonLines {
  const text = source.replace(/^\ufeff+/, "");
  const breaks = Array.from(text.matchAll(/\r\n|\r|\n/g), ({ index }) => index);
  // A caller may ask for the line of every value, so this is a binary search.
  function lineAt(offset = 0): number {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (breaks[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  }
  const offsets = new Map<string, number>();
  const offsetOf = (path: readonly (string | number)[]): number | undefined =>
    offsets.get(JSON.stringify(path)) ?? offsetOf(path.slice(0, -1));
  try {
    const value = readJson(text, (path, valueAt, keyAt) => {
      offsets.set(JSON.stringify(path), typeof path.at(-1) === "string" ? keyAt : valueAt);
    });
    return { ok: true, value, lineOf: (path) => lineAt(offsetOf(path)) };
  } catch (fault) {
    if (!(fault instanceof JsonFault)) throw fault;
    return { ok: false, line: lineAt(fault.offset), message: fault.message };
  }
}
