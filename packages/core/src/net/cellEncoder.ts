// Encodes each change once, into the open cell where it happened. It takes two passes: a tight one for the entities that
// only walked on within their cell, which are nearly all, and then one for the rest.

import { grown } from "../base/grown.js";
import type { ByteWriter } from "../codec/byteWriter.js";
import { writeNumber } from "../codec/valueCodec.js";
import { Changed, type ChangeSet } from "../state/changeSet.js";
import type { SceneObject } from "../state/sceneTypes.js";
import type { WorldState } from "../state/worldState.js";
import { CellBlocks } from "./cellBlocks.js";
import { NO_CELL } from "./cellStrips.js";
import { writeEntry, writeObject } from "./fullRecords.js";
import type { Interest } from "./interest.js";
import type { NameBook } from "./nameBook.js";
import type { OpenCells } from "./openCells.js";
import { ENTER, INDEX_SHIFT, LEAVE, OBJECT, quantizeAngle, STATS, STEPS_PER_METRE, TILT } from "./wireFormat.js";

/** A move, stats and a tilt. */
const MOST_RECORDS = 3;

/** Turns the changes of a frame into blocks. */
export class CellEncoder {
  readonly blocks: CellBlocks;
  /** Where moves go: under a byte budget, into blocks of their own that a client may skip. */
  readonly moves: CellBlocks;
  /** What the first pass leaves to the second. */
  private rest = new Int32Array(64);
  private readonly cellMask: number;

  constructor(
    private readonly state: WorldState,
    private readonly interest: Interest,
    private readonly names: NameBook,
    private readonly cells: OpenCells,
    movesApart: boolean,
  ) {
    this.cellMask = interest.isLimited ? -Math.min(interest.size * STEPS_PER_METRE, 1 << 30) : 0;
    this.blocks = new CellBlocks(cells.strips);
    this.moves = movesApart ? new CellBlocks(cells.strips) : this.blocks;
  }

  /** Starts a frame: brings the open cells up to date, and appends their blocks to `arena`. */
  encode(changes: ChangeSet, arena: ByteWriter): void {
    const { blocks, moves } = this;
    this.cells.begin();
    blocks.begin();
    if (moves !== blocks) moves.begin();
    if (2 * changes.count > this.rest.length) this.rest = grown(this.rest, 2 * changes.count);
    const { rest } = this;
    const restEnd = this.cells.shadows.writeNudges(changes, this.state.entities.pose.data, this.cellMask, moves, rest);
    blocks.reserve((MOST_RECORDS * restEnd) / 2);
    for (let at = 0; at < restEnd; at += 2) this.writeEntity(rest[at], rest[at + 1]);
    const objects = changes.rows.get(this.state.objects);
    if (objects) for (const [id, before] of objects) this.writeObject(id, before as SceneObject | undefined);
    blocks.gatherInto(arena);
    if (moves !== blocks) moves.gatherInto(arena);
  }

  private writeEntity(slot: number, mask: number): void {
    const { moves } = this;
    const { shadows, strips } = this.cells;
    const pose = this.state.entities.pose.data;
    const cell = shadows.cellOf(slot);
    const key = cell < 0 ? -cell : strips.keyOf(cell);
    const moved = (mask & Changed.pose) !== 0;
    if (mask & Changed.traits || (moved && this.interest.keyAt(pose[4 * slot], pose[4 * slot + 2]) !== key)) {
      this.relocate(slot, cell);
    } else if (cell >= 0) {
      if (moved && shadows.writeMove(moves.records, slot, pose)) moves.end(cell);
      if (mask & Changed.stats) this.writeStats(slot, cell);
      if (mask & Changed.tilt) this.writeTilt(slot, cell);
    }
  }

  /** Takes a slot out of the cell that it was in, and enters it whole where it now belongs. */
  private relocate(slot: number, former: number): void {
    const { blocks, cells } = this;
    if (former >= 0) {
      cells.leave(former, cells.shadows.indexOf(slot));
      this.startRecord(slot, LEAVE);
      blocks.end(former);
    }
    const cell = cells.enter(slot);
    if (cell === NO_CELL) return;
    writeEntry(this.startRecord(slot, ENTER), this.names, this.state.entities, slot);
    blocks.end(cell);
  }

  private writeStats(slot: number, cell: number): void {
    const { entities } = this.state;
    const out = this.startRecord(slot, STATS);
    const { length } = entities.traitsAt(slot).stats;
    for (let index = 0; index < length; index++) writeNumber(out, entities.stat(slot, index));
    this.blocks.end(cell);
  }

  private writeTilt(slot: number, cell: number): void {
    const out = this.startRecord(slot, TILT);
    for (let field = 0; field < 2; field++) out.zigzag(quantizeAngle(this.state.entities.tilt.read(slot, field)));
    this.blocks.end(cell);
  }

  private startRecord(slot: number, op: number): ByteWriter {
    this.blocks.records.varint((this.cells.shadows.indexOf(slot) << INDEX_SHIFT) | op);
    return this.blocks.records;
  }

  private writeObject(id: string, before: SceneObject | undefined): void {
    const { blocks, interest } = this;
    const object = this.state.objects.get(id);
    const from = before && interest.keyAt(before.position[0], before.position[2]);
    const to = object && interest.keyAt(object.position[0], object.position[2]);
    const write = (key: number, value: SceneObject | undefined): void => {
      const cell = this.cells.use(key);
      if (cell === NO_CELL) return;
      blocks.reserve(1);
      blocks.records.varint(OBJECT);
      writeObject(blocks.records, this.names, id, value);
      blocks.end(cell);
    };
    if (from !== undefined && from !== to) write(from, undefined);
    if (to !== undefined) write(to, object);
  }
}
