// Sorts one frame's records into blocks, one per cell, in the order of the cells' keys. The blocks of a row of cells
// are then next to each other, so a client's share of them is one range of bytes per row of its view.
//
// Records are written to `records` in any order, each closed by `end(key)`. Neighbouring records of one cell form a
// run. `sortInto` orders the runs with two counting sorts, by column and then by row, and copies them out.

import { grown } from "../base/grown.js";
import { ByteWriter } from "../codec/byteWriter.js";
import { COPY_OVERRUN, copyBytes } from "../codec/copyBytes.js";
import { AXIS_BITS, AXIS_CELLS, columnOf, rowOf } from "./cellKey.js";
import { channelOf, LAST_RECORD } from "./wireFormat.js";

// A run: its cell's key, where it starts, and where its last record starts. It ends where the next run starts.
const START = 1;
const LAST = 2;
const RUN_WIDTH = 3;

/** One frame's changes, by cell. */
export class CellBlocks {
  readonly records = new ByteWriter(4096);
  /** The key of each block's cell, rising, and after the last a key that is greater than any. */
  keys = new Int32Array(64);
  /** Where each block starts in the arena, and after the last where they end. */
  starts = new Int32Array(64);

  private count = 0;
  private runs = new Int32Array(64 * RUN_WIDTH);
  private runsEnd = 0;
  private lastKey = -1;
  private recordStart = 0;
  private order = new Int32Array(64);
  private spareOrder = new Int32Array(64);
  /** The buckets of a sort, and afterwards the first block of each row from `firstRow` on, and then `count`. */
  private rowStarts = new Int32Array(64);
  private firstRow = 0;
  private rowCount = 0;

  begin(): void {
    this.records.length = this.recordStart = this.runsEnd = 0;
    this.lastKey = -1;
  }

  /** Closes the record that was just written, as one of a cell. */
  end(key: number): void {
    const { recordStart } = this;
    if (key !== this.lastKey) {
      const at = this.runsEnd;
      if (at + 2 * RUN_WIDTH > this.runs.length) this.runs = grown(this.runs, 2 * at);
      this.runs[at] = this.lastKey = key;
      this.runs[at + START] = recordStart;
      this.runsEnd = at + RUN_WIDTH;
    }
    this.runs[this.runsEnd - RUN_WIDTH + LAST] = recordStart;
    this.recordStart = this.records.length;
  }

  /** Appends the blocks to `arena`. */
  sortInto(arena: ByteWriter): void {
    const runCount = this.runsEnd / RUN_WIDTH;
    this.sortRuns(runCount);
    this.keys = grown(this.keys, runCount + 1);
    this.starts = grown(this.starts, runCount + 1);
    const { records, runs, order, keys, starts, rowStarts, firstRow } = this;
    runs[this.runsEnd + START] = records.length;
    records.reserve(COPY_OVERRUN);
    arena.reserve(records.length + runCount + COPY_OVERRUN);

    const { bytes } = arena;
    let end = arena.length;
    let count = 0;
    let rows = 0;
    let key = -1;
    let lastRecordAt = 0;
    for (let i = 0; i < runCount; i++) {
      const run = order[i];
      if (runs[run] !== key) {
        if (count > 0) bytes[lastRecordAt] |= LAST_RECORD;
        key = runs[run];
        while (firstRow + rows <= rowOf(key)) rowStarts[rows++] = count;
        keys[count] = key;
        starts[count++] = end;
        bytes[end++] = channelOf(key);
      }
      lastRecordAt = end + runs[run + LAST] - runs[run + START];
      end = copyBytes(records, runs[run + START], runs[run + RUN_WIDTH + START], arena, end);
    }
    if (count > 0) bytes[lastRecordAt] |= LAST_RECORD;
    keys[count] = AXIS_CELLS * AXIS_CELLS;
    starts[count] = arena.length = end;
    rowStarts[rows] = this.count = count;
    this.rowCount = rows;
  }

  /** The first block whose key is at least `key`. */
  search(key: number): number {
    const { keys } = this;
    const row = rowOf(key) - this.firstRow;
    if (row < 0 || row >= this.rowCount) return row < 0 ? 0 : this.count;
    let low = this.rowStarts[row];
    for (let size = this.rowStarts[row + 1] - low; size > 0; size >>= 1) {
      const half = size >> 1;
      // The shift gives all ones exactly when the middle key is too small, which spares an unpredictable branch.
      low += (size - half) & ((keys[low + half] - key) >> 31);
    }
    return low;
  }

  private sortRuns(count: number): void {
    this.order = grown(this.order, count);
    this.spareOrder = grown(this.spareOrder, count);
    const { runs, order, spareOrder } = this;
    let left = AXIS_CELLS;
    let right = 0;
    let top = AXIS_CELLS;
    let bottom = 0;
    for (let i = 0; i < count; i++) {
      order[i] = i * RUN_WIDTH;
      const key = runs[i * RUN_WIDTH];
      left = Math.min(left, columnOf(key));
      right = Math.max(right, columnOf(key));
      top = Math.min(top, rowOf(key));
      bottom = Math.max(bottom, rowOf(key));
    }
    this.firstRow = top;
    if (count < 2) return;
    this.countingSort(order, spareOrder, count, 0, left, right);
    this.countingSort(spareOrder, order, count, AXIS_BITS, top, bottom);
  }

  private countingSort(
    from: Int32Array,
    to: Int32Array,
    count: number,
    shift: number,
    least: number,
    most: number,
  ): void {
    this.rowStarts = grown(this.rowStarts, most - least + 2).fill(0, 0, most - least + 2);
    const { runs, rowStarts: next } = this;
    const mask = AXIS_CELLS - 1;
    for (let at = 0; at < count * RUN_WIDTH; at += RUN_WIDTH) next[((runs[at] >> shift) & mask) - least + 1]++;
    for (let digit = 1; digit <= most - least; digit++) next[digit] += next[digit - 1];
    for (let i = 0; i < count; i++) to[next[((runs[from[i]] >> shift) & mask) - least]++] = from[i];
  }
}
