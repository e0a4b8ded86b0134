// A table's digest is the 32-bit sum of its rows' digests, so a write moves it by the new row's less the old row's, in
// whatever order and slot. Only that movement is kept. The change record has each row's former value, but not an
// entity's, so the digests of entities are kept by slot.

import { grown } from "../base/grown.js";
import { digestValue } from "../codec/digestValue.js";
import { Digest, mixBits } from "../math/rng.js";
import { isHostTable } from "../sim/captureState.js";
import { Changed, type ChangeSet } from "../state/changeSet.js";
import type { WorldState } from "../state/worldState.js";

/** How far each table's digest moved, by name. Tables that are as they were are left out. */
export type DigestMoves = Readonly<Record<string, number>>;

/** A slot has three digests: of its id and traits, of the whole entity, and of its stats. */
const [IDENTITY, ENTITY, STATS, WIDTH] = [0, 1, 2, 3];
const float = new DataView(new ArrayBuffer(8));

/** Follows what a world's commits do to each table, at a cost in proportion to them. */
export class TableDigests {
  /** What has been committed since the last `fold`. */
  readonly changes: ChangeSet;
  private bySlot = new Int32Array(0);
  private readonly moves = new Map<string, number>();

  constructor(private readonly state: WorldState) {
    this.changes = state.track();
    this.changes.reserve(state.entities.ids.length);
    for (const slot of state.entities.slots.values()) this.changes.mark(slot, Changed.traits);
    this.take();
  }

  /** Takes in `changes`, and clears it. */
  fold(): void {
    const { changes } = this;
    if (changes.count > 0) this.foldEntities();
    for (const [table, keys] of changes.rows) {
      if (isHostTable(table)) continue;
      for (const [key, before] of keys) this.move(table.name, digestOf(key, table.get(key)) - digestOf(key, before));
    }
    changes.clear();
  }

  /** Gives the moves since the last call. */
  take(): DigestMoves {
    this.fold();
    const moved = [...this.moves].filter(([, move]) => move !== 0);
    this.moves.clear();
    return Object.fromEntries(moved);
  }

  close(): void {
    this.state.untrack(this.changes);
  }

  private foldEntities(): void {
    const { entities } = this.state;
    const { slots, masks, count } = this.changes;
    this.bySlot = grown(this.bySlot, WIDTH * entities.ids.length);
    const { bySlot } = this;
    const columns = [entities.pose, entities.velocity, entities.tilt];
    let entityMove = 0;
    let statsMove = 0;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const at = WIDTH * slot;
      const id = entities.ids[slot];
      let entity = 0;
      let stats = 0;
      if (id !== undefined) {
        if (masks[slot] & Changed.traits) {
          const { stats: _limits, ...traits } = entities.traitsAt(slot);
          bySlot[at + IDENTITY] = digestOf(id, traits);
        }
        entity = bySlot[at + IDENTITY];
        for (const column of columns) {
          for (let field = 0; field < column.width; field++) entity = mixNumber(entity, column.read(slot, field));
        }
        const statsChanged = masks[slot] & (Changed.stats | Changed.traits);
        stats = statsChanged ? digestOf(id, entities.readStats(slot)) : bySlot[at + STATS];
      }
      entityMove = (entityMove + entity - bySlot[at + ENTITY]) | 0;
      statsMove = (statsMove + stats - bySlot[at + STATS]) | 0;
      bySlot[at + ENTITY] = entity;
      bySlot[at + STATS] = stats;
    }
    this.move("entities", entityMove);
    this.move("stats", statsMove);
  }

  private move(table: string, by: number): void {
    this.moves.set(table, ((this.moves.get(table) ?? 0) + by) >>> 0);
  }
}

function digestOf(key: string, value: unknown): number {
  if (value === undefined) return 0;
  const digest = new Digest();
  digest.text(key);
  digestValue(digest, value);
  return digest.finish()[3];
}

function mixNumber(digest: number, value: number): number {
  float.setFloat64(0, value);
  return mixBits(mixBits(digest ^ float.getInt32(0)) ^ float.getInt32(4)) | 0;
}
