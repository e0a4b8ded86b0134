/** Cells made in a frame when none is there yet. */
const HEAD_START = 128;

/** The cells of a grid that are near a place, made a few in each frame. */
export class NearCells<Cell> {
  private readonly cells = new Map<string, Cell>();

  constructor(
    private readonly perFrame: number,
    private readonly create: (column: number, row: number) => Cell,
  ) {}

  values(): IterableIterator<Cell> {
    return this.cells.values();
  }

  /** Frees those beyond `reach` cells of one, and makes the nearest that are missing. Tells whether none is left to make. */
  surround(column: number, row: number, reach: number): boolean {
    const { cells } = this;
    const near = new Map<string, [number, number]>();
    const span = Math.ceil(reach);
    for (let i = -span; i <= span; i++) {
      for (let j = -span; j <= span; j++) {
        const gap = Math.hypot(Math.max(0, Math.abs(i) - 1), Math.max(0, Math.abs(j) - 1));
        if (gap < reach) near.set(`${column + i},${row + j}`, [i, j]);
      }
    }
    for (const key of cells.keys()) if (!near.has(key)) cells.delete(key);
    const missing = [...near]
      .filter(([key]) => !cells.has(key))
      .sort((a, b) => Math.hypot(...a[1]) - Math.hypot(...b[1]));
    const budget = cells.size === 0 ? HEAD_START : this.perFrame;
    for (const [key, [i, j]] of missing.slice(0, budget)) cells.set(key, this.create(column + i, row + j));
    return missing.length <= budget;
  }
}
