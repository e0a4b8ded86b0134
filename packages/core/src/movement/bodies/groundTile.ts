import { checkNumber } from "../../base/checkOptions.js";
import { clamp } from "../../math/scalar.js";
import type { BodyDesc } from "../../physics/backendTypes.js";
import type { WorldFeature } from "../../world/worldFeature.js";

/** The side of a square of ground, in metres. */
export const TILE = 16;
/** Samples half a metre apart are within 2 cm of ground that curves no tighter than a radius of 4 m. */
const SIDE = 33;
const WALL_HALF_HEIGHT = 256;
const WALL_HALF_THICKNESS = 2;

/** The bodies of one square of ground. */
export interface GroundTile {
  /** Absent beyond the world's bounds. */
  readonly ground?: BodyDesc;
  /** Along the world's edge, where that runs through it. */
  readonly walls: readonly BodyDesc[];
  /** Its highest point. */
  readonly top: number;
}

/** Samples the tile whose corner is at `column * TILE` along X and `row * TILE` along Z. */
export function groundTile(world: WorldFeature, column: number, row: number): GroundTile {
  const edgeX = (world.bounds?.w ?? Infinity) / 2;
  const edgeZ = (world.bounds?.d ?? Infinity) / 2;
  const [minX, minZ] = [column * TILE, row * TILE];
  // A walker may stand right on the edge, so the ground goes on a little beyond it.
  if (minX > edgeX || minX + TILE < -edgeX || minZ > edgeZ || minZ + TILE < -edgeZ) return { walls: [], top: Infinity };

  const heights: number[] = [];
  for (let i = 0; i < SIDE * SIDE; i++) {
    const x = clamp(minX + ((i % SIDE) * TILE) / (SIDE - 1), -edgeX, edgeX);
    const z = clamp(minZ + (Math.floor(i / SIDE) * TILE) / (SIDE - 1), -edgeZ, edgeZ);
    const height = world.groundHeightAt(x, z, -Infinity);
    heights.push(Number.isFinite(height) ? height : checkNumber(`The ground's height at ${x}, ${z}`, height));
  }
  const top = Math.max(...heights);
  const side = heights.every((height) => height === top) ? 2 : SIDE;
  const [x, z] = [minX + TILE / 2, minZ + TILE / 2];
  const ground: BodyDesc = {
    kind: "static",
    position: [x, top, z],
    shape: {
      kind: "heightfield",
      rows: side,
      columns: side,
      heights: heights.slice(0, side * side).map((height) => height - top),
      width: TILE,
      depth: TILE,
    },
  };

  const walls: BodyDesc[] = [];
  const wall = (atX: number, atZ: number, halfX: number, halfZ: number): void => {
    const halfExtents = [halfX, WALL_HALF_HEIGHT, halfZ] as const;
    walls.push({ kind: "static", position: [atX, top, atZ], shape: { kind: "box", halfExtents } });
  };
  for (const sign of [-1, 1]) {
    if (Math.floor((sign * edgeX) / TILE) === column)
      wall(sign * (edgeX + WALL_HALF_THICKNESS), z, WALL_HALF_THICKNESS, TILE / 2);
    if (Math.floor((sign * edgeZ) / TILE) === row)
      wall(x, sign * (edgeZ + WALL_HALF_THICKNESS), TILE / 2, WALL_HALF_THICKNESS);
  }
  return { ground, walls, top };
}
