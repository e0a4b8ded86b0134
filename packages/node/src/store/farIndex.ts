import { FAR_PREFIX } from "@jgengine/core/internal";
import { decodeValue, type StoredRow } from "@jgengine/core/runtime/hostedWorldStore";
import { TRAILER_BYTES } from "./checkpoint.js";
import type { Disk } from "./disk.js";
import { encodeHeader, type FileHeader } from "./fileHeader.js";
import { FRAME_OVERHEAD, payloadAt } from "./frames.js";
import { blocksOf } from "./journal.js";
import { journalPathOf } from "./readWorld.js";
import { decodeBlock } from "./rowBlocks.js";
import { damagedRecord, decodePart } from "./storeErrors.js";

/** The bytes of the one frame that holds a far chunk's newest row. */
interface Place {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

/** Finds far chunks in one checkpoint and its journal. It keeps a place for each, and reads each byte of the journal once. */
export class FarIndex {
  private places: Map<string, Place> | undefined;
  private scannedBytes: number;

  constructor(
    private readonly disk: Disk,
    private readonly path: string,
    private readonly header: FileHeader,
    private readonly checkpointBytes: number,
  ) {
    this.scannedBytes = encodeHeader("journal", header).length;
  }

  /** The value of a chunk's row, as of the first `journalBytes` of the journal. Calls must not overlap. */
  async read(chunkKey: string, journalBytes: number): Promise<unknown> {
    this.places ??= await this.readIndex();
    await this.scanJournal(this.places, journalBytes);
    const chunk = FAR_PREFIX + chunkKey;
    const place = this.places.get(chunk);
    if (!place) return undefined;
    const payload = await this.payloadOf(place);
    const rows: StoredRow[] = place.path === this.path ? decodeBlock(payload) : [...blocksOf(place, payload)].flat();
    return rows.filter((row) => row.chunk === chunk).at(-1)?.value;
  }

  private async readIndex(): Promise<Map<string, Place>> {
    const { path } = this;
    const end = this.checkpointBytes - TRAILER_BYTES;
    const start = (await this.disk.readPart(path, end, this.checkpointBytes)).readUInt32LE();
    const payload = await this.payloadOf({ path, start, end });
    return decodePart(path, "its index", () => this.placesIn(decodeValue(payload) as [string, number][], start));
  }

  private placesIn(index: readonly [chunk: string, offset: number][], indexAt: number): Map<string, Place> {
    const { path } = this;
    const places = index.map(
      ([chunk, offset], at) => [chunk, { path, start: offset, end: index[at + 1]?.[1] ?? indexAt }] as const,
    );
    return new Map(places.filter(([chunk]) => chunk.startsWith(FAR_PREFIX)));
  }

  private async scanJournal(places: Map<string, Place>, journalBytes: number): Promise<void> {
    const [path, from] = [journalPathOf(this.path, this.header), this.scannedBytes];
    const bytes = await this.disk.readPart(path, from, journalBytes);
    while (this.scannedBytes < journalBytes) {
      const start = this.scannedBytes;
      const payload = this.sound(path, start, payloadAt(bytes, start - from, this.header.salt));
      const place = { path, start, end: start + payload.length + FRAME_OVERHEAD };
      // Most entries hold no far chunk, and searching their bytes costs far less than decoding them.
      for (const block of payload.includes(FAR_PREFIX) ? blocksOf(place, payload) : []) {
        for (const { chunk } of block) if (chunk.startsWith(FAR_PREFIX)) places.set(chunk, place);
      }
      this.scannedBytes = place.end;
    }
  }

  private async payloadOf({ path, start, end }: Place): Promise<Buffer> {
    return this.sound(path, start, payloadAt(await this.disk.readPart(path, start, end), 0, this.header.salt));
  }

  private sound(path: string, start: number, payload: Buffer | null): Buffer {
    if (payload) return payload;
    throw damagedRecord(path, start);
  }
}
