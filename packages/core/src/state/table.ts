import { checkString } from "../base/checkOptions.js";
import { freezeValue } from "../codec/plainValue.js";
import type { ChangeSet } from "./changeSet.js";
import type { Journal, Write } from "./journal.js";
import type { Visibility } from "./visibility.js";

/** What a feature declares about its table. Every table is saved. */
export interface TableDefinition {
  readonly name: string;
  readonly visibility: Visibility;
  /** False for rows that depend on who is connected, which `hash()` leaves out. */
  readonly hashed?: boolean;
  /** The least time between two sendings of its changes. */
  readonly throttleMs?: number;
}

/** Frozen plain values by string key, with every write journalled. */
export class Table<T = unknown> {
  readonly name: string;
  visibility: Visibility;
  hashed: boolean;
  throttleMs: number;
  /** False while the table is known only from a save or from the wire. */
  defined = true;
  /** Set for a stored table that the game no longer has. Its rows are kept, and sent to nobody. */
  withheld = false;
  /** Counts the committed writes to it. */
  version = 0;
  /** Keeps a derived index in step: it hears of every write, undo and load. */
  onAssign?(key: string, value: T | undefined): void;
  private readonly rows = new Map<string, T>();
  private sortedKeys: readonly string[] | undefined;

  constructor(
    private readonly journal: Journal,
    definition: TableDefinition,
  ) {
    this.name = definition.name;
    this.visibility = definition.visibility;
    this.hashed = definition.hashed ?? true;
    this.throttleMs = definition.throttleMs ?? 0;
  }

  /** Who is sent its rows. */
  get audience(): Visibility {
    return this.withheld ? "nobody" : this.visibility;
  }

  get size(): number {
    return this.rows.size;
  }

  get(key: string): T | undefined {
    return this.rows.get(key);
  }

  has(key: string): boolean {
    return this.rows.has(key);
  }

  /** The keys in order. The array is frozen, and stays the same until a row is added or deleted. */
  keys(): readonly string[] {
    this.sortedKeys ??= Object.freeze([...this.rows.keys()].sort());
    return this.sortedKeys;
  }

  entries(): [string, T][] {
    return this.keys().map((key) => [key, this.rows.get(key) as T]);
  }

  /** Stores a checked, frozen copy of a value from game code. */
  set(key: string, value: T): void {
    checkString(`A key of ${this.name}`, key);
    this.put(key, freezeValue(value, `${this.name}[${JSON.stringify(key)}]`));
  }

  /** Stores a value that is known to be plain and that nobody will change. `undefined` deletes the row. */
  put(key: string, value: T | undefined): void {
    const before = this.rows.get(key);
    if (Object.is(before, value)) return;
    this.journal.log(new RowWrite(this, key, before));
    this.assign(key, value);
    this.journal.settle();
  }

  delete(key: string): boolean {
    const existed = this.rows.has(key);
    this.put(key, undefined);
    return existed;
  }

  /** Changes a row behind the journal's back. Only `put` and its undoing call this. */
  assign(key: string, value: T | undefined): void {
    const { size } = this.rows;
    if (value === undefined) this.rows.delete(key);
    else this.rows.set(key, value);
    if (this.rows.size !== size) this.sortedKeys = undefined;
    this.onAssign?.(key, value);
  }
}

class RowWrite<T> implements Write {
  constructor(
    private readonly table: Table<T>,
    private readonly key: string,
    private readonly before: T | undefined,
  ) {}

  undo(): void {
    this.table.assign(this.key, this.before);
  }

  commit(readers: readonly ChangeSet[]): void {
    this.table.version++;
    for (const reader of readers) reader.markRow(this.table, this.key, this.before);
  }
}
