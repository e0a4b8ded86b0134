// The gap between two convex shapes is a convex function of how far one has travelled in a line. So Newton's method
// never steps past the first touch, and a gap that stops closing never closes.

import { addScaled, cross, dot, normalize, scale, subtract, type Vec3 } from "../../math/vec3.js";
import { type Convex, gapAlong, movedTo, type Separation, sphereAt, sweptBy } from "./convex.js";
import { GRAZE, separation, TOUCH } from "./separation.js";

/** Where something that travels first touches a shape. */
export interface Touch {
  readonly distance: number;
  readonly normal: Vec3;
  readonly point: Vec3;
  /** How far inside it started, or 0. */
  readonly depth: number;
}

/** A direction that closes a gap more slowly than this runs along the surface. */
export const PARALLEL = 1e-9;
const MAX_ROUNDS = 64;
const HEAD_ON = 0.01;
const LONGEST_GRAZE = 1000;

interface Approach {
  readonly distance: number;
  readonly touch: Separation;
  /** The normal of the last plane that it crossed. */
  readonly crossed: Vec3;
}

function approach(a: Convex, b: Convex, direction: Vec3, reach: number): Approach | null {
  let distance = 0;
  let touch = separation(a, b);
  let crossed = touch.normal;
  for (let round = 0; round < MAX_ROUNDS && touch.gap > TOUCH; round++) {
    crossed = touch.normal;
    const closing = -dot(crossed, direction);
    if (closing <= PARALLEL) return null;
    distance += touch.gap / closing;
    if (distance > reach + TOUCH) return null;
    touch = separation(movedTo(a, addScaled(a.at, direction, distance)), b);
  }
  return { distance: Math.min(distance, reach), touch, crossed };
}

/**
 * Where `a` first touches `b`, unless it only grazes it or is on its way out. Where two edges meet, many normals are
 * true, and it takes the one that holds `lookAhead` metres further on: that of a ramp, and not of the ramp's foot.
 */
export function sweep(a: Convex, b: Convex, direction: Vec3, reach: number, lookAhead = 1e-5): Touch | null {
  const found = approach(a, b, direction, reach);
  if (!found) return null;
  const { distance, touch } = found;
  const closing = -dot(touch.normal, direction);
  if (closing <= PARALLEL) return null;
  const depth = distance === 0 ? Math.max(0, -touch.gap) : 0;
  const hit = { distance, normal: touch.normal, point: touch.point, depth };
  const there = movedTo(a, addScaled(a.at, direction, distance));
  if (a.radius + b.radius === 0) {
    const { gap, normal } = separation(movedTo(a, addScaled(there.at, direction, lookAhead)), b);
    const isInFront = gapAlong(there, b, normal) >= -depth - lookAhead / 8;
    if (gap < -depth - GRAZE && isInFront && dot(normal, direction) < -PARALLEL) return { ...hit, normal };
  } else if (closing > HEAD_ON) return hit;
  const path = sweptBy(there, scale(direction, Math.min(reach - distance + 1, LONGEST_GRAZE)));
  return separation(path, b).gap < -depth - GRAZE ? hit : null;
}

/** Where a ray meets a convex shape or either side of a triangle. Edges count, so no ray slips through a seam. */
export function castRay(origin: Vec3, b: Convex, direction: Vec3, reach: number): Touch | null {
  if (b.points.length === 3) return rayOnTriangle(origin, b, direction, reach);
  const found = approach(sphereAt(origin, 0), b, direction, reach);
  if (!found) return null;
  const { distance, touch } = found;
  if (distance === 0 && touch.gap < -TOUCH) {
    return { distance, normal: scale(direction, -1), point: origin, depth: -touch.gap };
  }
  const normal = b.radius > 0 ? touch.normal : found.crossed;
  if (distance === 0 && dot(normal, direction) >= -PARALLEL) return null;
  return { distance, normal, point: addScaled(origin, direction, distance), depth: 0 };
}

function rayOnTriangle(origin: Vec3, { at, points }: Convex, direction: Vec3, reach: number): Touch | null {
  const ab = subtract(points[1], points[0]);
  const ac = subtract(points[2], points[0]);
  const area = cross(ab, ac);
  const normal = normalize(area);
  const facing = dot(normal, direction);
  if (Math.abs(facing) <= PARALLEL) return null;
  const from = subtract(subtract(origin, at), points[0]);
  const travelled = -dot(from, normal) / facing;
  if (travelled < -TOUCH || travelled > reach + TOUCH) return null;
  const onPlane = addScaled(from, direction, travelled);
  const u = dot(cross(onPlane, ac), area) / dot(area, area);
  const v = dot(cross(ab, onPlane), area) / dot(area, area);
  if (!(u >= -TOUCH && v >= -TOUCH && u + v <= 1 + TOUCH)) return null;
  const distance = Math.min(Math.max(travelled, 0), reach);
  const point = addScaled(origin, direction, distance);
  return { distance, normal: facing > 0 ? scale(normal, -1) : normal, point, depth: 0 };
}
