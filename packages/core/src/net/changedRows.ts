import type { ByteWriter } from "../codec/byteWriter.js";
import type { Clock } from "../sim/clock.js";
import type { ChangeSet } from "../state/changeSet.js";
import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";
import type { NameBook } from "./nameBook.js";
import { type TableKeys, writePublicRows } from "./rowSection.js";

/** Some bytes of the arena. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Which public rows a client is sent: all, those that are due, or also those that their table's throttle holds back. */
export type RowChoice = "baseline" | "due" | "changed";

interface Throttle {
  readonly keys: Set<string>;
  /** Real milliseconds until its table may be sent again. */
  waitMs: number;
}

const NO_TABLES: readonly Table[] = [];

/** The rows of one broadcast that have no position. Each list of public rows is encoded once, if anyone needs it. */
export class ChangedRows {
  private readonly throttles = new Map<Table, Throttle>();
  private readonly byOwner = new Map<string, Table[]>();
  private due: TableKeys[] = [];
  private encoded: Partial<Record<RowChoice, Range>> = {};

  constructor(
    private readonly state: WorldState,
    private readonly clock: Clock,
    private readonly names: NameBook,
  ) {}

  /** Starts a broadcast, `seconds` of steps after the last. With none, no later one is sure to come, so nothing waits. */
  begin(changes: ChangeSet, seconds: number): void {
    const { byOwner } = this;
    if (byOwner.size > 0) byOwner.clear();
    this.due = [];
    this.encoded = { baseline: undefined, due: undefined, changed: undefined };
    for (const [table, keys] of changes.rows) {
      if (table.audience === "owner")
        for (const key of keys.keys()) byOwner.set(key, [...(byOwner.get(key) ?? []), table]);
      else if (this.isPublic(table) && table.throttleMs > 0) this.hold(table, keys.keys());
      else if (this.isPublic(table)) this.due.push([table, [...keys.keys()]]);
    }
    for (const [table, throttle] of this.throttles) {
      throttle.waitMs -= seconds * 1000;
      if (throttle.keys.size === 0 || (throttle.waitMs > 1e-6 && seconds > 0)) continue;
      this.due.push([table, [...throttle.keys]]);
      throttle.keys.clear();
      throttle.waitMs = table.throttleMs;
    }
  }

  publicRows(choice: RowChoice, arena: ByteWriter): Range {
    this.encoded[choice] ??= this.write(arena, this.choose(choice));
    return this.encoded[choice];
  }

  /** The tables in which a user's own row has changed, or for a baseline, in which they have one. */
  ownTables(userId: string, isBaseline: boolean): readonly Table[] {
    if (!isBaseline) return (this.byOwner.size > 0 && this.byOwner.get(userId)) || NO_TABLES;
    return [...this.state.tables.values()].filter((table) => table.audience === "owner" && table.has(userId));
  }

  private hold(table: Table, keys: Iterable<string>): void {
    const throttle = this.throttles.get(table) ?? { keys: new Set(), waitMs: 0 };
    this.throttles.set(table, throttle);
    for (const key of keys) throttle.keys.add(key);
  }

  private choose(choice: RowChoice): TableKeys[] {
    if (choice === "due") return this.due;
    if (choice === "changed")
      return [...this.due, ...[...this.throttles].map(([table, { keys }]): TableKeys => [table, [...keys]])];
    return [...this.state.tables.values()]
      .filter((table) => this.isPublic(table))
      .map((table) => [table, table.keys()]);
  }

  private isPublic(table: Table): boolean {
    return table.audience === "all" && table !== this.clock.table;
  }

  private write(arena: ByteWriter, tables: readonly TableKeys[]): Range {
    const start = arena.length;
    writePublicRows(arena, this.names, tables);
    return { start, end: arena.length };
  }
}
