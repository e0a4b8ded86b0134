// Gathers one frame's records into blocks, one per cell. The blocks of a strip lie side by side in the order of their
// cells, so a client's share of a strip is one range of bytes.
//
// Records are written to `records` in any order, each closed by `end(cell)`. Neighbouring records of one cell form a
// run, and a cell's runs are linked as they come, so nothing is sorted: `gatherInto` follows the links.

import { grown } from "../base/grown.js";
import { ByteWriter } from "../codec/byteWriter.js";
import { COPY_OVERRUN, copyBytes } from "../codec/copyBytes.js";
import { type CellStrips, lowestBit, NO_CELL, STRIP_BITS } from "./cellStrips.js";
import { channelOf, LAST_RECORD } from "./wireFormat.js";

// A run: where it starts, where its last record starts, and its cell's next run. It ends where the run after it starts.
const LAST = 1;
const NEXT = 2;
const RUN_WIDTH = 3;

/** One frame's changes, by cell. */
export class CellBlocks {
  readonly records = new ByteWriter(4096);
  /** By strip: a bit for each cell that has a block. */
  filled = new Int32Array(0);
  /** Two numbers for each such cell: its first and last run, and once gathered, its block's start and end in the arena. */
  bounds = new Int32Array(0);

  private runs = new Int32Array(64 * RUN_WIDTH);
  private runsEnd = 0;
  private lastCell = NO_CELL;
  private recordStart = 0;

  constructor(private readonly strips: CellStrips) {}

  begin(): void {
    const { count } = this.strips;
    if (count > this.filled.length) {
      this.filled = grown(this.filled, count);
      this.bounds = new Int32Array((2 * this.filled.length) << STRIP_BITS);
    }
    const { filled } = this;
    for (let strip = 0; strip < count; strip++) filled[strip] = 0;
    this.records.length = this.recordStart = this.runsEnd = 0;
    this.lastCell = NO_CELL;
  }

  /** Makes room for `count` more calls of `end`. */
  reserve(count: number): void {
    const length = this.runsEnd + (count + 1) * RUN_WIDTH;
    if (length > this.runs.length) this.runs = grown(this.runs, length);
  }

  /** Closes the record that was just written, as one of a cell. There must be room for it. */
  end(cell: number): void {
    const { runs, recordStart } = this;
    if (cell !== this.lastCell) {
      const { filled, bounds, runsEnd: run } = this;
      // A shift takes only the low five bits of its count, which are the cell's place.
      if (filled[cell >> STRIP_BITS] & (1 << cell)) runs[bounds[2 * cell + 1] + NEXT] = run;
      else bounds[2 * cell] = run;
      filled[cell >> STRIP_BITS] |= 1 << cell;
      bounds[2 * cell + 1] = run;
      runs[run] = recordStart;
      this.runsEnd = run + RUN_WIDTH;
      this.lastCell = cell;
    }
    runs[this.runsEnd - RUN_WIDTH + LAST] = recordStart;
    this.recordStart = this.records.length;
  }

  /** Appends the blocks to `arena`. */
  gatherInto(arena: ByteWriter): void {
    const { records, runs, filled, bounds } = this;
    const { count, keys } = this.strips;
    runs[this.runsEnd] = records.length;
    records.reserve(COPY_OVERRUN);
    arena.reserve(records.length + this.runsEnd + COPY_OVERRUN);
    const { bytes } = arena;
    let end = arena.length;
    for (let strip = 0; strip < count; strip++) {
      for (let left = filled[strip]; left !== 0; left &= left - 1) {
        const place = lowestBit(left);
        const at = 2 * ((strip << STRIP_BITS) + place);
        const last = bounds[at + 1];
        let run = bounds[at];
        bounds[at] = end;
        bytes[end++] = channelOf(keys[strip] + place);
        for (; ; run = runs[run + NEXT]) {
          end = copyBytes(records, runs[run], runs[run + RUN_WIDTH], arena, end);
          if (run === last) break;
        }
        bytes[end - runs[last + RUN_WIDTH] + runs[last + LAST]] |= LAST_RECORD;
        bounds[at + 1] = end;
      }
    }
    arena.length = end;
  }
}
