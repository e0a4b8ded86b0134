import { clamp } from "../../math/scalar.js";
import type { Vec3 } from "../../math/vec3.js";
import type { HeightAt } from "../environment/environmentPart.js";
import type { WorldBounds } from "../worldFeature.js";

/** Cells along each side of a chunk, at any level of detail. */
export const CHUNK_CELLS = 32;
/** Vertices along each side. */
export const CHUNK_SIDE = CHUNK_CELLS + 1;

/** The red, green and blue of the ground at a place, from 0 to 1. `slope` is its rise over its run. */
export type GroundColorAt = (x: number, z: number, height: number, slope: number) => Vec3;

/** Ground to mesh. */
export interface GroundSource {
  readonly heightAt: HeightAt;
  readonly colorAt: GroundColorAt;
  /** Vertices beyond these collapse onto them. */
  readonly bounds?: WorldBounds;
}

/** Where a chunk is. Its corner is `column` and `row` times its own width from the origin. */
export interface GroundPlace {
  readonly column: number;
  readonly row: number;
  /** Metres between its vertices. */
  readonly cellSize: number;
}

/** Triangles, with three numbers for each vertex in each list. X and Z count from a chunk's corner, so they stay exact. */
export interface GroundMesh {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly colors: Float32Array;
  readonly indices: Uint16Array | Uint32Array;
}

/**
 * A square of ground. Its first vertices are a grid, row by row, whose cells are cut from their least corner to their
 * greatest. The rest are a skirt, which hangs from its edges and fills the gap to a neighbour of another level.
 */
export interface GroundChunk extends GroundMesh, GroundPlace {
  /** About the most metres by which it misses the ground between its vertices. */
  readonly error: number;
  readonly skirtDepth: number;
}

/** A ring of samples beyond the chunk gives its edge the normals that a neighbour gives it. */
const SAMPLED = CHUNK_SIDE + 2;
const GRID = CHUNK_SIDE * CHUNK_SIDE;
/** The first vertex of each edge, and the step to the next, going round so that the skirt faces out. */
const EDGES = [
  [0, 1],
  [CHUNK_CELLS, CHUNK_SIDE],
  [GRID - 1, -1],
  [GRID - CHUNK_SIDE, -CHUNK_SIDE],
] as const;

/**
 * Meshes one chunk of ground.
 * @capability Mesh a world's ground for a renderer of my own
 */
export function meshGround({ heightAt, colorAt, bounds }: GroundSource, place: GroundPlace): GroundChunk {
  const { column, row, cellSize } = place;
  const [edgeX, edgeZ] = [(bounds?.w ?? Infinity) / 2, (bounds?.d ?? Infinity) / 2];
  const line = (first: number, edge: number): number[] =>
    Array.from({ length: SAMPLED }, (_, at) => clamp((first * CHUNK_CELLS + at - 1) * cellSize, -edge, edge));
  const [xs, zs] = [line(column, edgeX), line(row, edgeZ)];
  const [left, back] = [column * CHUNK_CELLS * cellSize, row * CHUNK_CELLS * cellSize];
  const ys = new Float64Array(SAMPLED * SAMPLED);
  for (let at = 0; at < ys.length; at++) ys[at] = heightAt(xs[at % SAMPLED], zs[Math.floor(at / SAMPLED)]);

  const [positions, normals, colors] = [0, 1, 2].map(() => new Float32Array(3 * (GRID + 4 * CHUNK_SIDE)));
  let bend = 0;
  for (let j = 1, to = 0; j <= CHUNK_SIDE; j++) {
    for (let i = 1; i <= CHUNK_SIDE; i++, to += 3) {
      const at = j * SAMPLED + i;
      const riseX = (ys[at + 1] - ys[at - 1]) / (xs[i + 1] - xs[i - 1] || 1);
      const riseZ = (ys[at + SAMPLED] - ys[at - SAMPLED]) / (zs[j + 1] - zs[j - 1] || 1);
      const steepness = riseX * riseX + riseZ * riseZ;
      const up = 1 / Math.sqrt(steepness + 1);
      put(positions, to, xs[i] - left, ys[at], zs[j] - back);
      put(normals, to, -riseX * up, up, -riseZ * up);
      colors.set(colorAt(xs[i], zs[j], ys[at], Math.sqrt(steepness)), to);
      // Samples that the bounds have moved are uneven, and would make a slope seem to bend.
      if (xs[i + 1] - xs[i - 1] < 1.999 * cellSize || zs[j + 1] - zs[j - 1] < 1.999 * cellSize) continue;
      bend = Math.max(bend, bendAt(ys, at, 1), bendAt(ys, at, SAMPLED), bendAt(ys, at, SAMPLED + 1));
    }
  }

  // A smooth curve is missed by an eighth of its second difference, and a crease by up to half.
  const error = bend / 4;
  const skirtDepth = 1 + 4 * (cellSize + error);
  const indices = new Uint16Array(6 * CHUNK_CELLS * (CHUNK_CELLS + 4));
  let count = 0;
  const quad = (a: number, b: number, c: number, d: number): void => {
    put(indices, count, a, b, c);
    put(indices, count + 3, a, c, d);
    count += 6;
  };
  for (let at = 0; at < GRID - CHUNK_SIDE; at++) {
    if (at % CHUNK_SIDE < CHUNK_CELLS) quad(at, at + CHUNK_SIDE, at + CHUNK_SIDE + 1, at + 1);
  }
  const hasNeighbour = [zs[1] > -edgeZ, xs[CHUNK_SIDE] < edgeX, zs[CHUNK_SIDE] < edgeZ, xs[1] > -edgeX];
  for (const [side, [first, step]] of EDGES.entries()) {
    for (let along = 0; along < CHUNK_SIDE; along++) {
      const [top, foot] = [first + along * step, GRID + side * CHUNK_SIDE + along];
      for (const list of [positions, normals, colors]) list.copyWithin(3 * foot, 3 * top, 3 * top + 3);
      positions[3 * foot + 1] -= skirtDepth;
      if (along > 0 && hasNeighbour[side]) quad(top - step, top, foot, foot - 1);
    }
  }
  return { column, row, cellSize, positions, normals, colors, indices: indices.subarray(0, count), error, skirtDepth };
}

function bendAt(ys: Float64Array, at: number, step: number): number {
  return Math.abs(ys[at - step] + ys[at + step] - 2 * ys[at]);
}

function put(list: Float32Array | Uint16Array, at: number, a: number, b: number, c: number): void {
  list[at] = a;
  list[at + 1] = b;
  list[at + 2] = c;
}
