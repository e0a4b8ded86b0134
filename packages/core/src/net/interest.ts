import { cellIndex, cellKey, cellStart, columnOf, rowOf } from "../state/spatialGrid.js";

const SMALLEST_CELL = 16;
/** A view is at most this many cells across. */
export const VIEW_SPAN = 11;

/** The cells that a viewer sees: one run of neighbouring cells in each of `rows` rows. */
export class View {
  top = 0;
  rows = 0;
  /** For each row, the key of its first cell and of its last. */
  readonly runs = new Int32Array(2 * VIEW_SPAN);

  has(key: number): boolean {
    const index = rowOf(key) - this.top;
    return index >= 0 && index < this.rows && key >= this.runs[2 * index] && key <= this.runs[2 * index + 1];
  }
}

/** Who sees what. A viewer sees each cell that a circle of `radius` around it touches. Without a radius, all is one cell. */
export class Interest {
  private readonly size: number;
  private readonly cellsPerMetre: number;

  constructor(private readonly radius = Infinity) {
    // Cells double in size until the circle fits in VIEW_SPAN of them, with a margin for rounding.
    let size = this.isLimited ? SMALLEST_CELL : Infinity;
    while (2 * radius > (VIEW_SPAN - 1.1) * size) size *= 2;
    this.size = size;
    this.cellsPerMetre = 1 / size;
  }

  get isLimited(): boolean {
    return this.radius < Infinity;
  }

  keyAt(x: number, z: number): number {
    return cellKey(cellIndex(x, this.cellsPerMetre), cellIndex(z, this.cellsPerMetre));
  }

  /** A rectangle that covers a cell, as minimum X and Z, then maximum. */
  boundsOf(key: number): [number, number, number, number] {
    if (!this.isLimited) return [-Infinity, -Infinity, Infinity, Infinity];
    const { size } = this;
    const column = columnOf(key);
    const row = rowOf(key);
    return [cellStart(column, size), cellStart(row, size), cellStart(column + 1, size), cellStart(row + 1, size)];
  }

  /** Fills `view` with what is seen from a point. */
  look(x: number, z: number, view: View): View {
    const { size, cellsPerMetre } = this;
    const radius = this.isLimited ? this.radius : 0;
    view.top = cellIndex(z - radius, cellsPerMetre);
    view.rows = cellIndex(z + radius, cellsPerMetre) - view.top + 1;
    for (let index = 0; index < view.rows; index++) {
      const row = view.top + index;
      const gap = radius === 0 ? 0 : Math.max(0, cellStart(row, size) - z, z - cellStart(row + 1, size));
      const reach = Math.sqrt(Math.max(0, radius * radius - gap * gap));
      view.runs[2 * index] = cellKey(cellIndex(x - reach, cellsPerMetre), row);
      view.runs[2 * index + 1] = cellKey(cellIndex(x + reach, cellsPerMetre), row);
    }
    return view;
  }
}
