import { distanceBetween } from "../../math/vec3.js";
import type { Body } from "./body.js";
import { isMoving } from "./gatherBodies.js";
import type { Space } from "./space.js";

/** A body is still if a step moved it more slowly than this, in m/s, and changed its velocity by less, in m/s². */
const STILL_SPEED = 0.01;
const STILL_ACCELERATION = 0.05;

function isStill(body: Body, dt: number): boolean {
  if (!body.isDynamic) return !isMoving(body);
  return (
    body.orders.force === undefined &&
    distanceBetween(body.position, body.startPosition) < STILL_SPEED * dt &&
    distanceBetween(body.velocity, body.startVelocity) < STILL_ACCELERATION * dt
  );
}

/** Puts to sleep each group of neighbours that is wholly still. It goes by this step alone, so there is no timer to save. */
export function sleepStillBodies(space: Space, bodies: readonly Body[], dt: number): void {
  const restless = new Set(bodies.filter((body) => !isStill(body, dt)));
  for (const body of restless) {
    if (restless.size === bodies.length) return;
    for (const other of body.near) if (other.isDynamic) restless.add(other);
    for (const { a, b } of body.joints) if ((a === body ? b : a).isDynamic) restless.add(a === body ? b : a);
  }
  for (const body of bodies) if (!restless.has(body)) space.sleep(body);
}
