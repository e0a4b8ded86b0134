const CELL = 8;
const NONE = -1;

/** The baseline: positions in a typed array, and a dense grid of linked lists over a known square. */
export class BareGrid {
  /** What the last `inRadius` found. */
  readonly found: Int32Array;
  private readonly position: Float64Array;
  private readonly width: number;
  private readonly heads: Int32Array;
  private readonly cells: Int32Array;
  private readonly next: Int32Array;
  private readonly previous: Int32Array;

  constructor(count: number, side: number) {
    this.width = Math.ceil(side / CELL) + 1;
    this.found = new Int32Array(count);
    this.position = new Float64Array(3 * count);
    this.heads = new Int32Array(this.width ** 2).fill(NONE);
    this.cells = new Int32Array(count).fill(NONE);
    this.next = new Int32Array(count);
    this.previous = new Int32Array(count);
  }

  move(i: number, x: number, y: number, z: number): void {
    const { position, heads, cells, next, previous } = this;
    position[3 * i] = x;
    position[3 * i + 1] = y;
    position[3 * i + 2] = z;
    const cell = ((z / CELL) | 0) * this.width + ((x / CELL) | 0);
    if (cell === cells[i]) return;
    if (cells[i] !== NONE) {
      if (previous[i] === NONE) heads[cells[i]] = next[i];
      else next[previous[i]] = next[i];
      if (next[i] !== NONE) previous[next[i]] = previous[i];
    }
    cells[i] = cell;
    previous[i] = NONE;
    next[i] = heads[cell];
    if (next[i] !== NONE) previous[next[i]] = i;
    heads[cell] = i;
  }

  /** Gives the number of others within `radius` of an item. */
  inRadius(i: number, radius: number): number {
    const { position, heads, next, found, width } = this;
    const x = position[3 * i];
    const y = position[3 * i + 1];
    const z = position[3 * i + 2];
    const left = Math.max(0, ((x - radius) / CELL) | 0);
    const right = Math.min(width - 1, ((x + radius) / CELL) | 0);
    const bottom = Math.min(width - 1, ((z + radius) / CELL) | 0);
    let count = 0;
    for (let row = Math.max(0, ((z - radius) / CELL) | 0); row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        for (let other = heads[row * width + column]; other !== NONE; other = next[other]) {
          const dx = position[3 * other] - x;
          const dy = position[3 * other + 1] - y;
          const dz = position[3 * other + 2] - z;
          if (dx * dx + dy * dy + dz * dz <= radius * radius && other !== i) found[count++] = other;
        }
      }
    }
    return count;
  }
}
