import { grown } from "../base/grown.js";
import type { CellLog } from "./cellLog.js";
import { FIRST_STAT } from "./column.js";
import type { Traits } from "./entityTraits.js";
import type { Table } from "./table.js";

/** What changed about an entity: bits of `ChangeSet.masks`. */
export const Changed = { pose: 1, velocity: 2, tilt: 4, stats: 8, traits: 16 } as const;
/** An exported constant is read anew at each use, where V8 folds a local one. */
const STATS_BIT = FIRST_STAT;

/**
 * What commits have touched since its reader last cleared it. Replication, saving and the JSON diff each keep one, and
 * read the present values from the world.
 */
export class ChangeSet {
  /** The first `count` items are the touched entity slots, each once. A slot may since have emptied or changed hands. */
  slots = new Int32Array(64);
  count = 0;
  /** `Changed` bits by slot. */
  masks = new Uint8Array(64);
  /** Ids that were spawned, despawned or given other traits, with the traits that they had at the last clear. */
  readonly entities = new Map<string, Traits | undefined>();
  /** Written keys by table, with the values that they had at the last clear. */
  readonly rows = new Map<Table, Map<string, unknown>>();

  /** With `onlySent`, it leaves out the rows of tables that go to nobody. */
  constructor(private readonly onlySent = false) {}

  get isEmpty(): boolean {
    return this.count === 0 && this.rows.size === 0;
  }

  /** Makes room for marks on slots below `slotCount`. */
  reserve(slotCount: number): void {
    this.masks = grown(this.masks, slotCount);
    this.slots = grown(this.slots, slotCount);
  }

  mark(slot: number, bits: number): void {
    const mask = this.masks[slot];
    if (mask === 0) this.slots[this.count++] = slot;
    this.masks[slot] = mask | bits;
  }

  /** Marks what a log's entries wrote. The `Changed` bits of the columns follow their ids, and all stat columns share one. */
  markCells({ places, length }: CellLog): void {
    const { masks, slots } = this;
    let { count } = this;
    for (let at = 0; at < 2 * length; at += 2) {
      const slot = places[at + 1];
      const mask = masks[slot];
      masks[slot] = mask | (1 << Math.min(places[at], STATS_BIT));
      if (mask === 0) slots[count++] = slot;
    }
    this.count = count;
  }

  markRow(table: Table, key: string, before: unknown): void {
    if (this.onlySent && table.audience === "nobody") return;
    let keys = this.rows.get(table);
    if (keys === undefined) {
      keys = new Map();
      this.rows.set(table, keys);
    }
    if (!keys.has(key)) keys.set(key, before);
  }

  clear(): void {
    for (let i = 0; i < this.count; i++) this.masks[this.slots[i]] = 0;
    this.count = 0;
    if (this.entities.size > 0) this.entities.clear();
    if (this.rows.size > 0) this.rows.clear();
  }
}
