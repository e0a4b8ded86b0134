import { clamp, cos, sin, type Vec3 } from "@jgengine/core";
import { cross, lengthOf, subtract } from "@jgengine/core/internal";
import type { SolidBox } from "@jgengine/core/nav/navMesh";
import {
  addHeightfieldSpan,
  type BuildContextState,
  createHeightfield,
  type Heightfield,
  NULL_AREA,
  rasterizeTriangles,
  WALKABLE_AREA,
} from "navcat";
import type { BakeTerrain, Settings } from "./bakeOptions.js";
import { NavBakeError } from "./navBakeError.js";
import type { Soup } from "./triangleSoup.js";

/** All that is baked. */
export interface Level {
  readonly terrain: BakeTerrain | undefined;
  readonly objects: readonly SolidBox[];
  readonly soup: Soup;
}

const MAX_COLUMNS = 2_500_000;
const MAX_LAYERS = 8000;
/** Voxels lie this share of their height above round numbers, so that a floor at a round height keeps it exactly. */
export const LIFT = 1e-3;
const SKIN = 1e-6;

/** A length in whole cells. Rounding error adds or loses none. */
export const cellsOver = (metres: number, cell: number): number => Math.ceil(metres / cell - SKIN);
/** As `cellsOver`, rounded down. */
export const cellsWithin = (metres: number, cell: number): number => Math.floor(metres / cell + SKIN);

/** Turns a level into columns of solid spans, each marked by whether its top is level enough to walk on. */
export function voxelize(build: BuildContextState, level: Level, settings: Settings): Heightfield {
  const { terrain, objects, soup } = level;
  const { cellSize, cellHeight } = settings;
  const [min, max] = extentOf(level);
  const [left, back] = [0, 2].map((axis) => cellsWithin(min[axis], cellSize) * cellSize);
  const [width, depth] = [cellsOver(max[0] - left, cellSize), cellsOver(max[2] - back, cellSize)];
  if (width * depth > MAX_COLUMNS || Math.max(width, depth) > 0xffff) {
    const size = `${width} by ${depth} cells of ${cellSize} m`;
    throw new NavBakeError("too-large", `The level is ${size}, and ${MAX_COLUMNS} can be baked. Raise cellSize.`);
  }
  const ground = terrain ? sampleGround(terrain, left, back, width, depth, cellSize) : new Float64Array(0);
  const bottom = (Math.floor(ground.reduce((a, b) => Math.min(a, b), min[1]) / cellHeight) - 2 + LIFT) * cellHeight;
  const top = ground.reduce((a, b) => Math.max(a, b), max[1]) + cellHeight;
  if ((top - bottom) / cellHeight > MAX_LAYERS) {
    const size = `${Math.round(top - bottom)} m tall, which is over ${MAX_LAYERS} cells of ${cellHeight} m`;
    throw new NavBakeError("too-large", `The level is ${size}. Raise cellHeight.`);
  }
  const [right, front] = [left + width * cellSize, back + depth * cellSize];
  const field = createHeightfield(width, depth, [left, bottom, back, right, top, front], cellSize, cellHeight);
  const indices = Uint32Array.from({ length: soup.length / 3 }, (_, at) => at);
  const areas = Uint8Array.from({ length: soup.length / 9 }, (_, at) => areaOf(soup, 9 * at, settings.maxSlope));
  rasterizeTriangles(build, field, soup, indices, areas, cellsWithin(settings.stepHeight, cellHeight));
  if (terrain) addGround(field, ground, settings.maxSlope);
  for (const box of objects) addBox(field, box);
  return field;
}

function extentOf({ terrain, objects, soup }: Level): [min: number[], max: number[]] {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  const include = (value: number, at: number): void => {
    min[at % 3] = Math.min(min[at % 3], value);
    max[at % 3] = Math.max(max[at % 3], value);
  };
  soup.forEach(include);
  for (const box of objects) {
    const [x, y, z] = box.position;
    const [reachX, reachZ] = reachOf(box);
    [x - reachX, y, z - reachZ, x + reachX, y + box.size[1], z + reachZ].forEach(include);
  }
  if (terrain?.bounds) {
    [max[0], max[2]] = [terrain.bounds.w / 2, terrain.bounds.d / 2];
    [min[0], min[2]] = [-max[0], -max[2]];
  }
  return [min, max];
}

function reachOf({ size, rotationY = 0 }: SolidBox): [x: number, z: number] {
  const [sine, cosine] = [Math.abs(sin(rotationY)), Math.abs(cos(rotationY))];
  return [(size[0] * cosine + size[2] * sine) / 2, (size[0] * sine + size[2] * cosine) / 2];
}

/** The height at each corner of each cell, row by row. Nothing is asked outside the bounds. */
function sampleGround(
  terrain: BakeTerrain,
  left: number,
  back: number,
  width: number,
  depth: number,
  cellSize: number,
): Float64Array {
  const { w = 0, d = 0 } = terrain.bounds ?? {};
  return Float64Array.from({ length: (width + 1) * (depth + 1) }, (_, at) => {
    const x = clamp(left + (at % (width + 1)) * cellSize, -w / 2, w / 2);
    const z = clamp(back + Math.floor(at / (width + 1)) * cellSize, -d / 2, d / 2);
    const height = terrain.groundHeightAt(x, z);
    if (Number.isFinite(height)) return height;
    throw new NavBakeError("bad-option", `terrain.groundHeightAt(${x}, ${z}) is ${height}.`);
  });
}

function addGround(field: Heightfield, ground: Float64Array, maxSlope: number): void {
  const steepest = (2 * field.cellSize * sin(maxSlope)) / cos(maxSlope) + SKIN;
  const row = field.width + 1;
  for (let z = 0; z < field.height; z++) {
    for (let x = 0; x < field.width; x++) {
      const at = z * row + x;
      const [a, b, c, d] = [ground[at], ground[at + 1], ground[at + row], ground[at + row + 1]];
      const [riseX, riseZ] = [b + d - a - c, c + d - a - b];
      const isWalkable = riseX * riseX + riseZ * riseZ <= steepest * steepest;
      const top = isWalkable ? (a + b + c + d) / 4 : Math.max(a, b, c, d);
      addSpan(field, x, z, field.bounds[1], top, isWalkable ? WALKABLE_AREA : NULL_AREA);
    }
  }
}

/** Fills every column that a box overlaps. As triangles it would be hollow, and have a floor inside. */
function addBox(field: Heightfield, box: SolidBox): void {
  const { bounds, cellSize } = field;
  const { position, size, rotationY = 0 } = box;
  const [sine, cosine] = [sin(rotationY), cos(rotationY)];
  const [reachX, reachZ] = reachOf(box);
  const [fromX, fromZ] = [position[0] - bounds[0], position[2] - bounds[2]];
  const slack = ((Math.abs(sine) + Math.abs(cosine)) * cellSize) / 2;
  const endX = Math.min(field.width, cellsOver(fromX + reachX, cellSize));
  const endZ = Math.min(field.height, cellsOver(fromZ + reachZ, cellSize));
  for (let z = Math.max(0, cellsWithin(fromZ - reachZ, cellSize)); z < endZ; z++) {
    for (let x = Math.max(0, cellsWithin(fromX - reachX, cellSize)); x < endX; x++) {
      const [dx, dz] = [(x + 0.5) * cellSize - fromX, (z + 0.5) * cellSize - fromZ];
      if (Math.abs(dx * cosine - dz * sine) > size[0] / 2 + slack) continue;
      if (Math.abs(dx * sine + dz * cosine) > size[2] / 2 + slack) continue;
      addSpan(field, x, z, position[1], position[1] + size[1], WALKABLE_AREA);
    }
  }
}

function addSpan(field: Heightfield, x: number, z: number, bottom: number, top: number, area: number): void {
  const last = Math.ceil((top - field.bounds[1]) / field.cellHeight);
  const first = Math.min(last - 1, Math.floor((bottom - field.bounds[1]) / field.cellHeight + 2 * LIFT));
  addHeightfieldSpan(field, x, z, first, last, area, 1);
}

/** The library's own test heeds winding, and uses `Math.cos`, which differs between engines. */
function areaOf(soup: Soup, at: number, maxSlope: number): number {
  const [a, b, c] = [0, 3, 6].map((corner): Vec3 => [soup[at + corner], soup[at + corner + 1], soup[at + corner + 2]]);
  const normal = cross(subtract(b, a), subtract(c, a));
  const isWalkable = normal[1] !== 0 && Math.abs(normal[1]) >= (cos(maxSlope) - SKIN) * lengthOf(normal);
  return isWalkable ? WALKABLE_AREA : NULL_AREA;
}
