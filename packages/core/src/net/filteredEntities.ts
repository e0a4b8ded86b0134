// Entities of a filtered kind are in no cell. Each client gets those that it may see on a channel of its own, and for
// those alone the host keeps what that client knows. A game without a filter has none of this.

import type { ByteWriter } from "../codec/byteWriter.js";
import { writeNumber } from "../codec/valueCodec.js";
import { Changed, type ChangeSet } from "../state/changeSet.js";
import type { EntityFilter, WorldState } from "../state/worldState.js";
import { writeEntry } from "./fullRecords.js";
import type { Interest } from "./interest.js";
import { spellName } from "./nameBook.js";
import type { Watcher } from "./watcher.js";
import {
  ENTER,
  FILTERED_CHANNEL,
  INDEX_SHIFT,
  LAST_RECORD,
  LEAVE,
  MOVE,
  quantizeAngle,
  quantizeLength,
  STATS,
  TILT,
} from "./wireFormat.js";

/** Every client learns a name that is taught, which would give away that such an entity exists. */
const SPELLED = { write: spellName };

/** What one client holds: indexes by slot, and by index the quantized x, y, z and yaw. */
interface Holding {
  readonly indexes: Map<number, number>;
  readonly poses: number[][];
  readonly vacant: number[];
}

/** The filtered entities of one world, and who holds which. */
export class FilteredEntities {
  private readonly slots = new Set<number>();
  private readonly byCell = new Map<number, number[]>();
  private readonly holdings = new WeakMap<Watcher, Holding>();
  private lastRecordAt = 0;

  constructor(
    private readonly state: WorldState,
    private readonly filter: EntityFilter,
    private readonly interest: Interest,
    private readonly changes: ChangeSet,
  ) {
    for (const slot of state.entities.slots.values()) this.review(slot);
  }

  /** Starts a broadcast. */
  begin(): void {
    const { changes, byCell } = this;
    for (const slot of changes.slots.subarray(0, changes.count)) {
      if (changes.masks[slot] & Changed.traits) this.review(slot);
    }
    const pose = this.state.entities.pose.data;
    byCell.clear();
    for (const slot of this.slots) {
      const key = this.interest.keyAt(pose[4 * slot], pose[4 * slot + 2]);
      if (!byCell.get(key)?.push(slot)) byCell.set(key, [slot]);
    }
  }

  /** Writes the block that brings a client up to date, if it needs one. The client must have looked already. */
  write(out: ByteWriter, watcher: Watcher): void {
    const seen = this.seenBy(watcher);
    const holding = this.holdingOf(watcher);
    const start = out.length;
    out.u8(FILTERED_CHANNEL);
    for (const [slot, index] of holding.indexes) {
      // New traits may be another entity's, in the same slot.
      if (seen.has(slot) && !(this.changes.masks[slot] & Changed.traits)) {
        seen.delete(slot);
        this.writeChanges(out, slot, index, holding.poses[index]);
      } else {
        this.startRecord(out, index, LEAVE);
        holding.indexes.delete(slot);
        holding.vacant.push(index);
      }
    }
    for (const slot of seen) {
      const index = holding.vacant.pop() ?? holding.indexes.size;
      holding.indexes.set(slot, index);
      holding.poses[index] = this.poseOf(slot);
      this.startRecord(out, index, ENTER);
      writeEntry(out, SPELLED, this.state.entities, slot);
    }
    if (out.length === start + 1) out.length = start;
    else out.bytes[this.lastRecordAt] |= LAST_RECORD;
  }

  private review(slot: number): void {
    const { entities } = this.state;
    const belongs = entities.ids[slot] !== undefined && !entities.traitsAt(slot).hidden && this.filter.covers(slot);
    if (belongs) this.slots.add(slot);
    else this.slots.delete(slot);
  }

  private seenBy(watcher: Watcher): Set<number> {
    const seen = new Set<number>();
    if (this.byCell.size === 0) return seen;
    watcher.eachCell((key) => {
      for (const slot of this.byCell.get(key) ?? []) if (this.filter.shows(slot, watcher.viewer)) seen.add(slot);
    });
    return seen;
  }

  private holdingOf(watcher: Watcher): Holding {
    const held = watcher.isCurrent ? this.holdings.get(watcher) : undefined;
    const holding = held ?? { indexes: new Map(), poses: [], vacant: [] };
    if (!held) this.holdings.set(watcher, holding);
    return holding;
  }

  private writeChanges(out: ByteWriter, slot: number, index: number, known: number[]): void {
    const { entities } = this.state;
    const mask = this.changes.masks[slot];
    const pose = mask & Changed.pose ? this.poseOf(slot) : known;
    if (pose.some((value, field) => value !== known[field])) {
      this.startRecord(out, index, MOVE);
      for (const [field, value] of pose.entries()) {
        out.zigzag((value - known[field]) | 0);
        known[field] = value;
      }
    }
    if (mask & Changed.stats) {
      this.startRecord(out, index, STATS);
      for (const stat of entities.traitsAt(slot).stats.keys()) writeNumber(out, entities.stat(slot, stat));
    }
    if (mask & Changed.tilt) {
      this.startRecord(out, index, TILT);
      for (let field = 0; field < 2; field++) out.zigzag(quantizeAngle(entities.tilt.read(slot, field)));
    }
  }

  private startRecord(out: ByteWriter, index: number, op: number): void {
    this.lastRecordAt = out.length;
    out.varint((index << INDEX_SHIFT) | op);
  }

  private poseOf(slot: number): number[] {
    const pose = this.state.entities.pose.data;
    const at = 4 * slot;
    return [
      quantizeLength(pose[at]),
      quantizeLength(pose[at + 1]),
      quantizeLength(pose[at + 2]),
      quantizeAngle(pose[at + 3]),
    ];
  }
}
