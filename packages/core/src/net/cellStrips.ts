// Numbers the cells that someone watches, so that a frame finds them by index and never by key. Cells come in strips of
// 32 along a row. A cell's id is its strip's number times 32 plus its place there, so one integer holds any set of the
// cells of a strip, a bit for each.

import { grown } from "../base/grown.js";

/** The bits of a cell's key or id that hold its place in its strip. */
export const STRIP_BITS = 5;
/** The id of a cell in no open strip. */
export const NO_CELL = -1;

const PLACE_MASK = (1 << STRIP_BITS) - 1;

/** The open strips of one world. */
export class CellStrips {
  /** No strip has had a number as high as this. */
  count = 0;
  /** By strip: the key of its first cell. */
  keys = new Int32Array(16);
  private holders = new Int32Array(16);
  private readonly byKey = new Map<number, number>();
  private readonly free: number[] = [];

  /** Opens the strip that a cell is in, if nobody holds it yet, and gives its number. */
  hold(key: number): number {
    const first = key & ~PLACE_MASK;
    let strip = this.byKey.get(first);
    if (strip === undefined) {
      strip = this.free.pop() ?? this.count++;
      this.keys = grown(this.keys, this.count);
      this.holders = grown(this.holders, this.count);
      this.keys[strip] = first;
      this.byKey.set(first, strip);
    }
    this.holders[strip]++;
    return strip;
  }

  release(strip: number): void {
    if (--this.holders[strip] > 0) return;
    this.byKey.delete(this.keys[strip]);
    this.free.push(strip);
  }

  idOf(key: number): number {
    const strip = this.byKey.get(key & ~PLACE_MASK);
    return strip === undefined ? NO_CELL : idIn(strip, key);
  }

  keyOf(id: number): number {
    return this.keys[id >> STRIP_BITS] + (id & PLACE_MASK);
  }
}

/** The id of a cell, given the number of its strip. */
export function idIn(strip: number, key: number): number {
  return (strip << STRIP_BITS) + (key & PLACE_MASK);
}

/** The place of the lowest bit that is set. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
