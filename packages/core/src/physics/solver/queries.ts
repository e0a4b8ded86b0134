import { dot, type Vec3 } from "../../math/vec3.js";
import type { BodyHandle, OverlapQuery, PhysicsHit, QueryFilter, RayQuery, ShapecastQuery } from "../backendTypes.js";
import { type Bounds, boundsMeet, type Probe, probeEntry, probeOf } from "../geometry/bounds.js";
import type { BoundsTree } from "../geometry/boundsTree.js";
import { Collider } from "../geometry/collider.js";
import { type Convex, reachAlong } from "../geometry/convex.js";
import { GRAZE, separation, TOUCH } from "../geometry/separation.js";
import { castRay, PARALLEL, sweep, type Touch } from "../geometry/sweep.js";
import { type Body, compareBodies } from "./body.js";

type Accept = (body: Body) => boolean;

function accepting({ mask, exclude, kinds, sensors }: Required<QueryFilter>): Accept {
  return ({ desc, handle }) =>
    (desc.layers & mask) !== 0 && (sensors || !desc.sensor) && kinds.includes(desc.kind) && !exclude.includes(handle);
}

/** Of the touches that come first, the deepest wins, then the most head-on, then that of the lowest body. */
function firstHit(tree: BoundsTree<Body>, probe: Probe, accept: Accept, cast: (piece: Convex) => Touch | null) {
  const found: { body: Body; touch: Touch }[] = [];
  let least = Infinity;
  tree.along(probe, (body) => {
    if (!accept(body) || probeEntry(probe, body.bounds) === Infinity) return;
    body.eachPiece(probe, (piece) => {
      const touch = cast(piece);
      if (!touch) return;
      found.push({ body, touch });
      least = Math.min(least, touch.distance);
      probe.reach = Math.min(probe.reach, least + TOUCH);
    });
  });
  const facing = (touch: Touch): number => dot(touch.normal, probe.direction);
  const [first] = found
    .filter(({ touch }) => touch.distance <= least + TOUCH)
    .sort(
      (a, b) => b.touch.depth - a.touch.depth || facing(a.touch) - facing(b.touch) || compareBodies(a.body, b.body),
    );
  if (!first) return null;
  const { distance, point, normal } = first.touch;
  // Adding 0 turns -0 into 0.
  const plain = (vector: Vec3): Vec3 => [vector[0] + 0, vector[1] + 0, vector[2] + 0];
  return { body: first.body.handle, distance, point: plain(point), normal: plain(normal) };
}

export function raycast(tree: BoundsTree<Body>, query: Required<RayQuery>): PhysicsHit | null {
  const { origin, direction, maxDistance } = query;
  const probe = probeOf([...origin, ...origin], direction, maxDistance);
  return firstHit(tree, probe, accepting(query), (piece) => castRay(origin, piece, direction, maxDistance));
}

export function shapecast(tree: BoundsTree<Body>, query: Required<ShapecastQuery>): PhysicsHit | null {
  const mover = new Collider(query.shape, query.position, query.rotation);
  return sweepCollider(tree, mover, query.direction, query.maxDistance, accepting(query));
}

/** Sweeps a convex collider. While it slides along a surface that it has sunk into, what is level with that is no hit. */
export function sweepCollider(
  tree: BoundsTree<Body>,
  { convex, bounds }: Collider,
  direction: Vec3,
  reach: number,
  accept: Accept,
): PhysicsHit | null {
  if (!convex) return null;
  const planes: { normal: Vec3; height: number }[] = [];
  eachPieceIn(tree, bounds, accept, (piece) => {
    const { gap, normal } = separation(convex, piece);
    if (gap < 0 && dot(normal, direction) >= -PARALLEL) planes.push({ normal, height: reachAlong(piece, normal) });
  });
  return firstHit(tree, probeOf(bounds, direction, reach), accept, (piece) => {
    const isLevel = planes.some(({ normal, height }) => reachAlong(piece, normal) <= height + GRAZE);
    return isLevel ? null : sweep(convex, piece, direction, reach);
  });
}

function eachPieceIn(tree: BoundsTree<Body>, bounds: Bounds, accept: Accept, visit: (piece: Convex) => void): void {
  tree.within(bounds, (body) => {
    if (accept(body) && boundsMeet(bounds, body.bounds)) body.eachPiece(probeOf(bounds), visit);
  });
}

/** Whether two colliders overlap, and do not merely touch. Two that have no inside never do. */
export function overlaps(a: Collider, b: Collider): boolean {
  const [{ convex, bounds }, other] = a.convex ? [a, b] : [b, a];
  if (!convex || !boundsMeet(bounds, other.bounds)) return false;
  let found = false;
  other.eachPiece(probeOf(bounds), (piece) => {
    found ||= separation(convex, piece).gap < -GRAZE;
  });
  return found;
}

export function overlap(tree: BoundsTree<Body>, query: Required<OverlapQuery>): BodyHandle[] {
  const collider = new Collider(query.shape, query.position, query.rotation);
  const accept = accepting(query);
  const found: BodyHandle[] = [];
  tree.within(collider.bounds, (body) => {
    if (accept(body) && overlaps(collider, body)) found.push(body.handle);
  });
  return found;
}
