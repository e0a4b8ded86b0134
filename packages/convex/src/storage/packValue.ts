import type { Outcome } from "@jgengine/core/host";
import { exactJson, findNonPlain, messageOf, refuse } from "@jgengine/core/internal";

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

/** The refusal of JSON that is too long. A client asks too, as arguments past Convex's own limit would get no answer. */
export function findTooLong(length: number, maxLength: number, name = "input"): Outcome<never> | undefined {
  if (length <= maxLength) return undefined;
  return refuse("invalid-input", `${name}: it has ${length} characters of JSON, and the limit is ${maxLength}`);
}

/** `unpackValue` for what a client sent, which may be anything. */
export function readPacked(pieces: readonly string[], maxLength: number, name = "input"): Outcome<{ value: unknown }> {
  const text = pieces.join("");
  const tooLong = findTooLong(text.length, maxLength, name);
  if (tooLong) return tooLong;
  try {
    const value: unknown = JSON.parse(text);
    const fault = findNonPlain(value, name);
    return fault ? refuse("invalid-input", fault) : { ok: true, value };
  } catch (error) {
    return refuse("invalid-input", `${name}: ${messageOf(error)}`);
  }
}

/** What is wrong with a stored value, if anything. */
export type FaultFinder = (value: unknown) => string | null | undefined;

/** Reads the JSON in a document, which may have been edited by hand. */
export function parseStored<T>(what: string, json: string, faultOf?: FaultFinder): T {
  let fault: ReturnType<FaultFinder>;
  try {
    const value: unknown = JSON.parse(json);
    fault = faultOf?.(value);
    if (!fault) return value as T;
  } catch (error) {
    fault = messageOf(error);
  }
  throw new Error(`A stored ${what} is damaged: ${fault.replace(/\.$/, "")}. Restore it from a backup.`);
}
