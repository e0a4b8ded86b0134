import { clamp } from "../../math/scalar.js";
import { distanceBetween, type Vec3 } from "../../math/vec3.js";
import { NONE, type Polygons, SKIN } from "./polygons.js";

/** A point on a mesh, and its polygon. */
export interface Spot {
  readonly polygon: number;
  readonly point: Vec3;
}

/** How far a point may be from the mesh and still be moved onto it, unless a caller says otherwise. */
export const SNAP_DISTANCE = 2;
/** Feet that are this near the surface above or below them stand on it, though a step beside them may be nearer. */
export const FOOTING = 0.6;
const CELLS_PER_POLYGON = 4;
const ENTRIES_PER_POLYGON = 32;
const FREE_ENTRIES = 100_000;

/** Finds polygons by place. Each cell lists those whose bounds touch it, in order, on every storey. */
export class PolygonGrid {
  /** The lists of all cells in one array. That of cell c runs from `starts[c]` up to `starts[c + 1]`. */
  private readonly lists: Int32Array;
  private readonly starts: Int32Array;
  private readonly minX: number;
  private readonly minZ: number;
  private readonly size: number;
  private readonly columns: number;
  private readonly rows: number;

  constructor(private readonly polygons: Polygons) {
    const { x, z, first, count } = polygons;
    const [minX, maxX] = rangeOf(x);
    const [minZ, maxZ] = rangeOf(z);
    const [width, depth, wanted] = [maxX - minX, maxZ - minZ, CELLS_PER_POLYGON * count];
    this.minX = minX;
    this.minZ = minZ;
    this.size = Math.max(Math.sqrt((width * depth) / wanted), width / wanted, depth / wanted);
    // Polygons that lie over each other, or long thin ones, would each be in most of the lists.
    while (entriesAt(polygons, this.size) > Math.max(ENTRIES_PER_POLYGON * count, FREE_ENTRIES)) this.size *= 2;
    this.columns = Math.ceil(width / this.size);
    this.rows = Math.ceil(depth / this.size);
    const cells = Array.from({ length: this.columns * this.rows }, (): number[] => []);
    for (let polygon = 0; polygon < count; polygon++) {
      const [left, right] = rangeOf(x.subarray(first[polygon], first[polygon + 1]));
      const [top, bottom] = rangeOf(z.subarray(first[polygon], first[polygon + 1]));
      for (const cell of this.cellsIn(left, top, right, bottom)) cells[cell].push(polygon);
    }
    this.lists = Int32Array.from(cells.flat());
    this.starts = new Int32Array(cells.length + 1);
    for (const [cell, list] of cells.entries()) this.starts[cell + 1] = this.starts[cell] + list.length;
  }

  /** The polygons that may be over or under a place. */
  at(x: number, z: number): readonly number[] {
    return this.listOf(this.rowOf(z) * this.columns + this.columnOf(x));
  }

  /** The polygon straight above or below a point that is nearest to it, within `reach`. */
  under(x: number, y: number, z: number, reach: number): number {
    let found = NONE;
    let best = reach + SKIN;
    const cell = this.rowOf(z) * this.columns + this.columnOf(x);
    for (let at = this.starts[cell]; at < this.starts[cell + 1]; at++) {
      const polygon = this.lists[at];
      if (!this.polygons.contains(polygon, x, z)) continue;
      const gap = Math.abs(this.polygons.heightAt(polygon, x, z) - y);
      if (gap >= best) continue;
      found = polygon;
      best = gap;
    }
    return found;
  }

  /** Where a point stands, or else the nearest spot within `reach`. */
  closest(point: Vec3, reach: number): Spot | null {
    const [x, y, z] = point;
    const footing = this.under(x, y, z, Math.min(reach, FOOTING));
    if (footing !== NONE) return { polygon: footing, point: this.polygons.nearest(footing, x, z) };
    for (let radius = Math.min(reach, SNAP_DISTANCE); ; radius = Math.min(reach, 4 * radius)) {
      let found: Spot | null = null;
      let best = radius + SKIN;
      const cells = this.cellsIn(x - radius, z - radius, x + radius, z + radius);
      for (const polygon of new Set(cells.flatMap((cell) => this.listOf(cell)))) {
        const nearest = this.polygons.nearest(polygon, x, z);
        const distance = distanceBetween(nearest, point);
        if (distance < best) [found, best] = [{ polygon, point: nearest }, distance];
      }
      if (found || radius === reach) return found;
    }
  }

  private listOf(cell: number): number[] {
    return [...this.lists.subarray(this.starts[cell], this.starts[cell + 1])];
  }

  private cellsIn(minX: number, minZ: number, maxX: number, maxZ: number): number[] {
    const found: number[] = [];
    for (let row = this.rowOf(minZ - SKIN); row <= this.rowOf(maxZ + SKIN); row++) {
      for (let column = this.columnOf(minX - SKIN); column <= this.columnOf(maxX + SKIN); column++) {
        found.push(row * this.columns + column);
      }
    }
    return found;
  }

  private columnOf(x: number): number {
    return clamp(Math.floor((x - this.minX) / this.size), 0, this.columns - 1);
  }

  private rowOf(z: number): number {
    return clamp(Math.floor((z - this.minZ) / this.size), 0, this.rows - 1);
  }
}

function rangeOf(values: Float64Array): [min: number, max: number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** About how long all the lists would be, with cells of this size. */
function entriesAt({ x, z, first, count }: Polygons, size: number): number {
  let entries = 0;
  for (let polygon = 0; polygon < count; polygon++) {
    const [left, right] = rangeOf(x.subarray(first[polygon], first[polygon + 1]));
    const [top, bottom] = rangeOf(z.subarray(first[polygon], first[polygon + 1]));
    entries += (1 + (right - left) / size) * (1 + (bottom - top) / size);
  }
  return entries;
}
