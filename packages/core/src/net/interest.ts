// A view is the cell that its viewer stands in, and a shape: which cells around that one are seen. The shape depends
// only on which of the cell's 8 × 8 spots the viewer is in, so all views share 64 shapes, and a view is two integers.

import { AXIS_CELLS, cellKey, columnOf, rowOf } from "./cellKey.js";

/** A view is at most this many cells across. */
export const VIEW_SPAN = 11;
/** The shape of a view that sees nothing. */
export const BLIND = 0;

const SMALLEST_CELL = 16;
const SPOT_BITS = 3;
const SPOTS = 1 << SPOT_BITS;
const REACH = (VIEW_SPAN - 1) / 2;
const SHAPE_WIDTH = 2 * VIEW_SPAN;
// Whatever stands further out counts as standing in these cells, so that no view runs off the grid.
const FIRST_CELL = VIEW_SPAN;
const LAST_CELL = AXIS_CELLS - 1 - VIEW_SPAN;

/** Who sees what: each cell within `radius` of the viewer's spot. Without a radius, the whole world is one cell. */
export class Interest {
  /**
   * From a shape's index on, for each of VIEW_SPAN rows around the viewer's: the offsets from the viewer's cell key to
   * the first cell seen in that row and to the one after the last. They are equal in a row that is not seen.
   */
  readonly shapes = new Int32Array((1 + SPOTS * SPOTS) * SHAPE_WIDTH);
  readonly isLimited: boolean;
  /** The side of a cell in metres, which is a power of two. */
  readonly size: number;
  private readonly spotsPerMetre: number;

  constructor(radius = Infinity) {
    this.isLimited = radius < Infinity;
    let size = this.isLimited ? SMALLEST_CELL : Infinity;
    while (radius > REACH * size) size *= 2;
    this.size = size;
    this.spotsPerMetre = SPOTS / size;
    for (let spot = 0; spot < SPOTS * SPOTS; spot++) this.trace(spot, this.isLimited ? radius / size : 0);
  }

  keyAt(x: number, z: number): number {
    return cellKey(this.spotAt(x) >> SPOT_BITS, this.spotAt(z) >> SPOT_BITS);
  }

  /** The index in `shapes` of the view from a point. */
  shapeAt(x: number, z: number): number {
    return (1 + (this.spotAt(z) & (SPOTS - 1)) * SPOTS + (this.spotAt(x) & (SPOTS - 1))) * SHAPE_WIDTH;
  }

  /** Which corner of its cell a point is nearest to: one for the side of greater X, plus two for that of greater Z. */
  cornerAt(x: number, z: number): number {
    return ((this.spotAt(x) >> (SPOT_BITS - 1)) & 1) + 2 * ((this.spotAt(z) >> (SPOT_BITS - 1)) & 1);
  }

  /** Whether the view from cell `origin` with a shape includes cell `key`. */
  sees(origin: number, shape: number, key: number): boolean {
    const row = rowOf(key) - rowOf(origin) + REACH;
    const at = shape + 2 * row;
    return row >= 0 && row < VIEW_SPAN && key - origin >= this.shapes[at] && key - origin < this.shapes[at + 1];
  }

  /** A rectangle that covers a cell and `rings` of cells around it, as minimum X and Z, then maximum. */
  boundsOf(key: number, rings = 0): [number, number, number, number] {
    if (!this.isLimited) return [-Infinity, -Infinity, Infinity, Infinity];
    const column = columnOf(key);
    const row = rowOf(key);
    return [
      this.edge(column - rings),
      this.edge(row - rings),
      this.edge(column + rings + 1),
      this.edge(row + rings + 1),
    ];
  }

  private edge(index: number): number {
    return index <= FIRST_CELL ? -Infinity : index > LAST_CELL ? Infinity : (index - AXIS_CELLS / 2) * this.size;
  }

  private spotAt(coordinate: number): number {
    const spot = (Math.floor(coordinate * this.spotsPerMetre) + (AXIS_CELLS / 2) * SPOTS) | 0;
    return Math.min(Math.max(spot, FIRST_CELL * SPOTS), (LAST_CELL + 1) * SPOTS - 1);
  }

  /** Works out one shape, with `radius` in cells. */
  private trace(spot: number, radius: number): void {
    const gap = (within: number, cell: number): number =>
      Math.max(0, cell - (within + 1) / SPOTS, within / SPOTS - cell - 1);
    for (let row = -REACH; row <= REACH; row++) {
      const z = gap(spot >> SPOT_BITS, row);
      const seen: number[] = [];
      for (let column = -REACH; column <= REACH; column++) {
        const x = gap(spot & (SPOTS - 1), column);
        if (x * x + z * z < radius * radius || (row === 0 && column === 0)) seen.push(column);
      }
      const at = (1 + spot) * SHAPE_WIDTH + 2 * (row + REACH);
      this.shapes[at] = cellKey(seen[0] ?? 0, row);
      this.shapes[at + 1] = this.shapes[at] + seen.length;
    }
  }
}
