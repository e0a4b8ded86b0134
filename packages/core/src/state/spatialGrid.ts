// A hash grid over the ground plane, updated on each write. Items are slots. Each bucket is a doubly linked list
// through `nodes`, which holds four integers per slot: its X and Z in eighths of a metre, the next slot and the one
// before. So a search rules out most of a cell without touching the poses. An empty cell costs nothing, which lets the
// world be any size, and cells that share a bucket are told apart by their items' coordinates.

import { grown } from "../base/grown.js";

const UNITS_PER_METRE = 8;
/** A cell is 32 units, or 4 m, across. */
const CELL_BITS = 5;
/** Well beyond any position, and small enough that differences of two fit in 32 bits. */
const MAX_UNITS = 1 << 28;

const Z = 1;
const NEXT = 2;
const PREVIOUS = 3;
const NONE = -1;
/** The X of a slot that is not in the grid, which no search reaches. */
const ABSENT = 2 * MAX_UNITS;

/** Finds the slots near a place without looking at the others. */
export class SpatialGrid {
  /** What the last `search` found. */
  found = new Int32Array(64);
  private nodes = new Int32Array(0);
  private buckets = new Int32Array(0);
  /** During a search, pairs of a list's next slot and the index of the cell that it is walked for. */
  private walks = new Int32Array(64);
  private rowStride = 1;
  private slotCount = 0;
  private size = 0;

  insert(slot: number, x: number, z: number): void {
    this.nodes = grown(this.nodes, 4 * slot + 4);
    for (; this.slotCount <= slot; this.slotCount++) this.nodes[4 * this.slotCount] = ABSENT;
    if (++this.size > this.buckets.length) this.rehash();
    this.link(slot, unitsOf(x), unitsOf(z));
  }

  move(slot: number, x: number, z: number): void {
    const { nodes } = this;
    const unitsX = unitsOf(x);
    const unitsZ = unitsOf(z);
    if (((unitsX ^ nodes[4 * slot]) | (unitsZ ^ nodes[4 * slot + Z])) >> CELL_BITS === 0) {
      nodes[4 * slot] = unitsX;
      nodes[4 * slot + Z] = unitsZ;
    } else {
      this.unlink(slot);
      this.link(slot, unitsX, unitsZ);
    }
  }

  remove(slot: number): void {
    this.unlink(slot);
    this.size--;
  }

  /** Fills `found` with the slots in a rectangle or within 1/8 m of it, in no set order, and gives their number. */
  search(minX: number, minZ: number, maxX: number, maxZ: number): number {
    if (!(minX <= maxX && minZ <= maxZ)) return 0;
    const left = boundOf(minX);
    const right = boundOf(maxX);
    const top = boundOf(minZ);
    const bottom = boundOf(maxZ);
    if (this.found.length <= this.size) this.found = grown(this.found, this.size + 1);
    const columns = (right >> CELL_BITS) - (left >> CELL_BITS) + 1;
    const rows = (bottom >> CELL_BITS) - (top >> CELL_BITS) + 1;
    if (columns * rows >= this.size) return this.scan(left, top, right, bottom);

    // The lists of all cells are walked side by side, so that their cache misses overlap. Counting by sign bits spares
    // branches that cannot be predicted.
    if (this.walks.length < 2 * columns * rows) this.walks = grown(this.walks, 2 * columns * rows);
    const { nodes, buckets, found, walks } = this;
    const firstColumn = left >> CELL_BITS;
    const firstRow = top >> CELL_BITS;
    let end = 0;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const head = buckets[this.bucketOf(firstColumn + column, firstRow + row)];
        walks[end] = head;
        walks[end + 1] = row * columns + column;
        end += (~head >>> 31) << 1;
      }
    }
    let count = 0;
    while (end > 0) {
      const last = end;
      end = 0;
      for (let at = 0; at < last; at += 2) {
        const slot = walks[at];
        const cell = walks[at + 1];
        const x = nodes[4 * slot];
        const z = nodes[4 * slot + Z];
        const next = nodes[4 * slot + NEXT];
        const stray = (Math.imul((z >> CELL_BITS) - firstRow, columns) + (x >> CELL_BITS) - firstColumn - cell) | 0;
        found[count] = slot;
        count += ~((x - left) | (right - x) | (z - top) | (bottom - z) | stray | (0 - stray)) >>> 31;
        walks[end] = next;
        walks[end + 1] = cell;
        end += (~next >>> 31) << 1;
      }
    }
    return count;
  }

  /** For a rectangle with more cells than the grid has items. */
  private scan(left: number, top: number, right: number, bottom: number): number {
    let count = 0;
    for (let slot = 0; slot < this.slotCount; slot++) {
      const x = this.nodes[4 * slot];
      const z = this.nodes[4 * slot + Z];
      if (x >= left && x <= right && z >= top && z <= bottom) this.found[count++] = slot;
    }
    return count;
  }

  private bucketOf(column: number, row: number): number {
    return (column + Math.imul(row, this.rowStride)) & (this.buckets.length - 1);
  }

  private link(slot: number, x: number, z: number): void {
    const { nodes, buckets } = this;
    const bucket = this.bucketOf(x >> CELL_BITS, z >> CELL_BITS);
    const next = buckets[bucket];
    nodes[4 * slot] = x;
    nodes[4 * slot + Z] = z;
    nodes[4 * slot + NEXT] = next;
    nodes[4 * slot + PREVIOUS] = NONE;
    if (next !== NONE) nodes[4 * next + PREVIOUS] = slot;
    buckets[bucket] = slot;
  }

  private unlink(slot: number): void {
    const { nodes } = this;
    const next = nodes[4 * slot + NEXT];
    const previous = nodes[4 * slot + PREVIOUS];
    if (previous !== NONE) nodes[4 * previous + NEXT] = next;
    else this.buckets[this.bucketOf(nodes[4 * slot] >> CELL_BITS, nodes[4 * slot + Z] >> CELL_BITS)] = next;
    if (next !== NONE) nodes[4 * next + PREVIOUS] = previous;
    nodes[4 * slot] = ABSENT;
  }

  private rehash(): void {
    const { nodes } = this;
    this.buckets = new Int32Array(Math.max(64, 2 * this.buckets.length)).fill(NONE);
    // A row's cells take neighbouring buckets, and the golden ratio keeps rows off each other.
    this.rowStride = (this.buckets.length * 0.618034) | 1;
    for (let slot = 0; slot < this.slotCount; slot++) {
      if (nodes[4 * slot] !== ABSENT) this.link(slot, nodes[4 * slot], nodes[4 * slot + Z]);
    }
  }
}

function unitsOf(metres: number): number {
  return Math.floor(metres * UNITS_PER_METRE) | 0;
}

function boundOf(metres: number): number {
  const limit = MAX_UNITS / UNITS_PER_METRE;
  return unitsOf(Math.min(Math.max(metres, -limit), limit));
}
