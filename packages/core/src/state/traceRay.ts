import { checkNumber } from "../base/checkOptions.js";
import { distanceBetween, type Vec3 } from "../math/vec3.js";
import { checkPosition } from "./checkPosition.js";

/** A straight line of some length. */
export interface Ray {
  readonly origin: Vec3;
  /** Of any length but zero. */
  readonly direction: Vec3;
  /** In metres. */
  readonly maxDistance: number;
}

/** Checks a ray. Gives its direction at unit length, its points by distance, and the ground that it passes over. */
export function traceRay(ray: Ray): {
  unit: Vec3;
  pointAt(distance: number): Vec3;
  bounds: [minX: number, minZ: number, maxX: number, maxZ: number];
} {
  const origin = checkPosition("a ray's origin", ray.origin);
  const length = checkNumber("The length of a ray's direction", distanceBetween(ray.direction, [0, 0, 0]), 1e-12);
  const unit: Vec3 = [ray.direction[0] / length, ray.direction[1] / length, ray.direction[2] / length];
  const pointAt = (t: number): Vec3 => [origin[0] + unit[0] * t, origin[1] + unit[1] * t, origin[2] + unit[2] * t];
  const [x, , z] = pointAt(checkNumber("A ray's maxDistance", ray.maxDistance, 0));
  const [fromX, , fromZ] = origin;
  return { unit, pointAt, bounds: [Math.min(fromX, x), Math.min(fromZ, z), Math.max(fromX, x), Math.max(fromZ, z)] };
}
