import { lerp, smoothstep } from "../../math/scalar.js";
import type { HeightAt } from "../../world/environment/environmentPart.js";
import type { PlanPoint } from "../../world/plan/planGeometry.js";
import type { SceneTerrain, TerrainStroke } from "./editorDocument.js";

// Strokes are replayed onto a sparse grid of rises over the ground below, in square tiles. A height then costs four
// look-ups however much was sculpted there.
const TILE_BITS = 4;
const TILE = 1 << TILE_BITS;
const TILES_ACROSS = 1 << 24;

/** Ground with brush strokes on it. */
export interface SculptedGround {
  readonly heightAt: HeightAt;
  /** Adds a checked stroke, from its point at index `from`, so that one can be shown while it is drawn. */
  apply(stroke: TerrainStroke, from?: number): void;
}

/** Gives the ground that a terrain's strokes make of the ground `below`. It is the same on every machine. */
export function createSculptedGround(
  below: HeightAt,
  { cellSize = 1, strokes = [] }: Pick<SceneTerrain, "cellSize" | "strokes"> = {},
): SculptedGround {
  const tiles = new Map<number, Float64Array>();
  const tileOf = (i: number, j: number): number => (i >> TILE_BITS) * TILES_ACROSS + (j >> TILE_BITS);
  const slotOf = (i: number, j: number): number => (i & (TILE - 1)) * TILE + (j & (TILE - 1));
  const riseAt = (i: number, j: number): number => tiles.get(tileOf(i, j))?.[slotOf(i, j)] ?? 0;
  const nodeAt = (i: number, j: number): number => below(i * cellSize, j * cellSize) + riseAt(i, j);
  let level = 0;

  function heightAt(x: number, z: number): number {
    const u = x / cellSize;
    const v = z / cellSize;
    const i = Math.floor(u);
    const j = Math.floor(v);
    const near = lerp(riseAt(i, j), riseAt(i + 1, j), u - i);
    return below(x, z) + lerp(near, lerp(riseAt(i, j + 1), riseAt(i + 1, j + 1), u - i), v - j);
  }

  function pull({ brush, radius }: TerrainStroke, i: number, j: number): number {
    if (brush === "raise" || brush === "lower") return brush === "raise" ? 1 : -1;
    if (brush === "flatten") return level - nodeAt(i, j);
    // A wide brush looks further, and the nearest neighbours are there to even out single cells.
    const around = (n: number): number => nodeAt(i - n, j) + nodeAt(i + n, j) + nodeAt(i, j - n) + nodeAt(i, j + n);
    const here = nodeAt(i, j);
    return (around(1) + around(Math.ceil(radius / cellSize / 4)) + 2 * here) / 10 - here;
  }

  function dab(stroke: TerrainStroke, [x, z]: PlanPoint): void {
    const { radius, strength } = stroke;
    // All are worked out before any is written, so that smoothing leans to no side.
    const changes: number[] = [];
    for (let i = Math.ceil((x - radius) / cellSize); i * cellSize < x + radius; i++) {
      for (let j = Math.ceil((z - radius) / cellSize); j * cellSize < z + radius; j++) {
        const dx = i * cellSize - x;
        const dz = j * cellSize - z;
        const weight = smoothstep(radius, 0, Math.sqrt(dx * dx + dz * dz));
        if (weight > 0) changes.push(i, j, weight * strength * pull(stroke, i, j));
      }
    }
    for (let at = 0; at < changes.length; at += 3) {
      const key = tileOf(changes[at], changes[at + 1]);
      const tile = tiles.get(key) ?? new Float64Array(TILE * TILE);
      tile[slotOf(changes[at], changes[at + 1])] += changes[at + 2];
      tiles.set(key, tile);
    }
  }

  function apply(stroke: TerrainStroke, from = 0): void {
    if (from === 0) level = stroke.height ?? heightAt(...stroke.points[0]);
    for (const point of stroke.points.slice(from)) dab(stroke, point);
  }

  for (const stroke of strokes) apply(stroke);
  return { heightAt, apply };
}
