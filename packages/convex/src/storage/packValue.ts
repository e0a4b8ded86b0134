import { exactJson } from "@jgengine/core/host";

/** At three bytes each, this many UTF-16 units leave a quarter of a document's 1 MiB for its other fields. */
const PIECE_LENGTH = 250_000;

/**
 * Plain data as JSON text, in pieces that each fit a document. As text it keeps what Convex would refuse or change: any
 * key, the order of keys, half a surrogate pair, long arrays and deep nesting. Check first that the value is plain.
 */
export function packValue(value: unknown): string[] {
  const text = exactJson(value ?? null);
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    let end = start + PIECE_LENGTH;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end--;
    pieces.push(text.slice(start, end));
    start = end;
  }
  return pieces;
}

/** Undoes `packValue`. */
export function unpackValue<T>(pieces: readonly string[]): T {
  return JSON.parse(pieces.join("")) as T;
}
