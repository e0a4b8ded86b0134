import { checkList, checkString, EncodedValue } from "@jgengine/core/internal";
import { decodeValue, encodeValue, type StoredRow } from "@jgengine/core/runtime/hostedWorldStore";

// A block is decoded in one go, so this bounds how long compaction holds the event loop.
const ROWS_PER_BLOCK = 128;
// More than world state can hold, and less than `decodeValue` refuses to read back.
const MAX_DEPTH = 76;

type EncodedRow = [table: string, key: string, chunk: string, value: unknown];

/** Encodes rows in blocks, one at a time. */
export function* encodeBlocks(rows: readonly StoredRow[]): Generator<Uint8Array> {
  for (let at = 0; at < rows.length; at += ROWS_PER_BLOCK) {
    yield encodeValue(rows.slice(at, at + ROWS_PER_BLOCK).map(encodedRow));
  }
}

/** `decodeValue`, or `decodeAroundObjects` for rows that are only written out again. */
export type Decode = (bytes: Uint8Array) => unknown;

/** The rows of a block, of which there is at least one. It throws if the block holds anything else. */
export function decodeBlock(block: Uint8Array, decode: Decode = decodeValue): StoredRow[] {
  return checkList("A block", decode(block) as EncodedRow[], 1).map(([table, key, chunk, value]) => ({
    table: checkString("A row's table", table),
    key: checkString("A row's key", key),
    chunk: checkString("A row's chunk", chunk),
    value,
  }));
}

function encodedRow({ table, key, chunk, value }: StoredRow): EncodedRow {
  if (nestsWithin(value, MAX_DEPTH)) return [table, key, chunk, value];
  throw new RangeError(`The row ${JSON.stringify(key)} of "${table}" is circular, or nests over ${MAX_DEPTH} levels.`);
}

function nestsWithin(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null || value instanceof EncodedValue) return true;
  if (levels === 0) return false;
  for (const item of Array.isArray(value) ? value : Object.values(value))
    if (!nestsWithin(item, levels - 1)) return false;
  return true;
}
