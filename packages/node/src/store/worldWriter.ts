import { createQueue } from "@jgengine/core/internal";
import type { HostedWorldRecord } from "@jgengine/core/runtime/hostedWorldStore";
import type { Disk } from "./disk.js";
import { readLiveWorld } from "./readWorld.js";
import { failure, ignore, UnreadableFileError } from "./storeErrors.js";
import { type Draft, WorldFiles } from "./worldFiles.js";

/** The right to write one world's files, as against other processes. */
export interface Claim {
  /** The checkpoint's path, with links resolved. */
  readonly path: string;
  held(): boolean;
  release(): Promise<void>;
}

/** What tests replace. */
export interface WriterSettings {
  readonly disk: Disk;
  /** The journal size at which a checkpoint of the given size is compacted. */
  compactAtBytes(checkpointBytes: number): number;
}

/** A commit with its rows in blocks. */
export interface EncodedCommit {
  readonly baseRevision: number;
  readonly revision: number;
  readonly blocks: readonly Uint8Array[];
}

interface WaitingCommit extends EncodedCommit {
  resolve(): void;
  reject(error: unknown): void;
}

interface Compaction {
  readonly abort: AbortController;
  readonly draft: Promise<Draft>;
  /** What the journal gained since the draft was begun. */
  readonly entries: Buffer[];
}

/** One opening of a world's files. It runs calls in order, groups commits, and decides what may be written. */
export class WorldWriter {
  private readonly files: WorldFiles;
  private readonly enqueue = createQueue();
  /** The commits at the end of the queue, which will share a write. */
  private group: WaitingCommit[] | null = null;
  private compaction: Compaction | null = null;
  /** The journal size at which a compaction last failed. */
  private failedAtBytes = 0;
  /** Why the journal cannot be trusted until a whole save replaces it. */
  private fault: unknown = null;
  private closedBecause: string | null = null;

  constructor(
    private readonly claim: Claim,
    private readonly settings: WriterSettings,
  ) {
    this.files = new WorldFiles(settings.disk, claim.path);
  }

  /** Reads the world once the previous writer has closed. This is the first call, and is made once. */
  open(previousClosed?: Promise<void>): Promise<HostedWorldRecord | null> {
    return this.inTurn(async () => {
      await previousClosed;
      try {
        return await this.files.open();
      } catch (error) {
        throw error instanceof UnreadableFileError ? error : failure(`Cannot load ${this.claim.path}`, error);
      }
    });
  }

  save(record: HostedWorldRecord): Promise<void> {
    return this.inTurn(async () => {
      this.checkOwner();
      this.checkRevision(record.revision, this.files.stored?.revision);
      await this.stopCompaction();
      await this.write(async () => {
        const draft = await this.files.draftRecord(record);
        await this.install(draft, [], record.revision);
      });
      this.fault = null;
    });
  }

  commit(commit: EncodedCommit): Promise<void> {
    return new Promise((resolve, reject) => {
      if (!this.group) {
        const group: WaitingCommit[] = [];
        this.inTurn(() => this.commitGroup(group)).catch((error) => {
          for (const waiting of group) waiting.reject(error);
        });
        this.group = group;
      }
      this.group.push({ ...commit, resolve, reject });
    });
  }

  delete(): Promise<void> {
    return this.inTurn(async () => {
      this.checkOwner();
      await this.stopCompaction();
      await this.write(() => this.files.delete());
      this.fault = null;
    });
  }

  readFar(chunkKey: string): Promise<unknown> {
    // It leaves the last group of commits open, as it reads none of their rows.
    return this.enqueue(() => this.files.readFar(chunkKey));
  }

  readWorld(): Promise<HostedWorldRecord | null> {
    return this.inTurn(() => readLiveWorld(this.settings.disk, this.claim.path));
  }

  /** Finishes the calls made so far, and refuses later ones with `reason`. */
  close(reason: string): Promise<void> {
    return this.inTurn(async () => {
      if (this.closedBecause !== null) return;
      this.closedBecause = reason;
      await this.stopCompaction();
      await this.files.close();
      await this.claim.release();
    });
  }

  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    this.group = null;
    return this.enqueue(task);
  }

  private async commitGroup(group: WaitingCommit[]): Promise<void> {
    if (this.group === group) this.group = null;
    this.checkOwner();
    if (this.fault) throw failure(`${this.claim.path} needs a whole save or a load after this failure`, this.fault);
    if (!this.files.stored) throw this.refusal("a commit needs a saved world, and there is none");

    let { revision } = this.files.stored;
    const accepted = group.filter((commit) => {
      try {
        if (commit.baseRevision !== revision) {
          throw this.refusal(`the commit builds on revision ${commit.baseRevision}, but ${revision} is stored`);
        }
        this.checkRevision(commit.revision, revision);
        revision = commit.revision;
        return true;
      } catch (error) {
        commit.reject(error);
        return false;
      }
    });
    if (accepted.length === 0) return;

    const blocks = accepted.flatMap((commit) => commit.blocks);
    const entry = await this.write(() => this.files.append(revision, blocks));
    if (this.compaction) this.compaction.entries.push(entry);
    else this.compactIfDue();
    for (const commit of accepted) commit.resolve();
  }

  private compactIfDue(): void {
    const { stored } = this.files;
    if (!stored) return;
    if (stored.journalBytes < this.failedAtBytes + this.settings.compactAtBytes(stored.checkpointBytes)) return;
    const abort = new AbortController();
    const compaction: Compaction = { abort, draft: this.files.draftCompacted(abort.signal), entries: [] };
    this.compaction = compaction;

    const finish = async (): Promise<void> => {
      if (this.compaction !== compaction) return;
      if (this.fault) return this.stopCompaction();
      this.compaction = null;
      try {
        const draft = await compaction.draft;
        await this.write(() => this.install(draft, compaction.entries, stored.revision));
      } catch (error) {
        // With sound files, commits can go on. With damaged ones, only the live world can still save everything.
        if (error instanceof UnreadableFileError) this.fault = error;
        this.failedAtBytes = stored.journalBytes;
        process.emitWarning(failure(`Could not compact ${this.claim.path}`, error).message);
      }
    };
    void compaction.draft.catch(ignore).then(() => this.inTurn(finish));
  }

  private async stopCompaction(): Promise<void> {
    const { compaction } = this;
    if (!compaction) return;
    this.compaction = null;
    compaction.abort.abort();
    await compaction.draft.then(() => this.files.discardDraft(), ignore);
  }

  private async install(draft: Draft, entries: readonly Buffer[], revision: number): Promise<void> {
    this.checkOwner();
    await this.files.install(draft, entries, revision);
    this.failedAtBytes = 0;
  }

  /** Runs a change to the files. It counts only if it succeeded and they are still ours afterwards. */
  private async write<T>(change: () => Promise<T>): Promise<T> {
    const result = await change().catch((error) => {
      this.fault = error;
      throw failure(`Cannot write ${this.claim.path}`, error);
    });
    this.checkOwner();
    return result;
  }

  private checkOwner(): void {
    if (this.closedBecause !== null) throw this.refusal(this.closedBecause);
    if (!this.claim.held()) throw this.refusal("this store has lost ownership, because its lock is gone");
  }

  private checkRevision(revision: number, stored = 0): void {
    if (!Number.isSafeInteger(revision) || revision < 0) {
      throw this.refusal(`a revision must be a whole number from 0, not ${String(revision)}`);
    }
    if (revision < stored) throw this.refusal(`revision ${revision} is below the stored revision ${stored}`);
  }

  private refusal(reason: string): Error {
    return new Error(`Refused to write ${this.claim.path}: ${reason}.`);
  }
}
