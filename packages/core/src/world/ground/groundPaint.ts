import { clamp } from "../../math/scalar.js";
import type { Vec3 } from "../../math/vec3.js";
import { type PlanPoint, signedArea } from "../plan/planGeometry.js";
import { PlanGrid } from "../plan/planGrid.js";
import { CHUNK_CELLS, CHUNK_SIDE, type GroundChunk, type GroundMesh } from "./meshGround.js";

/** A convex outline on the ground plan, to be painted on the ground. */
export interface GroundPatch {
  readonly outline: readonly PlanPoint[];
  /** Red, green and blue, from 0 to 1. */
  readonly color: Vec3;
  /** A higher one covers a lower. */
  readonly layer: number;
}

type Outline = readonly PlanPoint[];

/**
 * Patches that lie flush on the ground, such as roads. Each is cut along a chunk's own triangles, so at no level of detail
 * does it float or sink. Draw its mesh after the chunk's, with a polygon offset and without writing depth.
 */
export class GroundPaint {
  private readonly grid = new PlanGrid<GroundPatch & { readonly order: number }>();
  private count = 0;

  add(patches: readonly GroundPatch[]): void {
    for (const patch of patches) {
      const outline = signedArea(patch.outline) > 0 ? patch.outline : [...patch.outline].reverse();
      this.grid.add({ ...patch, outline, order: this.count++ }, outline);
    }
  }

  /** What lies on a chunk, lowest layer first, or undefined if nothing does. */
  meshOn(chunk: GroundChunk): GroundMesh | undefined {
    const { cellSize, skirtDepth } = chunk;
    const width = cellSize * CHUNK_CELLS;
    const [left, back] = [chunk.column * width, chunk.row * width];
    const patches = this.grid.near([
      [left, back],
      [left + width, back + width],
    ]);
    const xs = Array.from({ length: CHUNK_SIDE }, (_, i) => chunk.positions[3 * i]);
    const zs = Array.from({ length: CHUNK_SIDE }, (_, j) => chunk.positions[3 * CHUNK_SIDE * j + 2]);
    const [positions, normals, colors, indices]: number[][] = [[], [], [], []];

    /** `piece` counts in shares of its cell, and lies within one of the cell's two triangles. */
    function lay(piece: Outline, i: number, j: number, color: Vec3): void {
      const first = positions.length / 3;
      const corner = 3 * (j * CHUNK_SIDE + i);
      const vertex = ([u, v]: PlanPoint, drop: number): void => {
        const [middle, most, least] = u > v ? [corner + 3, u, v] : [corner + 3 * CHUNK_SIDE, v, u];
        const last = corner + 3 * CHUNK_SIDE + 3;
        const blend = (list: Float32Array, axis: number): number =>
          (1 - most) * list[corner + axis] + (most - least) * list[middle + axis] + least * list[last + axis];
        positions.push(blend(chunk.positions, 0), blend(chunk.positions, 1) - drop, blend(chunk.positions, 2));
        normals.push(blend(chunk.normals, 0), blend(chunk.normals, 1), blend(chunk.normals, 2));
        colors.push(color[0], color[1], color[2]);
      };
      for (const point of piece) vertex(point, 0);
      for (let at = 2; at < piece.length; at++) indices.push(first, first + at - 1, first + at);
      // The skirt is painted too, or it would show as a line across a road where two levels meet.
      for (let at = 0; at < piece.length; at++) {
        const next = (at + 1) % piece.length;
        if (!isOnRim(i, piece[at][0], piece[next][0]) && !isOnRim(j, piece[at][1], piece[next][1])) continue;
        const foot = positions.length / 3;
        vertex(piece[at], skirtDepth);
        vertex(piece[next], skirtDepth);
        indices.push(first + at, foot, foot + 1, first + at, foot + 1, first + next);
      }
    }

    for (const { outline, color } of patches.sort((a, b) => a.layer - b.layer || a.order - b.order)) {
      const local = outline.map(([x, z]): PlanPoint => [x - left, z - back]);
      slice(local, 1, zs, cellSize, (strip, j) =>
        slice(strip, 0, xs, cellSize, (cell, i) => {
          const shares = cell.map(
            ([x, z]): PlanPoint => [(x - xs[i]) / (xs[i + 1] - xs[i]), (z - zs[j]) / (zs[j + 1] - zs[j])],
          );
          for (const side of [1, -1]) {
            const piece = keep(shares, side, -side, 0);
            if (piece.length > 2) lay(piece, i, j, color);
          }
        }),
      );
    }
    if (indices.length === 0) return undefined;
    return {
      positions: new Float32Array(positions),
      normals: new Float32Array(normals),
      colors: new Float32Array(colors),
      indices: new Uint32Array(indices),
    };
  }
}

/** Whether two shares of a cell are both on the edge of its chunk. */
function isOnRim(cell: number, a: number, b: number): boolean {
  return (cell === 0 && a + b < 1e-9) || (cell === CHUNK_CELLS - 1 && a + b > 2 - 1e-9);
}

/** Visits the part of an outline between each two `lines` across an axis. */
function slice(
  outline: Outline,
  axis: number,
  lines: readonly number[],
  cellSize: number,
  visit: (part: Outline, index: number) => void,
): void {
  let [least, most] = [Infinity, -Infinity];
  for (const point of outline) [least, most] = [Math.min(least, point[axis]), Math.max(most, point[axis])];
  for (let at = clamp(Math.floor(least / cellSize), 0, CHUNK_CELLS); at < CHUNK_CELLS && lines[at] < most; at++) {
    if (lines[at] === lines[at + 1]) continue;
    const part = keep(keep(outline, 1 - axis, axis, lines[at]), axis - 1, -axis, -lines[at + 1]);
    if (part.length > 2) visit(part, at);
  }
}

/** The part of a convex outline where `a * x + b * z` is at least `least`. */
function keep(outline: Outline, a: number, b: number, least: number): PlanPoint[] {
  const kept: PlanPoint[] = [];
  for (let at = 0; at < outline.length; at++) {
    const from = outline[at];
    const to = outline[(at + 1) % outline.length];
    const here = a * from[0] + b * from[1] - least;
    const there = a * to[0] + b * to[1] - least;
    if (here >= 0) kept.push(from);
    const share = here / (here - there);
    if (here * there < 0) kept.push([from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]);
  }
  return kept;
}
