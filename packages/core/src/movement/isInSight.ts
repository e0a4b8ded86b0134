import { distanceBetween, subtract, type Vec3 } from "../math/vec3.js";
import type { Ray } from "../state/traceRay.js";

/** Whether `raycast` meets nothing on the line between two points. */
export function isInSight(from: Vec3, to: Vec3, raycast: (ray: Ray) => unknown): boolean {
  const maxDistance = distanceBetween(from, to);
  return maxDistance < 1e-6 || !raycast({ origin: from, direction: subtract(to, from), maxDistance });
}
