// Encodes each change once, into the cell where it happened. Only cells that someone watches exist here: one opens from
// the spatial index when its first watcher arrives, so what nobody sees costs nothing to keep or to encode.
//
// An entity in an open cell has a small index there, which is its id on the wire, and a row in `shadow` that holds what
// that cell's watchers know of it. Moves are differences between quantized poses, so errors never add up.

import { grown } from "../base/grown.js";
import type { ByteWriter } from "../codec/byteWriter.js";
import { writeNumber } from "../codec/valueCodec.js";
import { Changed, type ChangeSet } from "../state/changeSet.js";
import type { SceneObject } from "../state/sceneTypes.js";
import type { WorldState } from "../state/worldState.js";
import { CellBlocks } from "./cellBlocks.js";
import { writeEntry, writeObject } from "./fullRecords.js";
import type { Interest } from "./interest.js";
import type { NameBook } from "./nameBook.js";
import {
  channelOf,
  ENTER,
  INDEX_SHIFT,
  LAST_RECORD,
  LEAVE,
  MOVE,
  NUDGE,
  OBJECT,
  quantizeAngle,
  quantizeLength,
  STATS,
  TILT,
} from "./wireFormat.js";

// A shadow row: the quantized x, y, z and yaw, the last move along x, y and z, the cell's key, and the index in it.
// The key is negated if the entity is no member there, because it is secret or the cell is not open.
const YAW = 3;
const STRIDE = 4;
const CELL = 7;
const INDEX = 8;
const SHADOW_WIDTH = 9;
const VACANT = -1;

/** A cell that someone watches. */
export interface Cell {
  watchers: number;
  /** Entity slots by index, with VACANT in the gaps. */
  members: number[];
  /** No index below this one is vacant. */
  firstGap: number;
  /** Whether it has held anything since it opened. One that has not needs no snapshot, and no clearing. */
  used: boolean;
  /** Where its snapshot is in the arena, if `snapshotFrame` is this frame. */
  snapshotFrame: number;
  snapshotStart: number;
  snapshotEnd: number;
}

/** The open cells of one world. */
export class CellEncoder {
  readonly blocks = new CellBlocks();
  /** Where moves go: under a byte budget, into blocks of their own that a client may skip. */
  readonly moves: CellBlocks;
  private readonly open = new Map<number, Cell>();
  private shadow = new Int32Array(0);
  private frame = 0;

  constructor(
    private readonly state: WorldState,
    private readonly interest: Interest,
    private readonly names: NameBook,
    movesApart: boolean,
  ) {
    this.moves = movesApart ? new CellBlocks() : this.blocks;
  }

  /** Starts a frame: brings the open cells up to date, and appends their blocks to `arena`. */
  encode(changes: ChangeSet, arena: ByteWriter): void {
    const { entities, objects } = this.state;
    this.frame++;
    this.shadow = grown(this.shadow, entities.ids.length * SHADOW_WIDTH);
    this.blocks.begin();
    this.moves.begin();
    this.encodeEntities(changes);
    for (const [id, before] of changes.rows.get(objects) ?? [])
      this.encodeObject(id, before as SceneObject | undefined);
    this.blocks.sortInto(arena);
    if (this.moves !== this.blocks) this.moves.sortInto(arena);
  }

  /** Adds a watcher to a cell, and makes sure that this frame's arena holds the cell's snapshot. */
  watch(key: number, arena: ByteWriter): Cell {
    const cell = this.open.get(key) ?? this.openCell(key);
    cell.watchers++;
    if (cell.snapshotFrame !== this.frame) {
      cell.snapshotFrame = this.frame;
      cell.snapshotStart = arena.length;
      this.writeSnapshot(key, cell, arena);
      cell.snapshotEnd = arena.length;
    }
    return cell;
  }

  /** Takes a watcher from a cell, and gives whether the watcher may hold anything from it. */
  unwatch(key: number): boolean {
    const cell = this.open.get(key) as Cell;
    if (--cell.watchers === 0) {
      for (const slot of cell.members) if (slot !== VACANT) this.shadow[slot * SHADOW_WIDTH + CELL] = -key;
      this.open.delete(key);
    }
    return cell.used;
  }

  /** Visits the entities of an open cell. From `row` on, `shadow` has the pose and the last move that its watchers know. */
  eachMember(key: number, visit: (index: number, slot: number, shadow: Int32Array, row: number) => void): void {
    for (const [index, slot] of (this.open.get(key) as Cell).members.entries()) {
      if (slot !== VACANT) visit(index, slot, this.shadow, slot * SHADOW_WIDTH);
    }
  }

  private encodeEntities({ slots, masks, count }: ChangeSet): void {
    const { shadow, interest } = this;
    const pose = this.state.entities.pose.data;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const mask = masks[slot];
      const key = shadow[slot * SHADOW_WIDTH + CELL];
      if (
        mask & Changed.traits ||
        (mask & Changed.pose && interest.keyAt(pose[4 * slot], pose[4 * slot + 2]) !== Math.abs(key))
      ) {
        this.relocate(slot, key);
      } else if (key > 0) {
        if (mask & Changed.pose) this.writeMove(slot, key, pose);
        if (mask & Changed.stats) this.writeStats(slot, key);
        if (mask & Changed.tilt) this.writeTilt(slot, key);
      }
    }
  }

  /** Takes a slot out of the cell that it was in, and enters it whole where it now belongs. */
  private relocate(slot: number, formerKey: number): void {
    const { blocks, shadow } = this;
    const { entities } = this.state;
    if (formerKey > 0) {
      const cell = this.open.get(formerKey) as Cell;
      const index = shadow[slot * SHADOW_WIDTH + INDEX];
      cell.members[index] = VACANT;
      cell.firstGap = Math.min(cell.firstGap, index);
      this.startRecord(slot, LEAVE);
      blocks.end(formerKey);
    }
    const key = this.keyOf(slot);
    const cell = this.open.get(key);
    shadow[slot * SHADOW_WIDTH + CELL] = -key;
    if (cell === undefined || entities.ids[slot] === undefined || this.isSecret(slot)) return;
    const { members } = cell;
    let index = cell.firstGap;
    while (index < members.length && members[index] !== VACANT) index++;
    members[index] = slot;
    cell.firstGap = index + 1;
    cell.used = true;
    this.resetShadow(slot, key, index);
    writeEntry(this.startRecord(slot, ENTER), this.names, entities, slot);
    blocks.end(key);
  }

  private writeMove(slot: number, key: number, pose: Float64Array): void {
    const { shadow, moves } = this;
    const row = slot * SHADOW_WIDTH;
    const x = quantizeLength(pose[4 * slot]);
    const y = quantizeLength(pose[4 * slot + 1]);
    const z = quantizeLength(pose[4 * slot + 2]);
    const yaw = quantizeAngle(pose[4 * slot + 3]);
    const dx = (x - shadow[row]) | 0;
    const dy = (y - shadow[row + 1]) | 0;
    const dz = (z - shadow[row + 2]) | 0;
    const turn = (yaw - shadow[row + YAW]) | 0;
    if ((dx | dy | dz | turn) === 0) return;

    // Most moves are nearly the last one again. Each field of a NUDGE is the difference, raised to start at zero.
    const nudgeX = (dx - shadow[row + STRIDE] + 8) | 0;
    const nudgeY = (dy - shadow[row + STRIDE + 1] + 2) | 0;
    const nudgeZ = (dz - shadow[row + STRIDE + 2] + 8) | 0;
    const nudgeYaw = (turn + 32) | 0;
    const head = shadow[row + INDEX] << INDEX_SHIFT;
    shadow[row] = x;
    shadow[row + 1] = y;
    shadow[row + 2] = z;
    shadow[row + YAW] = yaw;
    shadow[row + STRIDE] = dx;
    shadow[row + STRIDE + 1] = dy;
    shadow[row + STRIDE + 2] = dz;
    if (((nudgeX | nudgeZ) >>> 4) | (nudgeY >>> 2) | (nudgeYaw >>> 6)) this.writeLongMove(head, dx, dy, dz, turn);
    else moves.records.varintAndU16(head | NUDGE, (nudgeY << 14) | (nudgeYaw << 8) | (nudgeX << 4) | nudgeZ);
    moves.end(key);
  }

  private writeLongMove(head: number, dx: number, dy: number, dz: number, turn: number): void {
    const out = this.moves.records;
    out.varint(head | MOVE);
    out.zigzag(dx);
    out.zigzag(dy);
    out.zigzag(dz);
    out.zigzag(turn);
  }

  private writeStats(slot: number, key: number): void {
    const { entities } = this.state;
    const out = this.startRecord(slot, STATS);
    const { length } = entities.traitsAt(slot).stats;
    for (let index = 0; index < length; index++) writeNumber(out, entities.stat(slot, index));
    this.blocks.end(key);
  }

  private writeTilt(slot: number, key: number): void {
    const out = this.startRecord(slot, TILT);
    for (let field = 0; field < 2; field++) out.zigzag(quantizeAngle(this.state.entities.tilt.read(slot, field)));
    this.blocks.end(key);
  }

  private startRecord(slot: number, op: number): ByteWriter {
    this.blocks.records.varint((this.shadow[slot * SHADOW_WIDTH + INDEX] << INDEX_SHIFT) | op);
    return this.blocks.records;
  }

  private encodeObject(id: string, before: SceneObject | undefined): void {
    const object = this.state.objects.get(id);
    const from = before && this.keyOfObject(before);
    const to = object && this.keyOfObject(object);
    const write = (key: number, value: SceneObject | undefined): void => {
      const cell = this.open.get(key);
      if (!cell) return;
      this.blocks.records.varint(OBJECT);
      writeObject(this.blocks.records, this.names, id, value);
      this.blocks.end(key);
      cell.used = true;
    };
    if (from !== undefined && from !== to) write(from, undefined);
    if (to !== undefined) write(to, object);
  }

  private openCell(key: number): Cell {
    const { entities } = this.state;
    let size = 0;
    const candidates = entities.grid.search(...this.interest.boundsOf(key));
    for (let i = 0; i < candidates; i++) {
      const slot = entities.grid.found[i];
      if (this.keyOf(slot) !== key || this.isSecret(slot)) continue;
      this.resetShadow(slot, key, size);
      entities.grid.found[size++] = slot;
    }
    const members = new Array<number>(size);
    for (let index = 0; index < size; index++) members[index] = entities.grid.found[index];
    const cell = {
      watchers: 0,
      members,
      firstGap: size,
      used: false,
      snapshotFrame: 0,
      snapshotStart: 0,
      snapshotEnd: 0,
    };
    this.open.set(key, cell);
    return cell;
  }

  private writeSnapshot(key: number, cell: Cell, out: ByteWriter): void {
    const { shadow, names } = this;
    const { entities, objects } = this.state;
    const start = out.length;
    let lastRecordAt = start;
    out.u8(channelOf(key));
    for (let index = 0; index < cell.members.length; index++) {
      const slot = cell.members[index];
      if (slot === VACANT) continue;
      const stride = slot * SHADOW_WIDTH + STRIDE;
      lastRecordAt = out.length;
      out.varint((index << INDEX_SHIFT) | ENTER);
      writeEntry(out, names, entities, slot, shadow[stride], shadow[stride + 1], shadow[stride + 2]);
    }
    for (const object of objects.size > 0 ? objects.within(...this.interest.boundsOf(key)) : []) {
      if (this.keyOfObject(object) !== key) continue;
      lastRecordAt = out.length;
      out.varint(OBJECT);
      writeObject(out, names, object.instanceId, object);
    }
    if (lastRecordAt === start) out.length = start;
    else {
      out.bytes[lastRecordAt] |= LAST_RECORD;
      cell.used = true;
    }
  }

  private resetShadow(slot: number, key: number, index: number): void {
    const { shadow } = this;
    const pose = this.state.entities.pose.data;
    const row = slot * SHADOW_WIDTH;
    for (let axis = 0; axis < 3; axis++) {
      shadow[row + axis] = quantizeLength(pose[4 * slot + axis]);
      shadow[row + STRIDE + axis] = 0;
    }
    shadow[row + YAW] = quantizeAngle(pose[4 * slot + 3]);
    shadow[row + CELL] = key;
    shadow[row + INDEX] = index;
  }

  private isSecret(slot: number): boolean {
    return this.state.entities.traitsAt(slot).hidden || this.state.filter?.covers(slot) === true;
  }

  private keyOf(slot: number): number {
    const pose = this.state.entities.pose.data;
    return this.interest.keyAt(pose[4 * slot], pose[4 * slot + 2]);
  }

  private keyOfObject({ position }: SceneObject): number {
    return this.interest.keyAt(position[0], position[2]);
  }
}
