// What watchers know of each entity: a row of integers for each slot. Moves are differences between quantized poses, so
// errors never add up.

import { grown } from "../base/grown.js";
import type { ByteWriter } from "../codec/byteWriter.js";
import { Changed, type ChangeSet } from "../state/changeSet.js";
import type { CellBlocks } from "./cellBlocks.js";
import { INDEX_SHIFT, MOVE, NUDGE, quantizeAngle, quantizeLength } from "./wireFormat.js";

// A row: the quantized x, y, z and yaw, the last move along x, y and z, the cell, and the index in it.
const YAW = 3;
const STRIDE = 4;
const CELL = 7;
const INDEX = 8;
const WIDTH = 9;

const POSE = Changed.pose;
const POSE_OR_TRAITS = Changed.pose | Changed.traits;
const ON_WIRE = ~Changed.velocity;
const NUDGE_BYTES = 4;

/** The rows of one world. */
export class Shadows {
  private rows = new Int32Array(0);

  reserve(slotCount: number): void {
    if (slotCount * WIDTH > this.rows.length) this.rows = grown(this.rows, slotCount * WIDTH);
  }

  /** One of a slot's x, y, z and yaw, and then its last move along x, y and z. */
  read(slot: number, field: number): number {
    return this.rows[slot * WIDTH + field];
  }

  strideOf(slot: number, axis: number): number {
    return this.rows[slot * WIDTH + STRIDE + axis];
  }

  /** The id of the cell that a slot is a member of, or else less than zero: the key of the one it stands in, negated. */
  cellOf(slot: number): number {
    return this.rows[slot * WIDTH + CELL] - 1;
  }

  indexOf(slot: number): number {
    return this.rows[slot * WIDTH + INDEX];
  }

  /** Makes a slot a member of a cell, at rest. */
  enter(slot: number, cell: number, index: number, pose: Float64Array): void {
    const { rows } = this;
    const row = slot * WIDTH;
    for (let axis = 0; axis < 3; axis++) {
      rows[row + axis] = quantizeLength(pose[4 * slot + axis]);
      rows[row + STRIDE + axis] = 0;
    }
    rows[row + YAW] = quantizeAngle(pose[4 * slot + 3]);
    rows[row + CELL] = cell + 1;
    rows[row + INDEX] = index;
  }

  /** Notes that a slot stands in a cell without being a member, because it is secret or nobody watches there. */
  stayOut(slot: number, key: number): void {
    this.rows[slot * WIDTH + CELL] = 1 - key;
  }

  /**
   * Most changes are a member's move within its cell, by nearly its last move again. This writes those as NUDGEs, in one
   * loop that calls nothing which V8 does not inline. It lists all else in `rest`, as pairs of a slot and its `Changed`
   * bits, and gives where they end. Two quantized coordinates are in one cell if they agree in the bits of `cellMask`.
   */
  writeNudges(changes: ChangeSet, pose: Float64Array, cellMask: number, moves: CellBlocks, rest: Int32Array): number {
    const { rows } = this;
    const { slots, masks, count } = changes;
    const { records } = moves;
    moves.reserve(count);
    records.reserve(NUDGE_BYTES * count);
    let restEnd = 0;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const row = slot * WIDTH;
      let mask = masks[slot] & ON_WIRE;
      if ((mask & POSE_OR_TRAITS) === POSE && rows[row + CELL] > 0) {
        const x = quantizeLength(pose[4 * slot]);
        const y = quantizeLength(pose[4 * slot + 1]);
        const z = quantizeLength(pose[4 * slot + 2]);
        const yaw = quantizeAngle(pose[4 * slot + 3]);
        const fromX = rows[row];
        const fromZ = rows[row + 2];
        const dx = (x - fromX) | 0;
        const dy = (y - rows[row + 1]) | 0;
        const dz = (z - fromZ) | 0;
        const turn = (yaw - rows[row + YAW]) | 0;
        // Each field is the difference, raised to start at zero.
        const nudgeX = (dx - rows[row + STRIDE] + 8) | 0;
        const nudgeY = (dy - rows[row + STRIDE + 1] + 2) | 0;
        const nudgeZ = (dz - rows[row + STRIDE + 2] + 8) | 0;
        const nudgeYaw = (turn + 32) | 0;
        const excess = ((nudgeX | nudgeZ) >>> 4) | (nudgeY >>> 2) | (nudgeYaw >>> 6);
        // What was rounded to a cell's edge may be on either side of it, so the step before each must agree too.
        const apart = (x ^ (fromX - 1)) | ((x - 1) ^ fromX) | (z ^ (fromZ - 1)) | ((z - 1) ^ fromZ);
        if ((excess | (apart & cellMask)) === 0 && (dx | dy | dz | turn) !== 0) {
          rows[row] = x;
          rows[row + 1] = y;
          rows[row + 2] = z;
          rows[row + YAW] = yaw;
          rows[row + STRIDE] = dx;
          rows[row + STRIDE + 1] = dy;
          rows[row + STRIDE + 2] = dz;
          const head = (rows[row + INDEX] << INDEX_SHIFT) | NUDGE;
          records.varintAndU16(head, (nudgeY << 14) | (nudgeYaw << 8) | (nudgeX << 4) | nudgeZ);
          moves.end(rows[row + CELL] - 1);
          mask -= POSE;
        }
      }
      if (mask !== 0) {
        rest[restEnd++] = slot;
        rest[restEnd++] = mask;
      }
    }
    return restEnd;
  }

  /** Writes a MOVE, unless watchers could not tell the pose from the one that they know, and gives whether it did. */
  writeMove(out: ByteWriter, slot: number, pose: Float64Array): boolean {
    const { rows } = this;
    const row = slot * WIDTH;
    const dx = (quantizeLength(pose[4 * slot]) - rows[row]) | 0;
    const dy = (quantizeLength(pose[4 * slot + 1]) - rows[row + 1]) | 0;
    const dz = (quantizeLength(pose[4 * slot + 2]) - rows[row + 2]) | 0;
    const turn = (quantizeAngle(pose[4 * slot + 3]) - rows[row + YAW]) | 0;
    if ((dx | dy | dz | turn) === 0) return false;
    rows[row] += rows[row + STRIDE] = dx;
    rows[row + 1] += rows[row + STRIDE + 1] = dy;
    rows[row + 2] += rows[row + STRIDE + 2] = dz;
    rows[row + YAW] += turn;
    out.varint((rows[row + INDEX] << INDEX_SHIFT) | MOVE);
    out.zigzag(dx);
    out.zigzag(dy);
    out.zigzag(dz);
    out.zigzag(turn);
    return true;
  }
}
