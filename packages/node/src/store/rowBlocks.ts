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

/** The rows of a block, of which there is at least one. */
export function decodeBlock(block: Uint8Array): StoredRow[] {
  return (decodeValue(block) as EncodedRow[]).map(([table, key, chunk, value]) => ({ table, key, chunk, value }));
}

function encodedRow({ table, key, chunk, value }: StoredRow): EncodedRow {
  if (nestsWithin(value, MAX_DEPTH)) return [table, key, chunk, value];
  throw new RangeError(`The row ${JSON.stringify(key)} of "${table}" is circular, or nests over ${MAX_DEPTH} levels.`);
}

function nestsWithin(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((item) => nestsWithin(item, levels - 1));
}
