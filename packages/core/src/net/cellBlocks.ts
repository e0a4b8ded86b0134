// Sorts one frame's records into blocks, one per cell, in the order of the cells' keys. The blocks of a row of cells
// are then next to each other, so a client's share of them is one range of bytes per row of its view.
//
// Records are written to `records` in any order, each closed by `end(cell)`. `sortInto` is a counting sort by cell.

import { grown } from "../base/grown.js";
import { ByteWriter } from "../codec/byteWriter.js";
import { channelOf, LAST_RECORD } from "./wireFormat.js";

const RADIX_BITS = 8;
const RADIX_MASK = (1 << RADIX_BITS) - 1;
const KEY_BITS = 30;

/** One frame's changes, by cell. Cells are named by small ids here, and `sortInto` is told their keys. */
export class CellBlocks {
  readonly records = new ByteWriter(4096);
  /** The number of blocks, once sorted. */
  count = 0;
  /** The key of each block's cell, rising. */
  keys = new Int32Array(64);
  /** Where each block starts in the arena, and after the last where they end. */
  starts = new Int32Array(65);

  private recordCount = 0;
  /** For each record, its cell and its end. */
  private recordIndex = new Int32Array(128);
  private recordStart = 0;
  /** By cell: the bytes that it has, then while sorting where its next record goes. Zero between frames. */
  private tally = new Int32Array(64);
  private lastRecordAt = new Int32Array(64);
  private cells = new Int32Array(64);
  private spare = new Int32Array(64);
  private readonly buckets = new Int32Array(RADIX_MASK + 1);

  /** Starts a frame in which cell ids are below `cellLimit`. */
  begin(cellLimit: number): void {
    this.records.length = this.recordStart = this.recordCount = this.count = 0;
    this.tally = grown(this.tally, cellLimit);
    this.lastRecordAt = grown(this.lastRecordAt, cellLimit);
    this.cells = grown(this.cells, cellLimit);
    this.spare = grown(this.spare, cellLimit);
    this.keys = grown(this.keys, cellLimit);
    this.starts = grown(this.starts, cellLimit + 1);
  }

  /** Closes the record that was just written, as one of a cell. */
  end(cell: number): void {
    const at = 2 * this.recordCount++;
    if (at === this.recordIndex.length) this.recordIndex = grown(this.recordIndex, 2 * at);
    const { length } = this.records;
    this.recordIndex[at] = cell;
    this.recordIndex[at + 1] = length;
    if (this.tally[cell] === 0) this.cells[this.count++] = cell;
    this.tally[cell] += length - this.recordStart;
    this.recordStart = length;
  }

  /** Appends the blocks to `arena`. */
  sortInto(arena: ByteWriter, keyOfCell: Int32Array): void {
    this.sortCells(keyOfCell);
    const { count, cells, tally, lastRecordAt, recordIndex, keys, starts } = this;
    arena.reserve(this.records.length + count);
    const target = arena.bytes;
    let end = arena.length;
    for (let block = 0; block < count; block++) {
      const cell = cells[block];
      const size = tally[cell];
      keys[block] = keyOfCell[cell];
      starts[block] = end;
      target[end] = channelOf(keys[block]);
      tally[cell] = end + 1;
      end += 1 + size;
    }
    starts[count] = arena.length = end;

    const source = this.records.bytes;
    for (let at = 0, from = 0; at < 2 * this.recordCount; at += 2) {
      const cell = recordIndex[at];
      let to = tally[cell];
      lastRecordAt[cell] = to;
      for (const stop = recordIndex[at + 1]; from < stop; ) target[to++] = source[from++];
      tally[cell] = to;
    }
    for (let block = 0; block < count; block++) {
      target[lastRecordAt[cells[block]]] |= LAST_RECORD;
      tally[cells[block]] = 0;
    }
  }

  /** The first block whose key is at least `key`, searching from block `from`. */
  search(key: number, from: number): number {
    const { keys } = this;
    let low = from;
    for (let size = this.count - from; size > 0; size >>>= 1) {
      const half = size >>> 1;
      // Keys are never negative, so the shift gives all ones exactly when the middle key is too small.
      low += (size - half) & ((keys[low + half] - key) >> 31);
    }
    return low;
  }

  /** A radix sort on each key's distance from the least, since the keys of one world share their high bits. */
  private sortCells(keyOfCell: Int32Array): void {
    const { count, buckets } = this;
    let least = 1 << KEY_BITS;
    let most = 0;
    for (let i = 0; i < count; i++) {
      least = Math.min(least, keyOfCell[this.cells[i]]);
      most = Math.max(most, keyOfCell[this.cells[i]]);
    }
    for (let shift = 0; count > 1 && shift < KEY_BITS && (most - least) >>> shift > 0; shift += RADIX_BITS) {
      const { cells, spare } = this;
      buckets.fill(0);
      for (let i = 0; i < count; i++) buckets[((keyOfCell[cells[i]] - least) >>> shift) & RADIX_MASK]++;
      for (let digit = 0, total = 0; digit <= RADIX_MASK; digit++) {
        total += buckets[digit];
        buckets[digit] = total - buckets[digit];
      }
      for (let i = 0; i < count; i++)
        spare[buckets[((keyOfCell[cells[i]] - least) >>> shift) & RADIX_MASK]++] = cells[i];
      this.cells = spare;
      this.spare = cells;
    }
  }
}
