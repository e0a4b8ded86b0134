// Only cells that someone watches exist. One opens from the spatial index when its first watcher arrives, so what nobody
// sees costs nothing to keep or to encode. An entity in an open cell has a small index there, which is its id on the wire.

import type { ByteWriter } from "../codec/byteWriter.js";
import type { WorldState } from "../state/worldState.js";
import { CellSets } from "./cellSets.js";
import { CellStrips, NO_CELL } from "./cellStrips.js";
import type { FrameBuffer } from "./frameBuffer.js";
import { writeEntry, writeObject } from "./fullRecords.js";
import type { Interest } from "./interest.js";
import type { NameBook } from "./nameBook.js";
import { Shadows } from "./shadows.js";
import { channelOf, ENTER, INDEX_SHIFT, LAST_RECORD, OBJECT } from "./wireFormat.js";

const VACANT = -1;

interface Cell {
  watchers: number;
  /** Entity slots by index, with VACANT in the gaps. */
  readonly members: number[];
  /** No index below this one is vacant. */
  firstGap: number;
  /** Whether it has held anything since it opened. One that has not needs no clearing. */
  used: boolean;
  /** Where its snapshot is in the arena, if `snapshotFrame` is this frame. */
  snapshotFrame: number;
  snapshotStart: number;
  snapshotEnd: number;
}

/** The watched cells of one world: who sees them, and what is in them. */
export class OpenCells {
  readonly strips = new CellStrips();
  readonly views = new CellSets(this.strips);
  readonly shadows = new Shadows();
  /** By id. */
  private readonly cells: (Cell | undefined)[] = [];
  private frame = 0;

  constructor(
    private readonly state: WorldState,
    private readonly interest: Interest,
    private readonly names: NameBook,
  ) {}

  /** Starts a frame. */
  begin(): void {
    this.frame++;
    this.shadows.reserve(this.state.entities.ids.length);
  }

  /** Has a client watch a cell, and adds the cell's snapshot to its frame. */
  watch(client: number, key: number, arena: ByteWriter, frame: FrameBuffer): void {
    const id = this.views.add(client, key);
    while (this.cells.length <= id) this.cells.push(undefined);
    const cell = this.cells[id] ?? this.open(id, key);
    cell.watchers++;
    if (cell.snapshotFrame !== this.frame) {
      cell.snapshotFrame = this.frame;
      cell.snapshotStart = arena.length;
      this.writeSnapshot(key, cell, arena);
      cell.snapshotEnd = arena.length;
    }
    frame.add(cell.snapshotStart, cell.snapshotEnd);
  }

  /** Has a client stop watching a cell, and gives whether it may hold anything from there. */
  unwatch(client: number, key: number): boolean {
    const id = this.views.delete(client, key);
    const cell = this.cells[id] as Cell;
    if (--cell.watchers === 0) {
      for (const slot of cell.members) if (slot !== VACANT) this.shadows.stayOut(slot, key);
      this.cells[id] = undefined;
    }
    return cell.used;
  }

  /** The id of a cell that something is about to be written into, or NO_CELL if it is not open. */
  use(key: number): number {
    const id = this.strips.idOf(key);
    const cell = id === NO_CELL ? undefined : this.cells[id];
    if (cell === undefined) return NO_CELL;
    cell.used = true;
    return id;
  }

  /** Makes a slot a member of the cell that it stands in, if it may be one, and gives that cell's id or NO_CELL. */
  enter(slot: number): number {
    const { entities } = this.state;
    const key = this.keyOf(slot);
    const id = entities.ids[slot] === undefined || this.isSecret(slot) ? NO_CELL : this.use(key);
    if (id === NO_CELL) this.shadows.stayOut(slot, key);
    else {
      const cell = this.cells[id] as Cell;
      const { members } = cell;
      let index = cell.firstGap;
      while (index < members.length && members[index] !== VACANT) index++;
      members[index] = slot;
      cell.firstGap = index + 1;
      this.shadows.enter(slot, id, index, entities.pose.data);
    }
    return id;
  }

  /** Frees a member's index. */
  leave(id: number, index: number): void {
    const cell = this.cells[id] as Cell;
    cell.members[index] = VACANT;
    cell.firstGap = Math.min(cell.firstGap, index);
  }

  eachMember(id: number, visit: (index: number, slot: number) => void): void {
    for (const [index, slot] of (this.cells[id] as Cell).members.entries()) if (slot !== VACANT) visit(index, slot);
  }

  private open(id: number, key: number): Cell {
    const { grid, pose } = this.state.entities;
    let size = 0;
    const candidates = grid.search(...this.interest.boundsOf(key));
    for (let i = 0; i < candidates; i++) {
      const slot = grid.found[i];
      if (this.keyOf(slot) !== key || this.isSecret(slot)) continue;
      this.shadows.enter(slot, id, size, pose.data);
      grid.found[size++] = slot;
    }
    const members = new Array<number>(size);
    for (let index = 0; index < size; index++) members[index] = grid.found[index];
    const cell = {
      watchers: 0,
      members,
      firstGap: size,
      used: false,
      snapshotFrame: 0,
      snapshotStart: 0,
      snapshotEnd: 0,
    };
    this.cells[id] = cell;
    return cell;
  }

  private writeSnapshot(key: number, cell: Cell, out: ByteWriter): void {
    const { shadows, names, interest } = this;
    const { entities, objects } = this.state;
    const start = out.length;
    let lastRecordAt = start;
    out.u8(channelOf(key));
    for (let index = 0; index < cell.members.length; index++) {
      const slot = cell.members[index];
      if (slot === VACANT) continue;
      lastRecordAt = out.length;
      out.varint((index << INDEX_SHIFT) | ENTER);
      writeEntry(out, names, entities, slot, shadows);
    }
    for (const object of objects.size > 0 ? objects.within(...interest.boundsOf(key)) : []) {
      if (interest.keyAt(object.position[0], object.position[2]) !== key) continue;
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

  private isSecret(slot: number): boolean {
    return this.state.entities.traitsAt(slot).hidden || this.state.filter?.covers(slot) === true;
  }

  private keyOf(slot: number): number {
    const pose = this.state.entities.pose.data;
    return this.interest.keyAt(pose[4 * slot], pose[4 * slot + 2]);
  }
}
