// The depth of two cores that overlap, by an expanding polytope: a hull inside their Minkowski difference grows until
// its face that is nearest to the origin is a face of the difference.

import { add, cross, dot, lengthOf, normalize, scale, subtract, type Vec3 } from "../../math/vec3.js";
import { furthest, perpendicular } from "./convex.js";

interface Face {
  readonly corners: readonly [Vec3, Vec3, Vec3];
  readonly outward: Vec3;
  readonly depth: number;
}

const MAX_ROUNDS = 128;
const FLAT = 1e-10;
const AXES: readonly Vec3[] = [
  [0, 1, 0],
  [1, 0, 0],
  [0, 0, 1],
];

/** The direction in which core `a`, which stands at `offset`, leaves core `b` soonest, and how far it has to go. */
export function shortestExit(a: readonly Vec3[], b: readonly Vec3[], offset: Vec3): { normal: Vec3; depth: number } {
  const corner = (toward: Vec3): Vec3 => subtract(add(furthest(a, toward, 1), offset), furthest(b, toward, -1));
  let faces = firstFaces(corner);
  if (!isFaces(faces)) return { normal: faces, depth: 0 };
  let best = { normal: AXES[0], depth: Infinity };
  for (let round = 0; round < MAX_ROUNDS && faces.length > 0; round++) {
    const nearest = faces.reduce((least, face) => (face.depth < least.depth ? face : least));
    const point = corner(nearest.outward);
    const depth = dot(point, nearest.outward);
    if (depth < best.depth) best = { normal: scale(nearest.outward, -1), depth };
    if (depth - nearest.depth <= FLAT * 10) break;
    faces = grow(faces, point);
  }
  return best;
}

function isFaces(found: Face[] | Vec3): found is Face[] {
  return typeof found[0] !== "number";
}

function faceOf(a: Vec3, b: Vec3, c: Vec3): Face {
  const outward = normalize(cross(subtract(b, a), subtract(c, a)));
  return { corners: [a, b, c], outward, depth: lengthOf(outward) > 0 ? dot(outward, a) : Infinity };
}

/** A tetrahedron inside the difference. If that is flat, a line or a point, it gives a normal of it instead. */
function firstFaces(corner: (toward: Vec3) => Vec3): Face[] | Vec3 {
  const a = corner(AXES[0]);
  const offFrom = (directions: readonly Vec3[]): Vec3 | null => {
    let found: Vec3 | null = null;
    let most = FLAT;
    for (const direction of directions) {
      for (const toward of [direction, scale(direction, -1)]) {
        const point = corner(toward);
        const distance = dot(subtract(point, a), toward);
        if (distance > most) [found, most] = [point, distance];
      }
    }
    return found;
  };
  const b = offFrom(AXES);
  if (!b) return AXES[0];
  const line = normalize(subtract(b, a));
  const side = perpendicular(line);
  const c = offFrom([side, cross(line, side)]);
  if (!c) return side;
  const { outward } = faceOf(a, b, c);
  const d = offFrom([outward]);
  if (!d) return outward[1] < 0 ? scale(outward, -1) : outward;
  const [p, q] = dot(subtract(d, a), outward) < 0 ? [b, c] : [c, b];
  return [faceOf(a, p, q), faceOf(a, d, p), faceOf(p, d, q), faceOf(q, d, a)];
}

/** Swaps the faces that a point sees for a fan from their rim to it. */
function grow(faces: readonly Face[], point: Vec3): Face[] {
  const kept: Face[] = [];
  const rim: [Vec3, Vec3][] = [];
  for (const face of faces) {
    if (dot(face.outward, point) - face.depth <= FLAT) {
      kept.push(face);
      continue;
    }
    for (let i = 0; i < 3; i++) {
      const from = face.corners[i];
      const to = face.corners[(i + 1) % 3];
      const twin = rim.findIndex((edge) => edge[0] === to && edge[1] === from);
      if (twin >= 0) rim.splice(twin, 1);
      else rim.push([from, to]);
    }
  }
  for (const [from, to] of rim) kept.push(faceOf(from, to, point));
  return kept;
}
