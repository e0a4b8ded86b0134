// A journal is a header and one frame per write:  f64 revision | (u32 length | block of rows)*
import type { StoredRow } from "@jgengine/core/runtime/hostedWorldStore";
import { decodeHeader, encodeHeader, type FileHeader } from "./fileHeader.js";
import { encodeFrame, FRAME_OVERHEAD, isTornTail, payloadAt } from "./frames.js";
import { type Decode, decodeBlock } from "./rowBlocks.js";
import { damagedRecord, decodePart, UnreadableFileError } from "./storeErrors.js";

const REVISION_BYTES = 8;
const LENGTH_BYTES = 4;

/** One write to a journal, which holds one or more commits. */
export interface JournalEntry {
  readonly revision: number;
  /** Where its frame starts and ends in the file. */
  readonly start: number;
  readonly end: number;
  /** Its rows, decoded a block at a time. */
  readonly blocks: Iterable<StoredRow[]>;
}

/** The bytes that take a journal to `revision`, all or nothing. */
export function encodeEntry(revision: number, blocks: readonly Uint8Array[], salt: number): Buffer {
  const head = Buffer.alloc(REVISION_BYTES);
  head.writeDoubleLE(revision);
  const parts: Uint8Array[] = [head];
  for (const block of blocks) {
    const length = Buffer.alloc(LENGTH_BYTES);
    length.writeUInt32LE(block.length);
    parts.push(length, block);
  }
  return encodeFrame(parts, salt);
}

/** Reads the journal of the checkpoint that has `header`. It stops at a torn tail, and throws at other damage. */
export function* readJournal(
  path: string,
  bytes: Buffer,
  header: FileHeader,
  decode?: Decode,
): Generator<JournalEntry> {
  let [, start] = decodeHeader("journal", path, bytes);
  if (!bytes.subarray(0, start).equals(encodeHeader("journal", header))) {
    throw new UnreadableFileError(path, "belongs to another checkpoint");
  }
  while (start < bytes.length) {
    const payload = payloadAt(bytes, start, header.salt);
    if (!payload) {
      if (isTornTail(bytes, start, header.salt)) return;
      throw damagedRecord(path, start);
    }
    const end = start + payload.length + FRAME_OVERHEAD;
    const revision = payload.length < REVISION_BYTES ? NaN : payload.readDoubleLE(0);
    if (!Number.isSafeInteger(revision)) throw damagedRecord(path, start);
    yield { revision, start, end, blocks: blocksOf({ path, start }, payload, decode) };
    start = end;
  }
}

/** The rows of an entry, a block at a time. */
export function* blocksOf(
  entry: { readonly path: string; readonly start: number },
  payload: Buffer,
  decode?: Decode,
): Generator<StoredRow[]> {
  for (let at = REVISION_BYTES; at < payload.length; ) {
    yield decodePart(entry.path, `the record at byte ${entry.start}`, () => {
      const start = at + LENGTH_BYTES;
      at = start + payload.readUInt32LE(at);
      return decodeBlock(payload.subarray(start, at), decode);
    });
  }
}
