import { type Quat, rotate } from "../../math/quat.js";
import { add, addScaled, cross, dot, normalize, scale, type Vec3, ZERO } from "../../math/vec3.js";
import type { BodyShape } from "../backendTypes.js";

/**
 * All that lies within `radius` of the hull of some points, which is its core. A sphere has one point, a capsule two, a
 * triangle three and a box eight, so one algorithm serves every pair.
 */
export interface Convex {
  readonly at: Vec3;
  /** From `at`, along the world's axes. */
  readonly points: readonly Vec3[];
  readonly radius: number;
  /** Set if the core is a box along the axes about `at`. It may be flat, a line or a point. */
  readonly half: Vec3 | null;
}

/** How two convex shapes stand to each other. */
export interface Separation {
  /** The distance between them, or minus the shortest move that parts them. */
  readonly gap: number;
  /** From the second to the first. */
  readonly normal: Vec3;
  /** On the second. */
  readonly point: Vec3;
}

/** A shape that has an inside. */
export type SolidShape = Exclude<BodyShape, { kind: "trimesh" | "heightfield" }>;

const ONE_POINT = [ZERO];

export function isSolid(shape: BodyShape): shape is SolidShape {
  return shape.kind !== "trimesh" && shape.kind !== "heightfield";
}

export function isUnturned(rotation: Quat): boolean {
  return rotation[0] === 0 && rotation[1] === 0 && rotation[2] === 0;
}

export function sphereAt(at: Vec3, radius: number): Convex {
  return { at, points: ONE_POINT, radius, half: ZERO };
}

/** The point at an index of x, y, z in a row. */
export function pointAt(numbers: readonly number[], index: number): Vec3 {
  return [numbers[index * 3], numbers[index * 3 + 1], numbers[index * 3 + 2]];
}

export function convexOf(shape: SolidShape, at: Vec3, rotation: Quat): Convex {
  if (shape.kind === "sphere") return sphereAt(at, shape.radius);
  if (shape.kind === "capsule") {
    const top = rotate(rotation, [0, shape.halfHeight, 0]);
    const half: Vec3 | null = top[0] === 0 && top[2] === 0 ? [0, shape.halfHeight, 0] : null;
    return { at, points: [top, scale(top, -1)], radius: shape.radius, half };
  }
  const points: Vec3[] = [];
  if (shape.kind === "convex") {
    for (let i = 0; i < shape.points.length / 3; i++) points.push(rotate(rotation, pointAt(shape.points, i)));
    return { at, points, radius: 0, half: null };
  }
  const [x, y, z] = shape.halfExtents;
  for (let i = 0; i < 8; i++) points.push(rotate(rotation, [i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z]));
  return { at, points, radius: 0, half: isUnturned(rotation) ? [x, y, z] : null };
}

export function movedTo({ points, radius, half }: Convex, at: Vec3): Convex {
  return { at, points, radius, half };
}

/** All that a shape covers as it travels. */
export function sweptBy({ at, points, radius }: Convex, travel: Vec3): Convex {
  return { at, points: [...points, ...points.map((point) => add(point, travel))], radius, half: null };
}

/** The point that lies furthest along a direction, or against it if `sign` is -1. */
export function furthest(points: readonly Vec3[], direction: Vec3, sign: number): Vec3 {
  let best = points[0];
  let most = -Infinity;
  for (const point of points) {
    const along = dot(point, direction) * sign;
    if (along > most) {
      most = along;
      best = point;
    }
  }
  return best;
}

/** How far a shape reaches along a direction, from the world's origin. */
export function reachAlong(shape: Convex, normal: Vec3): number {
  return dot(shape.at, normal) + dot(furthest(shape.points, normal, 1), normal) + shape.radius;
}

/** The width of the slab between two shapes that faces along `normal`, from `b` to `a`. */
export function gapAlong(a: Convex, b: Convex, normal: Vec3): number {
  return -reachAlong(a, scale(normal, -1)) - reachAlong(b, normal);
}

/** Some direction at a right angle to another. */
export function perpendicular(to: Vec3): Vec3 {
  return normalize(cross(to, Math.abs(to[0]) > Math.abs(to[2]) ? [0, 0, 1] : [1, 0, 0]));
}

/** What is left of a vector without its part along a direction. */
export function across(vector: Vec3, normal: Vec3): Vec3 {
  return addScaled(vector, normal, -dot(vector, normal));
}
