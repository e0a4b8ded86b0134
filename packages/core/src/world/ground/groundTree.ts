import type { PlanPoint } from "../plan/planGeometry.js";
import type { WorldBounds } from "../worldFeature.js";
import { CHUNK_CELLS, type GroundPlace } from "./meshGround.js";

/** What a `GroundTree` covers, and how it makes and frees a chunk. */
export interface GroundTreeOptions<Chunk> {
  readonly viewDistance: number;
  readonly bounds?: WorldBounds;
  /** Keeps cells this wide at every distance, but for where the ground needs finer ones. */
  readonly cellSize?: number;
  build(place: GroundPlace): Chunk;
  drop(chunk: Chunk): void;
}

interface Node<Chunk> extends GroundPlace {
  chunk?: Chunk;
  children?: Node<Chunk>[];
  /** Its ground has changed since its chunk was built. */
  isStale?: boolean;
}

/** `split` is in widths of a chunk, `angle` is the error allowed for each metre away, and `budget` is chunks a frame. */
const DETAIL = {
  low: { split: 0.5, angle: 0.006, budget: 2 },
  medium: { split: 0.75, angle: 0.004, budget: 3 },
  high: { split: 1, angle: 0.002, budget: 4 },
};
/** Within `NEAR` metres, cells are `NEAR_CELL` wide, and halve down to `LEAST_CELL` while their error is over `NEAR_ERROR`. */
const [NEAR, NEAR_CELL, LEAST_CELL, NEAR_ERROR] = [8, 0.5, 1 / 16, 0.01];
/** No cell is split below this share of its distance, or a far cliff would be split without end. */
const LEAST_ANGLE = 0.03;
/** A chunk that is split counts as this much nearer, so that pacing over a border builds nothing. */
const HOLD = 0.8;
/** The frames' worth of chunks that are built at once when there is no ground under the camera, as after a teleport. */
const HEAD_START = 32;
/** The corners of a view reach further than its middle. */
const CORNERS = 1.25;

/** Picks the chunks that cover the ground about a camera: a quadtree that is finer nearby, and where the ground bends. */
export class GroundTree<Chunk extends { readonly error: number }> {
  private readonly roots = new Map<string, Node<Chunk>>();
  private readonly rootCell: number;

  constructor(private readonly options: GroundTreeOptions<Chunk>) {
    let cell = NEAR_CELL;
    while (2 * cell * CHUNK_CELLS < options.viewDistance) cell *= 2;
    this.rootCell = options.cellSize ?? cell;
  }

  /**
   * Builds a frame's share of what is missing, nearest first, frees what is far, and gives the chunks to draw. No ground
   * counts as nearer than `leastGap` metres.
   */
  update(camera: PlanPoint, focus: PlanPoint, tier: "low" | "medium" | "high", leastGap = 0): Chunk[] {
    const { split, angle, budget } = DETAIL[tier];
    const width = this.rootCell * CHUNK_CELLS;
    this.surround(camera);
    const under = this.roots.get(`${Math.floor(camera[0] / width)},${Math.floor(camera[1] / width)}`);
    const isBare = under ? !under.chunk : ![...this.roots.values()].some(({ chunk }) => chunk);
    let left = isBare ? budget * HEAD_START : budget;
    const shown: Chunk[] = [];
    const wanted: { node: Node<Chunk>; gap: number }[] = [];

    const visit = (node: Node<Chunk>): void => {
      const { chunk, cellSize } = node;
      const gap = Math.max(leastGap, Math.min(gapTo(node, camera), gapTo(node, focus)));
      if (!chunk) return void wanted.push({ node, gap });
      const beyond = Math.max(0, gap * (node.children ? HOLD : 1) - NEAR);
      const isNear = !this.options.cellSize && cellSize > NEAR_CELL && beyond < split * cellSize * CHUNK_CELLS - NEAR;
      const isRough = chunk.error > NEAR_ERROR + beyond * angle && cellSize > LEAST_CELL + beyond * LEAST_ANGLE;
      if (isNear || isRough) node.children ??= this.quartersOf(node);
      else this.prune(node);
      if (node.children?.every((child) => child.chunk)) return void node.children.forEach(visit);
      shown.push(node.isStale ? this.rebuild(node, chunk) : chunk);
      for (const child of node.children ?? []) if (!child.chunk) wanted.push({ node: child, gap });
    };

    for (;;) {
      shown.length = wanted.length = 0;
      this.roots.forEach(visit);
      if (left === 0 || wanted.length === 0) return shown;
      for (const { node } of wanted.sort((a, b) => a.gap - b.gap).slice(0, left)) {
        node.chunk = this.options.build(node);
        left--;
      }
    }
  }

  /** Says that the heights in a rectangle have changed. Each chunk there is built again before it is next shown. */
  reshape(minX: number, minZ: number, maxX: number, maxZ: number): void {
    const mark = (node: Node<Chunk>): void => {
      const { column, row, cellSize } = node;
      // A chunk's normals take in one more cell on each side.
      const reaches = (index: number, least: number, most: number): boolean =>
        (index * CHUNK_CELLS - 1) * cellSize <= most && ((index + 1) * CHUNK_CELLS + 1) * cellSize >= least;
      if (!reaches(column, minX, maxX) || !reaches(row, minZ, maxZ)) return;
      node.isStale = node.chunk !== undefined;
      node.children?.forEach(mark);
    };
    this.roots.forEach(mark);
  }

  /** Frees every chunk. The next `update` starts afresh. */
  clear(): void {
    for (const root of this.roots.values()) this.free(root);
    this.roots.clear();
  }

  private rebuild(node: Node<Chunk>, stale: Chunk): Chunk {
    this.options.drop(stale);
    node.isStale = false;
    node.chunk = this.options.build(node);
    return node.chunk;
  }

  private surround(camera: PlanPoint): void {
    const cellSize = this.rootCell;
    const reach = CORNERS * this.options.viewDistance;
    for (const [key, root] of this.roots) {
      if (gapTo(root, camera) * HOLD <= reach) continue;
      this.free(root);
      this.roots.delete(key);
    }
    const index = (metres: number): number => Math.floor(metres / (cellSize * CHUNK_CELLS));
    for (let column = index(camera[0] - reach); column <= index(camera[0] + reach); column++) {
      for (let row = index(camera[1] - reach); row <= index(camera[1] + reach); row++) {
        const [key, root] = [`${column},${row}`, { column, row, cellSize }];
        if (!this.roots.has(key) && gapTo(root, camera) <= reach && this.isInside(root)) this.roots.set(key, root);
      }
    }
  }

  private quartersOf({ column, row, cellSize }: GroundPlace): Node<Chunk>[] {
    return [0, 1, 2, 3]
      .map((at) => ({ column: 2 * column + (at & 1), row: 2 * row + (at >> 1), cellSize: cellSize / 2 }))
      .filter((place) => this.isInside(place));
  }

  private isInside({ column, row, cellSize }: GroundPlace): boolean {
    const { w = Infinity, d = Infinity } = this.options.bounds ?? {};
    const width = cellSize * CHUNK_CELLS;
    return Math.max(column, -column - 1) * width < w / 2 && Math.max(row, -row - 1) * width < d / 2;
  }

  private prune(node: Node<Chunk>): void {
    for (const child of node.children ?? []) this.free(child);
    node.children = undefined;
  }

  private free(node: Node<Chunk>): void {
    this.prune(node);
    if (node.chunk) this.options.drop(node.chunk);
  }
}

function gapTo({ column, row, cellSize }: GroundPlace, [x, z]: PlanPoint): number {
  const width = cellSize * CHUNK_CELLS;
  const alongX = Math.max(0, column * width - x, x - (column + 1) * width);
  const alongZ = Math.max(0, row * width - z, z - (row + 1) * width);
  return Math.sqrt(alongX * alongX + alongZ * alongZ);
}
