// The cells that each client sees, as pairs of a strip and a bit for each cell seen in it. A view has VIEW_SPAN rows, and
// a row of it touches two strips at most, so a strip's row and the parity of its column say which pair it takes.

import { grown } from "../base/grown.js";
import type { CellBlocks } from "./cellBlocks.js";
import { rowOf } from "./cellKey.js";
import { type CellStrips, idIn, lowestBit, NO_CELL, STRIP_BITS } from "./cellStrips.js";
import type { FrameBuffer } from "./frameBuffer.js";
import { VIEW_SPAN } from "./interest.js";

// A client's row: a bit for each pair that is in use, and then the pairs.
const SEEN = 1;
const ROW_WIDTH = 1 + 4 * VIEW_SPAN;

/** A set of cells for each client, by the client's index. No set may be wider or higher than a view. */
export class CellSets {
  private rows = new Int32Array(0);

  constructor(private readonly strips: CellStrips) {}

  /** Puts a cell in a client's set, and gives its id. */
  add(client: number, key: number): number {
    this.rows = grown(this.rows, (client + 1) * ROW_WIDTH);
    const { rows } = this;
    const at = pairAt(client, pairOf(key));
    if (rows[at + SEEN] === 0) rows[at] = this.strips.hold(key);
    rows[at + SEEN] |= 1 << key;
    rows[client * ROW_WIDTH] |= 1 << pairOf(key);
    return idIn(rows[at], key);
  }

  /** Takes a cell out of a client's set, and gives the id that it had. */
  delete(client: number, key: number): number {
    const { rows } = this;
    const at = pairAt(client, pairOf(key));
    rows[at + SEEN] &= ~(1 << key);
    if (rows[at + SEEN] === 0) {
      this.strips.release(rows[at]);
      rows[client * ROW_WIDTH] &= ~(1 << pairOf(key));
    }
    return idIn(rows[at], key);
  }

  /** The id of a cell that is within a view's reach of a client, or NO_CELL if its set lacks it. */
  idOf(client: number, key: number): number {
    const at = pairAt(client, pairOf(key));
    return this.rows[at + SEEN] & (1 << key) ? idIn(this.rows[at], key) : NO_CELL;
  }

  /** Adds the blocks of a client's cells to a frame. Those in each strip must have no gap between them. */
  addBlocks(client: number, { filled, bounds }: CellBlocks, frame: FrameBuffer): void {
    const { rows } = this;
    for (let left = rows[client * ROW_WIDTH]; left !== 0; left &= left - 1) {
      const at = pairAt(client, lowestBit(left));
      const strip = rows[at];
      const cells = rows[at + SEEN] & filled[strip];
      if (cells === 0) continue;
      const first = (strip << STRIP_BITS) + lowestBit(cells);
      const last = (strip << STRIP_BITS) + 31 - Math.clz32(cells);
      frame.add(bounds[2 * first], bounds[2 * last + 1]);
    }
  }
}

function pairOf(key: number): number {
  return 2 * (rowOf(key) % VIEW_SPAN) + ((key >> STRIP_BITS) & 1);
}

function pairAt(client: number, pair: number): number {
  return client * ROW_WIDTH + 1 + 2 * pair;
}
