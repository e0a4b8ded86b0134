import { checkNumber } from "../../base/checkOptions.js";
import { lerp } from "../../math/scalar.js";
import { add, addScaled, distanceBetween, dot, subtract, type Vec3 } from "../../math/vec3.js";
import { checkPosition } from "../../state/checkPosition.js";

/** A part of space. Its edge counts as inside. */
export interface Region {
  /** The corners of the box around it. */
  readonly min: Vec3;
  readonly max: Vec3;
  contains(point: Vec3): boolean;
  /** A point in it, any as likely as any other. In the rules, pass `ctx.rng`. */
  sample(rng: () => number): Vec3;
}

/**
 * The upright box between two opposite corners. It may be flat.
 * @capability Pick a random place in an area, or test for being in it
 */
export function boxRegion(a: Vec3, b: Vec3): Region {
  for (const corner of [a, b]) checkPosition("a corner of a box region", corner);
  const min = byAxis((axis) => Math.min(a[axis], b[axis]));
  const max = byAxis((axis) => Math.max(a[axis], b[axis]));
  return {
    min,
    max,
    contains: (point) => point.every((value, axis) => value >= min[axis] && value <= max[axis]),
    sample: (rng) => byAxis((axis) => lerp(min[axis], max[axis], rng())),
  };
}

/** A ball. */
export function sphereRegion(center: Vec3, radius: number): Region {
  const [x, y, z] = checkPosition("the centre of a sphere region", center);
  checkNumber("The radius of a sphere region", radius, 0);
  return {
    min: [x - radius, y - radius, z - radius],
    max: [x + radius, y + radius, z + radius],
    contains: (point) => distanceBetween(point, [x, y, z]) <= radius,
    sample: (rng) => addScaled([x, y, z], inUnitBall(rng, 1), radius),
  };
}

/** An upright cylinder that stands on `base`. With no height it is a disc. */
export function cylinderRegion(base: Vec3, radius: number, height = 0): Region {
  const [x, y, z] = checkPosition("the base of a cylinder region", base);
  checkNumber("The radius of a cylinder region", radius, 0);
  checkNumber("The height of a cylinder region", height, 0);
  return {
    min: [x - radius, y, z - radius],
    max: [x + radius, y + height, z + radius],
    contains(point) {
      const [dx, dy, dz] = subtract(point, [x, y, z]);
      return dy >= 0 && dy <= height && dx * dx + dz * dz <= radius * radius;
    },
    sample: (rng) => add(addScaled([x, y, z], inUnitBall(rng, 0), radius), [0, height * rng(), 0]),
  };
}

/** Fewer than one in a million million runs of fair draws miss this often. */
const MAX_TRIES = 40;

function inUnitBall(rng: () => number, height: 0 | 1): Vec3 {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const point: Vec3 = [2 * rng() - 1, height && 2 * rng() - 1, 2 * rng() - 1];
    if (dot(point, point) <= 1) return point;
  }
  return [0, 0, 0];
}

function byAxis(valueAt: (axis: number) => number): Vec3 {
  return [valueAt(0), valueAt(1), valueAt(2)];
}
