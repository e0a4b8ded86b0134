import { checkNumber, checkOptions } from "../../base/checkOptions.js";
import { add, type Vec3 } from "../../math/vec3.js";
import { type Ray, traceRay } from "../../state/traceRay.js";
import type { VoxelGrid } from "./voxelGrid.js";

/** Where a ray first meets a block. */
export interface VoxelHit {
  readonly block: string;
  /** The block's place, in whole numbers. */
  readonly at: Vec3;
  /** The way that the face which was hit looks. From inside a block it is all zeros, as is the distance. */
  readonly normal: Vec3;
  /** The place before that face, where a new block would go. */
  readonly adjacent: Vec3;
  readonly point: Vec3;
  readonly distance: number;
}

const MAX_DISTANCE = 1024;

/** Visits each block that a ray passes through, in order, until one is solid. */
export function pickBlock(grid: VoxelGrid, ray: Ray): VoxelHit | null {
  checkOptions("A voxel ray", ray, ["origin", "direction", "maxDistance"]);
  checkNumber("A voxel ray's maxDistance", ray.maxDistance, 0, MAX_DISTANCE);
  const { unit, pointAt } = traceRay(ray);
  const { origin } = ray;
  const at: [number, number, number] = [Math.floor(origin[0]), Math.floor(origin[1]), Math.floor(origin[2])];
  let normal: [number, number, number] = [0, 0, 0];
  for (let distance = 0; distance <= ray.maxDistance; ) {
    const block = grid.rules.names[grid.codeAt(...at)];
    if (block !== null) return { block, at, normal, adjacent: add(at, normal), point: pointAt(distance), distance };
    const exits = unit.map((along, axis) =>
      along === 0 ? Infinity : Math.abs((at[axis] + (along > 0 ? 1 : 0) - origin[axis]) / along),
    );
    distance = Math.min(...exits);
    const axis = exits.indexOf(distance);
    at[axis] += Math.sign(unit[axis]);
    normal = [0, 0, 0];
    normal[axis] = -Math.sign(unit[axis]);
  }
  return null;
}
