import { basename, dirname, join } from "node:path";
import { type HostedWorldRecord, type StoredRow, snapshotOfRows } from "@jgengine/core/runtime/hostedWorldStore";
import { readCheckpoint } from "./checkpoint.js";
import { createYielder } from "./createYielder.js";
import type { Disk } from "./disk.js";
import { encodeHeader, type FileHeader } from "./fileHeader.js";
import { type JournalEntry, readJournal } from "./journal.js";
import { decodePart, UnreadableFileError } from "./storeErrors.js";

/** The ending of a checkpoint that is being written. */
export const DRAFT = ".draft";
/** The ending of the first save's draft. It shows that a journal without a checkpoint never had one. */
export const FIRST_DRAFT = ".first-draft";
/** Matches what the other files of a world have after its checkpoint's name. */
export const SIBLING_ENDING: RegExp = /\.(journal-\d+|draft|first-draft)$/;

const MAX_ATTEMPTS = 20;

type ReadingDisk = Pick<Disk, "read" | "list">;

/** A world, and the files that it came from. */
export interface WorldOnDisk {
  readonly record: HostedWorldRecord;
  readonly header: FileHeader;
  readonly checkpointBytes: number;
  readonly journal: Buffer;
  /** Where the last sound entry of the journal lies. What follows it is a torn tail. */
  readonly start: number;
  readonly end: number;
}

/** Reads and checks the world at `path`, given what was just read from that file. Null if it was never saved. */
export async function readWorld(
  disk: ReadingDisk,
  path: string,
  checkpoint: Buffer | null,
): Promise<WorldOnDisk | null> {
  if (!checkpoint) {
    const siblings = await siblingsOf(disk, path);
    if (siblings.length === 0 || siblings.includes(path + FIRST_DRAFT)) return null;
    throw new UnreadableFileError(path, `is missing, though ${basename(siblings[0])} is beside it`);
  }
  const { header, runs } = readCheckpoint(path, checkpoint);
  // Before the slow part, so that a running owner has little time to replace it.
  const journal = await readJournalFile(disk, path, header);
  const yieldIfDue = createYielder();
  const rows: StoredRow[] = [];
  for (const run of runs) {
    for (const row of run) rows.push(row);
    await yieldIfDue();
  }
  let last: Omit<JournalEntry, "blocks"> = { ...header, start: 0, end: encodeHeader("journal", header).length };
  for (const entry of readJournal(journalPathOf(path, header), journal, header)) {
    for (const block of entry.blocks) {
      for (const row of block) rows.push(row);
      await yieldIfDue();
    }
    last = entry;
  }
  const { revision, start, end } = last;
  const record = { snapshot: decodePart(path, "one of its rows", () => snapshotOfRows(rows)), revision };
  return { record, header, checkpointBytes: checkpoint.length, journal, start, end };
}

/** Reads a world that another process may be writing. A fault counts only if the checkpoint was not replaced meanwhile. */
export async function readLiveWorld(disk: ReadingDisk, path: string): Promise<HostedWorldRecord | null> {
  let checkpoint = await disk.read(path);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    try {
      return (await readWorld(disk, path, checkpoint))?.record ?? null;
    } catch (error) {
      const now = await disk.read(path);
      if (!now || checkpoint?.equals(now)) throw error;
      checkpoint = now;
    }
  }
  throw new Error(`${path} was replaced during each of ${MAX_ATTEMPTS} attempts to read it. Try again.`);
}

/** The journals and drafts beside a checkpoint's path. */
export async function siblingsOf(disk: ReadingDisk, path: string): Promise<string[]> {
  const [folder, own] = [dirname(path), basename(path)];
  const names = await disk.list(folder);
  return names
    .filter((name) => name !== own && name.replace(SIBLING_ENDING, "") === own)
    .map((name) => join(folder, name));
}

/** The bytes of the journal that a checkpoint names. */
export async function readJournalFile(disk: ReadingDisk, path: string, header: FileHeader): Promise<Buffer> {
  const bytes = await disk.read(journalPathOf(path, header));
  if (!bytes) throw new UnreadableFileError(journalPathOf(path, header), "is missing, and its checkpoint needs it");
  return bytes;
}

/** Where the journal of a checkpoint is. */
export function journalPathOf(path: string, { generation }: FileHeader): string {
  return `${path}.journal-${generation}`;
}
