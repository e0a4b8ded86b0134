import { encodeValue, type StoredRow } from "@jgengine/core/runtime/hostedWorldStore";

const TEXT_OID = 25;
const BYTEA_OID = 17;

/** A row as the database holds it. `data` is null in a row that deletes. */
export interface EncodedRow {
  readonly chunk: Uint8Array;
  readonly id: Uint8Array;
  readonly data: Uint8Array | null;
}

/** Encodes rows at once, so that later changes to their values are not stored. Throws unless they are plain data. */
export function encodeRows(rows: Iterable<StoredRow>): EncodedRow[] {
  return Array.from(rows, ({ table, key, chunk, value }) => ({
    chunk: Buffer.from(chunk),
    id: encodeValue([table, key]),
    data: value === undefined ? null : encodeValue(value),
  }));
}

/** Any number of rows as three parameters: the arrays of their chunks, ids and data. */
export function columnsOf(rows: readonly EncodedRow[]): Buffer[] {
  const column = (name: keyof EncodedRow): (Uint8Array | null)[] => rows.map((row) => row[name]);
  return [
    binaryArray(TEXT_OID, column("chunk")),
    binaryArray(BYTEA_OID, column("id")),
    binaryArray(BYTEA_OID, column("data")),
  ];
}

/** A parameter of the type `bytea[]`. */
export function byteaArray(items: readonly Uint8Array[]): Buffer {
  return binaryArray(BYTEA_OID, items);
}

// pg sends a Buffer as it is, whereas it would spell a JavaScript array out in hexadecimal at twice the size.
function binaryArray(elementOid: number, items: readonly (Uint8Array | null)[]): Buffer {
  const [dimensions, hasNulls, lowerBound] = [1, Number(items.includes(null)), 1];
  const header = [dimensions, hasNulls, elementOid, items.length, lowerBound];
  const bytes = Buffer.allocUnsafe(items.reduce((size, item) => size + 4 + (item?.length ?? 0), header.length * 4));
  let at = 0;
  for (const word of header) at = bytes.writeInt32BE(word, at);
  for (const item of items) {
    at = bytes.writeInt32BE(item?.length ?? -1, at);
    if (item === null) continue;
    bytes.set(item, at);
    at += item.length;
  }
  return bytes;
}
