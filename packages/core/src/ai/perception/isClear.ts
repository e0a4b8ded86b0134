import { distanceBetween, lerpPoint, type Vec3 } from "../../math/vec3.js";
import { isInSight } from "../../movement/isInSight.js";
import { raycastObjects } from "../../movement/raycast.js";
import type { Surroundings } from "../../movement/slideWalker.js";

const MAX_GROUND_SAMPLES = 32;

/** Whether neither a solid object nor the ground is between two points. The ground is tried each metre, up to 32 times. */
export function isClear({ world, solids }: Surroundings, from: Vec3, to: Vec3): boolean {
  const pieces = Math.min(Math.ceil(distanceBetween(from, to)), MAX_GROUND_SAMPLES);
  for (let piece = 1; piece < pieces; piece++) {
    const [x, y, z] = lerpPoint(from, to, piece / pieces);
    if (world.groundHeightAt(x, z, y) > y) return false;
  }
  return isInSight(from, to, (ray) => raycastObjects(solids, ray));
}
