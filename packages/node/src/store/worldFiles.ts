// A world on disk is a checkpoint and the one journal that the checkpoint names. A save or a compaction prepares the
// next pair beside them, and one rename switches over, so at every moment exactly one pair counts.
import { randomInt } from "node:crypto";
import { basename, dirname } from "node:path";
import { decodeAroundObjects } from "@jgengine/core/internal";
import { type HostedWorldRecord, rowsOfSnapshot } from "@jgengine/core/runtime/hostedWorldStore";
import { type ChunkRuns, readCheckpoint, writeCheckpoint } from "./checkpoint.js";
import { applyJournal, groupByChunk } from "./chunkRuns.js";
import { createYielder, type Yielder } from "./createYielder.js";
import type { Disk, DiskFile } from "./disk.js";
import { FarIndex } from "./farIndex.js";
import { encodeHeader, type FileHeader, MAX_FILE_BYTES } from "./fileHeader.js";
import { encodeEntry, type JournalEntry, readJournal } from "./journal.js";
import { DRAFT, FIRST_DRAFT, journalPathOf, readJournalFile, readWorld, siblingsOf } from "./readWorld.js";
import { damagedRecord, ignore, UnreadableFileError } from "./storeErrors.js";

/** A synced checkpoint that does not count yet. */
export interface Draft {
  readonly path: string;
  readonly header: FileHeader;
  readonly size: number;
}

/** The pair of files that counts. */
interface Pair {
  readonly header: FileHeader;
  readonly checkpointBytes: number;
  readonly journal: DiskFile;
  journalBytes: number;
  revision: number;
  far?: FarIndex;
}

/** The files of one world. Calls must not overlap, except that `append` may go on during `draftCompacted`. */
export class WorldFiles {
  private pair: Pair | null = null;
  /** Rises with each draft, since one that seemed to fail may yet be the one on disk. */
  private generation = 0;

  constructor(
    private readonly disk: Disk,
    private readonly path: string,
  ) {}

  /** What is stored, or null if nothing is. */
  get stored(): Readonly<Pick<Pair, "revision" | "checkpointBytes" | "journalBytes">> | null {
    return this.pair;
  }

  /** Reads the world. Only once all of it proved sound does this drop a torn tail and what a crash left behind. */
  async open(): Promise<HostedWorldRecord | null> {
    const found = await readWorld(this.disk, this.path, await this.disk.read(this.path));
    if (!found) return null;
    const { record, header, checkpointBytes, journal: bytes, start, end } = found;

    const journal = await this.disk.open(journalPathOf(this.path, header), "r+");
    this.pair = { header, checkpointBytes, journal, journalBytes: end, revision: record.revision };
    this.generation = header.generation;
    // The last entry may be only in the system's cache, where a failed sync leaves it marked clean. So write it again.
    await journal.write(bytes.subarray(start, end), start);
    if (end < bytes.length) await journal.truncate(end);
    await journal.sync();
    await this.disk.syncFolder(dirname(this.path));
    await this.sweep(header);
    return record;
  }

  /** Durably adds blocks of rows to the journal, in one write and one sync. Gives the bytes that it added. */
  async append(revision: number, blocks: readonly Uint8Array[]): Promise<Buffer> {
    const pair = this.requirePair();
    const entry = encodeEntry(revision, blocks, pair.header.salt);
    if (pair.journalBytes + entry.length > MAX_FILE_BYTES) throw new RangeError("the journal is at its limit of 2 GiB");
    await pair.journal.write(entry, pair.journalBytes);
    await pair.journal.sync();
    pair.journalBytes += entry.length;
    pair.revision = revision;
    return entry;
  }

  /** The stored value of a far chunk's row. */
  async readFar(chunkKey: string): Promise<unknown> {
    const { pair } = this;
    if (!pair) return undefined;
    pair.far ??= new FarIndex(this.disk, this.path, pair.header, pair.checkpointBytes);
    return pair.far.read(chunkKey, pair.journalBytes);
  }

  /** Drafts a checkpoint of a record. */
  async draftRecord({ snapshot, revision }: HostedWorldRecord): Promise<Draft> {
    const yieldIfDue = createYielder();
    const chunks = await groupByChunk(rowsOfSnapshot(snapshot), yieldIfDue);
    return this.draft(randomInt(1, 2 ** 32), revision, chunks.values(), yieldIfDue);
  }

  /** Drafts a checkpoint of what the files hold at the time of the call. */
  async draftCompacted(signal: AbortSignal): Promise<Draft> {
    const { header, journalBytes, revision } = this.requirePair();
    const yieldIfDue = createYielder(signal);
    const checkpoint = await this.disk.read(this.path);
    if (!checkpoint) throw new UnreadableFileError(this.path, "is missing");
    const journalPath = journalPathOf(this.path, header);
    const journal = (await readJournalFile(this.disk, this.path, header)).subarray(0, journalBytes);
    function* entries(): Generator<JournalEntry> {
      let end = encodeHeader("journal", header).length;
      for (const entry of readJournal(journalPath, journal, header, decodeAroundObjects)) {
        yield entry;
        end = entry.end;
      }
      // All of these bytes were synced, so here even a torn tail is damage.
      if (end < journalBytes) throw damagedRecord(journalPath, end);
    }
    const runs = await applyJournal(
      readCheckpoint(this.path, checkpoint, decodeAroundObjects).runs,
      entries(),
      yieldIfDue,
    );
    return this.draft(header.salt, revision, runs, yieldIfDue);
  }

  /** Makes a draft count, followed by the entries appended since it was begun, which take it to `revision`. */
  async install({ path, header, size }: Draft, entries: readonly Buffer[], revision: number): Promise<void> {
    const folder = dirname(this.path);
    const bytes = Buffer.concat([encodeHeader("journal", header), ...entries]);
    if (!this.pair) await this.disk.syncFolder(folder); // The first draft must be there before any journal is.
    const journal = await this.disk.open(journalPathOf(this.path, header), "w");
    try {
      await journal.write(bytes, 0);
      await journal.sync();
      await this.disk.syncFolder(folder);
      await this.disk.rename(path, this.path);
      await this.disk.syncFolder(folder);
    } catch (error) {
      await journal.close().catch(ignore);
      throw error;
    }
    await this.close();
    this.pair = { header, checkpointBytes: size, journal, journalBytes: bytes.length, revision };
    await this.sweep(header);
  }

  /** Removes every file. One rename makes the world look like one whose first save never ended, which loads as null. */
  async delete(): Promise<void> {
    const [folder, marker] = [dirname(this.path), this.path + FIRST_DRAFT];
    if ((await this.disk.list(folder)).includes(basename(this.path))) await this.disk.rename(this.path, marker);
    await this.close();
    this.pair = null;
    await this.disk.syncFolder(folder);
    const siblings = await siblingsOf(this.disk, this.path);
    for (const path of siblings) if (path !== marker) await this.disk.remove(path);
    await this.disk.syncFolder(folder);
    if (siblings.includes(marker)) await this.disk.remove(marker);
  }

  /** Gives back the space of a draft that will not be installed. */
  async discardDraft(): Promise<void> {
    await this.disk.remove(this.path + DRAFT).catch(ignore);
  }

  /** Closes the journal. All that was acknowledged is already synced, so this cannot fail. */
  async close(): Promise<void> {
    await this.pair?.journal.close().catch(ignore);
  }

  private async draft(salt: number, revision: number, runs: ChunkRuns, yieldIfDue: Yielder): Promise<Draft> {
    const path = this.path + (this.pair ? DRAFT : FIRST_DRAFT);
    const header = { salt, generation: ++this.generation, revision };
    try {
      return { path, header, size: await writeCheckpoint(this.disk, path, header, runs, yieldIfDue) };
    } catch (error) {
      await this.discardDraft();
      throw error;
    }
  }

  /** Removes every sibling but the journal that counts. What stays is harmless, and the next sweep tries again. */
  private async sweep(header: FileHeader): Promise<void> {
    for (const path of await siblingsOf(this.disk, this.path).catch(() => [])) {
      if (path !== journalPathOf(this.path, header)) await this.disk.remove(path).catch(ignore);
    }
  }

  private requirePair(): Pair {
    if (!this.pair) throw new Error("nothing has been saved yet");
    return this.pair;
  }
}
