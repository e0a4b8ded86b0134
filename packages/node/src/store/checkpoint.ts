// A checkpoint is:  header | a frame per block of rows | a frame with the index | u32 offset of that frame
// A block holds rows of one chunk, and the blocks of a chunk are adjacent. The index says where each chunk starts.
import { encodeValue, type StoredRow } from "@jgengine/core/runtime/hostedWorldStore";
import type { Yielder } from "./createYielder.js";
import type { Disk } from "./disk.js";
import { decodeHeader, encodeHeader, type FileHeader, MAX_FILE_BYTES } from "./fileHeader.js";
import { encodeFrame, FRAME_OVERHEAD, payloadAt } from "./frames.js";
import { type Decode, decodeBlock, encodeBlocks } from "./rowBlocks.js";
import { damagedRecord, decodePart, UnreadableFileError } from "./storeErrors.js";

export const TRAILER_BYTES = 4;
const WRITE_BYTES = 256 * 1024;

/** Lists of rows, each of one chunk, with the lists of a chunk adjacent. */
export type ChunkRuns = Iterable<readonly StoredRow[]>;

/** Reads a checkpoint's header now and its rows as they are asked for. Either throws at damage. */
export function readCheckpoint(path: string, bytes: Buffer, decode?: Decode): { header: FileHeader; runs: ChunkRuns } {
  const [header, start] = decodeHeader("checkpoint", path, bytes);
  const indexEnd = bytes.length - TRAILER_BYTES;
  const indexAt = bytes.readUInt32LE(indexEnd);
  const index = payloadAt(bytes, indexAt, header.salt);
  if (!index || indexAt + index.length + FRAME_OVERHEAD !== indexEnd) {
    throw new UnreadableFileError(path, "is cut short or damaged at its end");
  }
  function* runs(): Generator<StoredRow[]> {
    for (let at = start; at < indexAt; ) {
      const block = payloadAt(bytes, at, header.salt);
      if (!block) throw damagedRecord(path, at);
      yield decodePart(path, `the record at byte ${at}`, () => decodeBlock(block, decode));
      at += block.length + FRAME_OVERHEAD;
    }
  }
  return { header, runs: runs() };
}

/** Writes and syncs a checkpoint, and gives its size in bytes. */
export async function writeCheckpoint(
  disk: Disk,
  path: string,
  header: FileHeader,
  runs: ChunkRuns,
  yieldIfDue: Yielder,
): Promise<number> {
  const file = await disk.open(path, "w");
  const unwritten: Buffer[] = [];
  let written = 0;
  let size = 0;
  const add = (bytes: Buffer): void => {
    unwritten.push(bytes);
    size += bytes.length;
  };
  const flush = async (): Promise<void> => {
    if (size > MAX_FILE_BYTES) throw new RangeError("the world is over the limit of 2 GiB");
    await file.write(Buffer.concat(unwritten.splice(0)), written);
    written = size;
  };

  try {
    add(encodeHeader("checkpoint", header));
    const index: [chunk: string, offset: number][] = [];
    for (const rows of runs) {
      if (rows.length > 0 && rows[0].chunk !== index.at(-1)?.[0]) index.push([rows[0].chunk, size]);
      for (const block of encodeBlocks(rows)) {
        add(encodeFrame([block], header.salt));
        if (size - written >= WRITE_BYTES) await flush();
        await yieldIfDue();
      }
      if (rows.length === 0) await yieldIfDue();
    }
    const trailer = Buffer.alloc(TRAILER_BYTES);
    trailer.writeUInt32LE(size);
    add(encodeFrame([encodeValue(index)], header.salt));
    add(trailer);
    await flush();
    await file.sync();
    return size;
  } finally {
    await file.close();
  }
}
