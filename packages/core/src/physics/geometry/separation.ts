import { clamp } from "../../math/scalar.js";
import { add, addScaled, lengthOf, scale, subtract, type Vec3 } from "../../math/vec3.js";
import type { Convex, Separation } from "./convex.js";
import { nearestPoints } from "./nearestPoints.js";
import { shortestExit } from "./shortestExit.js";

/** Shapes that are nearer than this touch. */
export const TOUCH = 1e-9;
/** Shapes that overlap by less than this only graze each other. */
export const GRAZE = 1e-7;

/** The exact gap between two convex shapes, whether they are apart or overlap. */
export function separation(a: Convex, b: Convex): Separation {
  const offset = subtract(a.at, b.at);
  const cores = a.half && b.half ? betweenBoxes(a.half, b.half, offset) : betweenHulls(a.points, b.points, offset);
  return {
    gap: cores.gap - a.radius - b.radius,
    normal: cores.normal,
    point: addScaled(add(b.at, cores.point), cores.normal, b.radius),
  };
}

function betweenHulls(a: readonly Vec3[], b: readonly Vec3[], offset: Vec3): Separation {
  const { line, start } = nearestPoints(a, b, offset);
  const gap = lengthOf(line);
  if (gap > TOUCH) return { gap, normal: scale(line, 1 / gap), point: start };
  const { normal, depth } = shortestExit(a, b, offset);
  const point = depth > TOUCH ? nearestPoints(a, b, addScaled(offset, normal, depth + GRAZE)).start : start;
  return { gap: -depth, normal, point };
}

function betweenBoxes(a: Vec3, b: Vec3, offset: Vec3): Separation {
  const line: [number, number, number] = [0, 0, 0];
  const point: [number, number, number] = [0, 0, 0];
  let widest = -Infinity;
  let axis = 1;
  // Y comes first, so that it wins a tie.
  for (let turn = 1; turn <= 3; turn++) {
    const i = turn % 3;
    const gap = Math.abs(offset[i]) - a[i] - b[i];
    if (gap > 0) line[i] = offset[i] < 0 ? -gap : gap;
    if (gap > widest + TOUCH) {
      widest = gap;
      axis = i;
    }
    point[i] = (clamp(offset[i] - a[i], -b[i], b[i]) + clamp(offset[i] + a[i], -b[i], b[i])) / 2;
  }
  const gap = lengthOf(line);
  if (gap > TOUCH) return { gap, normal: [line[0] / gap, line[1] / gap, line[2] / gap], point };
  const sign = offset[axis] < 0 ? -1 : 1;
  point[axis] = sign * b[axis];
  return { gap: widest, normal: [axis === 0 ? sign : 0, axis === 1 ? sign : 0, axis === 2 ? sign : 0], point };
}
