// The one change record. Every write logs what it replaces before it happens. A rollback plays the log backward; a
// commit folds it into each reader's ChangeSet. Both cost in proportion to what was written.
//
// There are two logs, so that moving an entity allocates nothing: `cells` for entities' number columns and `writes`
// for everything else. They can be undone one after the other, because a slot is not reused before its despawn commits.

import { type ErrorReporter, requireSync } from "../base/errors.js";
import { CellLog } from "./cellLog.js";
import type { ChangeSet } from "./changeSet.js";

const MAX_CASCADE = 100_000;

/** One logged write. */
export interface Write {
  undo(): void;
  commit?(readers: readonly ChangeSet[]): void;
}

/** The owner of the number columns, which knows what a cell entry means. */
export interface CellOwner {
  undoCell(entry: number): void;
  commitCells(reader: ChangeSet): void;
}

/** Transactions over one world's state. They nest, and a write outside any is a transaction of its own. */
export class Journal {
  readonly cells = new CellLog();
  cellOwner: CellOwner | undefined;
  /** Set on a mirror between the frames that it applies, and during `reading`. */
  readOnly = false;
  /** Hears of each commit's cell entries, before they are dropped. */
  onCommit: ((cells: CellLog) => void) | undefined;
  /** Counts the commits that wrote something. */
  version = 0;
  readonly readers: ChangeSet[] = [];

  private writes: Write[] = [];
  private readonly savepoints: number[] = [];
  private readonly subscribers = new Set<() => void>();
  private effects: (() => void)[] = [];
  private delivering = false;
  /** Names the game code that `reading` is running. */
  private reader: string | undefined;

  constructor(readonly report: ErrorReporter) {}

  get inTransaction(): boolean {
    return this.savepoints.length > 0;
  }

  /** How many writes the open transactions have made. */
  get length(): number {
    return this.cells.length + this.writes.length;
  }

  /** Logs a write that is about to happen. Call `settle` once it has. */
  log(write: Write): void {
    if (this.readOnly) throw this.readOnlyError();
    this.writes.push(write);
  }

  /** Opens a cell entry, and gives the index in `cells.values` where its former values go. */
  logCell(column: number, slot: number): number {
    if (this.readOnly) throw this.readOnlyError();
    return this.cells.open(column, slot);
  }

  /** Throws on a mirror, which takes no steps, so that `what` would wait there for ever. */
  requireWritable(what: string): void {
    if (this.readOnly) throw this.noStepsError(what);
  }

  /** Commits what was written, unless a transaction is open. */
  settle(): void {
    if (this.savepoints.length === 0) this.commit();
  }

  /** Has `undo` called if the open transaction is undone. It is for things that are not state, such as listeners. */
  onUndo(undo: () => void): void {
    if (this.inTransaction) this.writes.push({ undo });
  }

  /** Runs `effect` once the open transaction has committed, and never if it is undone. A mirror at rest runs it at once. */
  afterCommit(effect: () => void): void {
    if (this.readOnly && !this.reader) effect();
    else {
      this.log({ undo() {}, commit: () => void this.effects.push(effect) });
      this.settle();
    }
  }

  /** Runs `work` atomically. It is undone if it throws, or if `failed` holds for its result. */
  transact<T>(work: () => T, failed?: (result: T) => boolean): T {
    this.savepoints.push(this.cells.length, this.writes.length);
    let result: T;
    try {
      result = work();
    } catch (error) {
      this.rollBack();
      throw error;
    }
    if (failed?.(result)) this.rollBack();
    else {
      this.savepoints.length -= 2;
      this.settle();
    }
    return result;
  }

  /** Runs game code atomically. If it throws, it is undone and reported under `source`, and the result is false. */
  attempt(source: string, work: () => unknown): boolean {
    try {
      this.transact(() => requireSync(work()));
      return true;
    } catch (error) {
      this.report(error, source);
      return false;
    }
  }

  /** Runs game code that must not write. `name` is for the error if it does. */
  reading<T>(name: string, work: () => T): T {
    const { readOnly, reader } = this;
    this.readOnly = true;
    this.reader = name;
    try {
      return work();
    } finally {
      this.readOnly = readOnly;
      this.reader = reader;
    }
  }

  subscribe(listener: () => void): () => void {
    const own = (): void => listener();
    this.subscribers.add(own);
    return () => void this.subscribers.delete(own);
  }

  private rollBack(): void {
    const [cellCount, writeCount] = this.savepoints.splice(-2);
    while (this.cells.length > cellCount) this.cellOwner?.undoCell(--this.cells.length);
    while (this.writes.length > writeCount) this.writes.pop()?.undo();
  }

  private commit(): void {
    if (this.cells.length === 0 && this.writes.length === 0) return;
    for (const reader of this.readers) this.cellOwner?.commitCells(reader);
    this.onCommit?.(this.cells);
    this.cells.clear();
    if (this.writes.length > 0) {
      for (const write of this.writes) write.commit?.(this.readers);
      this.writes = [];
    }
    this.version++;
    if (!this.delivering && (this.effects.length > 0 || this.subscribers.size > 0)) this.deliver();
  }

  /** Runs effects, then subscribers. Either may write and so queue more, up to a bound. */
  private deliver(): void {
    this.delivering = true;
    let budget = this.effects.length + this.subscribers.size + MAX_CASCADE;
    let notified = -1;
    try {
      while (this.effects.length > 0 || notified !== this.version) {
        let round = this.effects;
        this.effects = [];
        if (round.length === 0) {
          round = [...this.subscribers];
          notified = this.version;
        }
        budget -= round.length;
        if (budget < 0) {
          this.report(new Error(`Listeners set each other off ${MAX_CASCADE} times, and were stopped.`), "a listener");
          return;
        }
        for (const run of round) this.guard(run);
      }
    } finally {
      this.delivering = false;
    }
  }

  private guard(run: () => void): void {
    try {
      run();
    } catch (error) {
      this.report(error, "a subscriber");
    }
  }

  /** Why a timer or stage cannot be started now. */
  noStepsError(what: string): Error {
    if (this.reader) return this.readOnlyError();
    return new Error(`A mirror of a hosted world takes no steps, so ${what} belongs in the game's rules.`);
  }

  /** Why nothing can be written now. */
  readOnlyError(): Error {
    if (this.reader)
      return new Error(`${this.reader} may only read the world. Return what it found, and write afterwards.`);
    return new Error("This world is a read-only mirror of its host. Change it with a command: world.run(name, input).");
  }
}
