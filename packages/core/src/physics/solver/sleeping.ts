import { distanceBetween, lengthOf } from "../../math/vec3.js";
import type { Body } from "./body.js";
import { isMoving } from "./gatherBodies.js";
import type { Space } from "./space.js";

/** A body is still if a step moved it more slowly than this, in m/s, and changed its velocity by less, in m/s². */
const STILL_SPEED = 0.01;
const STILL_ACCELERATION = 0.05;

/** A heap of this many is too deep for a step's rounds to hold, so it creeps on. It sleeps under these means instead. */
const HEAP = 24;
const HEAP_SPEED = 0.06;
const HEAP_ACCELERATION = 0.25;
/** No body of such a heap may be faster. */
const HEAP_TOP_SPEED = 0.3;

const speedOf = (body: Body, dt: number): number => distanceBetween(body.position, body.startPosition) / dt;
const accelerationOf = (body: Body, dt: number): number => distanceBetween(body.velocity, body.startVelocity) / dt;

function isStill(group: readonly Body[], dt: number): boolean {
  return group.every((body) => speedOf(body, dt) < STILL_SPEED && accelerationOf(body, dt) < STILL_ACCELERATION);
}

function onlyCreeps(group: readonly Body[], dt: number): boolean {
  const isHeldUp = (body: Body): boolean =>
    speedOf(body, dt) < HEAP_TOP_SPEED && accelerationOf(body, dt) < lengthOf(body.acceleration) / 2;
  const mean = (of: typeof speedOf): number => group.reduce((sum, body) => sum + of(body, dt), 0) / group.length;
  if (group.length < HEAP || !group.every(isHeldUp)) return false;
  return mean(speedOf) < HEAP_SPEED && mean(accelerationOf) < HEAP_ACCELERATION;
}

function eachNeighbour(body: Body, visit: (other: Body) => void): void {
  for (const other of body.near) if (other.isDynamic) visit(other);
  for (const { a, b } of body.joints) if ((a === body ? b : a).isDynamic) visit(a === body ? b : a);
}

/** Puts to sleep each group of neighbours that is wholly still. It goes by this step alone, so there is no timer to save. */
export function sleepStillBodies(space: Space, bodies: readonly Body[], dt: number): void {
  const driven = new Set<Body>();
  for (const body of bodies) {
    if (body.orders.force) driven.add(body);
    if (body.isDynamic) continue;
    if (isMoving(body)) eachNeighbour(body, (other) => driven.add(other));
    else space.sleep(body);
  }
  const seen = new Set<Body>();
  for (const first of bodies) {
    if (!first.isDynamic || seen.has(first)) continue;
    const group: Body[] = [];
    const join = (body: Body): void => {
      if (!seen.has(body)) group.push(body);
      seen.add(body);
    };
    join(first);
    for (const body of group) eachNeighbour(body, join);
    if (group.some((body) => driven.has(body))) continue;
    // Sums round by their order, which must not depend on handles.
    group.sort((a, b) => a.rank - b.rank);
    if (isStill(group, dt) || onlyCreeps(group, dt)) for (const body of group) space.sleep(body);
  }
}
