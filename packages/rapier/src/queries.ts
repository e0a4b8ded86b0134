// Rapier's index learns of a body's place only in a step. So each query asks it about the bodies that it has right, and
// tests those that were placed since one by one, after a cheap test of their bounding spheres.

import type { Collider } from "@dimforge/rapier3d-compat";
import { clamp, type Vec3 } from "@jgengine/core";
import { add, addScaled, rotate } from "@jgengine/core/internal";
import type {
  BodyHandle,
  OverlapQuery,
  PhysicsHit,
  QueryFilter,
  RayQuery,
  ShapecastQuery,
} from "@jgengine/core/physics/physicsBackend";
import { fromRotation, fromVector, reachOf, STILL, toRotation, toShape, toVector } from "./convert.js";
import type { Entry, Space } from "./space.js";

type Filter = Required<QueryFilter>;
type Path = Filter & Pick<RayQuery, "direction" | "maxDistance">;

/** Covers the rounding of positions to 32 bits. */
const SLACK = 1.01;
/** A sweep that starts inside a body may get a few millimetres before Rapier sees so. */
const NEAR_START = 0.05;
const DOWN = { x: 0, y: -1, z: 0 };
const ANY = [undefined, undefined, undefined, undefined] as const;

export function raycast(space: Space, query: Required<RayQuery>): PhysicsHit | null {
  const { origin, direction, maxDistance } = query;
  const ray = new space.rapier.Ray(toVector(origin), toVector(direction));
  const indexed = hasIndexed(space)
    ? space.world.castRay(ray, maxDistance, true, ...ANY, indexedIn(space, query))
    : null;
  return nearest(candidates(space, query, origin, 0, indexed?.collider), ({ collider, facts }) => {
    const hit = collider.castRayAndGetNormal(ray, maxDistance, true);
    if (!hit) return null;
    const distance = hit.timeOfImpact + 0;
    const normal = facing(fromVector(hit.normal), direction);
    return { body: facts.handle, distance, point: addScaled(origin, direction, distance), normal };
  });
}

export function shapecast(space: Space, query: Required<ShapecastQuery>): PhysicsHit | null {
  const { direction, maxDistance } = query;
  const shape = toShape(space.rapier, query.shape);
  const [position, rotation, velocity] = [toVector(query.position), toRotation(query.rotation), toVector(direction)];
  const indexed = hasIndexed(space)
    ? space.world.castShape(position, rotation, velocity, shape, 0, maxDistance, false, ...ANY, indexedIn(space, query))
    : null;
  const near = candidates(space, query, query.position, reachOf(query.shape), indexed?.collider);
  return nearest(near, ({ collider, facts }) => {
    const hit = collider.castShape(STILL, shape, position, rotation, velocity, 0, maxDistance, false);
    if (!hit) return null;
    const inside = hit.time_of_impact < NEAR_START ? collider.contactShape(shape, position, rotation, 0) : null;
    const out = inside?.normal1;
    if (out && inside.distance < 0 && out.x * velocity.x + out.y * velocity.y + out.z * velocity.z < 0)
      return { body: facts.handle, distance: 0, point: fromVector(inside.point1), normal: fromVector(out) };
    const turn = fromRotation(collider.rotation());
    const point = add(rotate(turn, fromVector(hit.witness1)), fromVector(collider.translation()));
    const normal = facing(rotate(turn, fromVector(hit.normal1)), direction);
    return { body: facts.handle, distance: hit.time_of_impact + 0, point, normal };
  });
}

export function overlap(space: Space, query: Required<OverlapQuery>): BodyHandle[] {
  const shape = toShape(space.rapier, query.shape);
  const [position, rotation] = [toVector(query.position), toRotation(query.rotation)];
  const still = { ...query, direction: [0, 0, 0] as const, maxDistance: 0 };
  const reach = reachOf(query.shape);
  // Rapier tests only a sphere against a heightfield, and says no for the rest. A sweep of no length does see them.
  const touches = ({ collider }: Entry): boolean =>
    collider.shapeType() === space.rapier.ShapeType.HeightField && query.shape.kind !== "sphere"
      ? collider.castShape(STILL, shape, position, rotation, DOWN, 0, 0, true) !== null
      : collider.intersectsShape(shape, position, rotation);
  const near = candidates(space, still, query.position, reach);
  const isIndexed = indexedIn(space, query);
  const note = (collider: Collider): boolean =>
    !isIndexed(collider) || near.push(space.byCollider.get(collider.handle) as Entry) > 0;
  if (hasIndexed(space))
    space.world.collidersWithAabbIntersectingAabb(position, { x: reach, y: reach, z: reach }, note);
  return near.filter(touches).map(({ facts }) => facts.handle);
}

function hasIndexed({ entries, placed }: Space): boolean {
  return entries.size > placed.size;
}

function admits({ mask, exclude, kinds, sensors }: Filter, { facts }: Entry): boolean {
  if ((facts.layers & mask) === 0 || (facts.sensor && !sensors)) return false;
  return kinds.includes(facts.kind) && !exclude.includes(facts.handle);
}

function indexedIn({ byCollider, placed }: Space, filter: Filter): (collider: Collider) => boolean {
  return (collider) => {
    const entry = byCollider.get(collider?.handle);
    return entry !== undefined && !placed.has(entry) && admits(filter, entry);
  };
}

/** The placed bodies that come within `reach` of a path, and the one that the index found. */
function candidates(space: Space, path: Path, from: Vec3, reach: number, indexed?: Collider): Entry[] {
  const found = indexed ? [space.byCollider.get(indexed.handle) as Entry] : [];
  const [dx, dy, dz] = path.direction;
  space.placed.forEach((at, entry) => {
    const x = at[0] - from[0];
    const y = at[1] - from[1];
    const z = at[2] - from[2];
    const t = clamp(x * dx + y * dy + z * dz, 0, path.maxDistance);
    const most = (reach + entry.facts.reach) * SLACK;
    const gap = (x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy) + (z - t * dz) * (z - t * dz);
    if (gap <= most * most && admits(path, entry)) found.push(entry);
  });
  return found;
}

function nearest(entries: readonly Entry[], cast: (entry: Entry) => PhysicsHit | null): PhysicsHit | null {
  let best: PhysicsHit | null = null;
  for (const entry of entries) {
    const hit = cast(entry);
    if (hit && (!best || hit.distance < best.distance || (hit.distance === best.distance && hit.body < best.body)))
      best = hit;
  }
  return best;
}

/** Rapier gives no normal to a query that starts inside a body. */
function facing(normal: Vec3, direction: Vec3): Vec3 {
  return Math.hypot(...normal) > 0.5 ? normal : fromVector(toVector(direction), -1);
}
