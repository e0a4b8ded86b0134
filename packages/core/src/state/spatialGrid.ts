// A hash grid over the ground plane, updated on each write. Items are slots. Each bucket is a doubly linked list
// through `links`, which holds three numbers per slot: its cell's key (or ABSENT), the next slot and the one before.
// An empty cell costs nothing, so the world may be any size. Cells that share a bucket are told apart by their keys.

import { grown } from "../base/grown.js";

const CELL_SIZE = 8;
const ABSENT = -1;
const AXIS_BITS = 15;
const AXIS_CELLS = 1 << AXIS_BITS;

/** A coordinate's column or row, from 0 to 32,767. The outermost cells reach to infinity. */
export function cellIndex(coordinate: number, cellsPerMetre: number): number {
  const index = Math.floor(coordinate * cellsPerMetre) + AXIS_CELLS / 2;
  return index >= 0 && index < AXIS_CELLS ? index | 0 : index < 0 ? 0 : AXIS_CELLS - 1;
}

/** Where the cells of a column or row begin, in metres. */
export function cellStart(index: number, size: number): number {
  return index <= 0 ? -Infinity : index >= AXIS_CELLS ? Infinity : (index - AXIS_CELLS / 2) * size;
}

/** A small integer for a cell. Keys run along each row in turn. */
export function cellKey(column: number, row: number): number {
  return (row << AXIS_BITS) | column;
}

/** The column of a cell key. */
export function columnOf(key: number): number {
  return key & (AXIS_CELLS - 1);
}

/** The row of a cell key. */
export function rowOf(key: number): number {
  return key >>> AXIS_BITS;
}

/** Finds the slots near a place without looking at the others. */
export class SpatialGrid {
  /** What the last `search` found. */
  found = new Int32Array(64);
  private links = new Int32Array(0);
  private buckets = new Int32Array(0);
  private rowStride = 1;
  private slotCount = 0;
  private size = 0;

  insert(slot: number, x: number, z: number): void {
    this.links = grown(this.links, 3 * slot + 3);
    for (; this.slotCount <= slot; this.slotCount++) this.links[3 * this.slotCount] = ABSENT;
    if (++this.size > this.buckets.length) this.rehash();
    this.link(slot, keyAt(x, z));
  }

  move(slot: number, x: number, z: number): void {
    const key = keyAt(x, z);
    if (key === this.links[3 * slot]) return;
    this.unlink(slot);
    this.link(slot, key);
  }

  remove(slot: number): void {
    this.unlink(slot);
    this.size--;
  }

  /** Fills `found` with the slots in every cell that a rectangle touches, in no set order, and gives their number. */
  search(minX: number, minZ: number, maxX: number, maxZ: number): number {
    const left = cellIndex(minX, 1 / CELL_SIZE);
    const right = cellIndex(maxX, 1 / CELL_SIZE);
    const top = cellIndex(minZ, 1 / CELL_SIZE);
    const bottom = cellIndex(maxZ, 1 / CELL_SIZE);
    if (this.found.length < this.size) this.found = grown(this.found, this.size);
    if ((right - left + 1) * (bottom - top + 1) >= this.size) return this.scan(left, top, right, bottom);

    const { links, buckets, found } = this;
    let count = 0;
    for (let row = top; row <= bottom; row++) {
      for (let key = cellKey(left, row), last = cellKey(right, row); key <= last; key++) {
        for (let slot = buckets[this.bucketOf(key)]; slot !== ABSENT; slot = links[3 * slot + 1]) {
          if (links[3 * slot] === key) found[count++] = slot;
        }
      }
    }
    return count;
  }

  /** For a rectangle with more cells than the grid has items. */
  private scan(left: number, top: number, right: number, bottom: number): number {
    let count = 0;
    for (let slot = 0; slot < this.slotCount; slot++) {
      const key = this.links[3 * slot];
      if (key === ABSENT || columnOf(key) < left || columnOf(key) > right) continue;
      if (rowOf(key) >= top && rowOf(key) <= bottom) this.found[count++] = slot;
    }
    return count;
  }

  private bucketOf(key: number): number {
    return (columnOf(key) + Math.imul(rowOf(key), this.rowStride)) & (this.buckets.length - 1);
  }

  private link(slot: number, key: number): void {
    const { links, buckets } = this;
    const bucket = this.bucketOf(key);
    const next = buckets[bucket];
    links[3 * slot] = key;
    links[3 * slot + 1] = next;
    links[3 * slot + 2] = ABSENT;
    if (next !== ABSENT) links[3 * next + 2] = slot;
    buckets[bucket] = slot;
  }

  private unlink(slot: number): void {
    const { links } = this;
    const next = links[3 * slot + 1];
    const previous = links[3 * slot + 2];
    if (previous === ABSENT) this.buckets[this.bucketOf(links[3 * slot])] = next;
    else links[3 * previous + 1] = next;
    if (next !== ABSENT) links[3 * next + 2] = previous;
    links[3 * slot] = ABSENT;
  }

  private rehash(): void {
    this.buckets = new Int32Array(Math.max(64, 2 * this.buckets.length)).fill(ABSENT);
    // A row's cells take neighbouring buckets, and the golden ratio keeps rows off each other.
    this.rowStride = (this.buckets.length * 0.618034) | 1;
    for (let slot = 0; slot < this.slotCount; slot++) {
      if (this.links[3 * slot] !== ABSENT) this.link(slot, this.links[3 * slot]);
    }
  }
}

function keyAt(x: number, z: number): number {
  return cellKey(cellIndex(x, 1 / CELL_SIZE), cellIndex(z, 1 / CELL_SIZE));
}
