// The distance between two cores, by Gilbert, Johnson and Keerthi: the point of their Minkowski difference that is
// nearest to the origin. Cores have corners only, so it ends with the exact answer after a few rounds.

import { addScaled, cross, dot, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import { furthest } from "./convex.js";

/** A corner of the difference, and the corner of the second core that made it. */
interface Corner {
  readonly point: Vec3;
  readonly source: Vec3;
}

/** The point of a simplex that is nearest to the origin, as a blend of the fewest of its corners. */
interface Nearest {
  readonly corners: readonly Corner[];
  readonly weights: readonly number[];
  readonly point: Vec3;
}

const MAX_ROUNDS = 64;

/** The shortest line from core `b` to core `a`, which stands at `offset`, and its start. It is zero if they overlap. */
export function nearestPoints(a: readonly Vec3[], b: readonly Vec3[], offset: Vec3): { line: Vec3; start: Vec3 } {
  const cornerAgainst = (direction: Vec3): Corner => {
    const from = furthest(a, direction, -1);
    const source = furthest(b, direction, 1);
    const point: Vec3 = [
      from[0] + offset[0] - source[0],
      from[1] + offset[1] - source[1],
      from[2] + offset[2] - source[2],
    ];
    return { point, source };
  };
  let best = onCorner(cornerAgainst(offset));
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const squared = dot(best.point, best.point);
    if (squared < 1e-24) break;
    const corner = cornerAgainst(best.point);
    if (squared - dot(best.point, corner.point) <= squared * 1e-12) break;
    const [p, q, r] = best.corners;
    const next = r ? onTetrahedron(p, q, r, corner) : q ? onTriangle(p, q, corner) : onEdge(p, corner);
    if (dot(next.point, next.point) >= squared) break;
    best = next;
  }
  let start = ZERO;
  for (let i = 0; i < best.corners.length; i++) start = addScaled(start, best.corners[i].source, best.weights[i]);
  return { line: best.point, start };
}

function onCorner(corner: Corner): Nearest {
  return { corners: [corner], weights: [1], point: corner.point };
}

function nearer(best: Nearest | null, other: Nearest): Nearest {
  return best && dot(best.point, best.point) <= dot(other.point, other.point) ? best : other;
}

function onEdge(a: Corner, b: Corner): Nearest {
  const edge = subtract(b.point, a.point);
  const squared = dot(edge, edge);
  const t = -dot(a.point, edge) / squared;
  if (!(t > 0)) return onCorner(a);
  if (t >= 1) return onCorner(b);
  const point = addScaled(a.point, edge, t);
  // On a long edge, rounding leaves a part along it that would tilt the normal.
  return { corners: [a, b], weights: [1 - t, t], point: addScaled(point, edge, -dot(point, edge) / squared) };
}

function onTriangle(a: Corner, b: Corner, c: Corner): Nearest {
  const ab = subtract(b.point, a.point);
  const ac = subtract(c.point, a.point);
  const normal = cross(ab, ac);
  const squared = dot(normal, normal);
  const isSliver = squared <= 1e-20 * dot(ab, ab) * dot(ac, ac);
  const v = isSliver ? 0 : dot(normal, cross(ac, a.point)) / squared;
  const w = isSliver ? 0 : dot(normal, cross(a.point, ab)) / squared;
  const u = isSliver ? 0 : 1 - v - w;
  let best: Nearest | null = null;
  if (u <= 0) best = onEdge(b, c);
  if (v <= 0) best = nearer(best, onEdge(a, c));
  if (w <= 0) best = nearer(best, onEdge(a, b));
  return best ?? { corners: [a, b, c], weights: [u, v, w], point: scale(normal, dot(normal, a.point) / squared) };
}

function onTetrahedron(a: Corner, b: Corner, c: Corner, d: Corner): Nearest {
  const ab = subtract(b.point, a.point);
  const ac = subtract(c.point, a.point);
  const ad = subtract(d.point, a.point);
  const volume = dot(ab, cross(ac, ad));
  const isFlat = volume * volume <= 1e-24 * dot(ab, ab) * dot(ac, ac) * dot(ad, ad);
  const v = isFlat ? 0 : -dot(a.point, cross(ac, ad)) / volume;
  const w = isFlat ? 0 : -dot(a.point, cross(ad, ab)) / volume;
  const x = isFlat ? 0 : -dot(a.point, cross(ab, ac)) / volume;
  const u = isFlat ? 0 : 1 - v - w - x;
  let best: Nearest | null = null;
  if (u <= 0) best = onTriangle(b, c, d);
  if (v <= 0) best = nearer(best, onTriangle(a, c, d));
  if (w <= 0) best = nearer(best, onTriangle(a, b, d));
  if (x <= 0) best = nearer(best, onTriangle(a, b, c));
  return best ?? { corners: [a, b, c, d], weights: [u, v, w, x], point: ZERO };
}
