import { invertQuat, multiplyQuats, type Quat } from "../../math/quat.js";
import { atan2 } from "../../math/trig.js";
import { addScaled, lengthOf, normalize, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import { boundsMeet, growBounds } from "../geometry/bounds.js";
import { type Body, canMeet, compareBodies, limited } from "./body.js";
import { MARGIN, type Space } from "./space.js";

/**
 * The bodies that take part in a step, from the lowest up: those awake, and every sleeper that they can reach through
 * contacts and joints. It gives each its `travel`, `near` and `rank`.
 */
export function gatherBodies(space: Space, dt: number): Body[] {
  const bodies: Body[] = [];
  const enter = (body: Body): void => {
    if (body.rank >= 0) return;
    body.rank = bodies.push(body);
    space.wake(body);
    prepare(body, space.gravity, dt);
    space.index(body, body.reach);
  };
  for (const body of space.awake) enter(body);
  const awake = bodies.length;
  for (const body of bodies) {
    if (!body.isDynamic && !isMoving(body)) continue;
    for (const { a, b } of body.joints) if ((a === body ? b : a).isDynamic) enter(a === body ? b : a);
    if (body.desc.sensor) continue;
    const around = growBounds(body.reach, MARGIN / 2);
    space.tree.within(around, (other) => {
      if (other.desc.sensor || !canMeet(body, other)) return;
      const isSolved = other.rank >= 0 && !other.isDynamic;
      if (other.isDynamic || isSolved || boundsMeet(around, other.bounds)) body.near.push(other);
    });
    for (const other of body.near) if (other.isDynamic && boundsMeet(around, other.bounds)) enter(other);
  }
  // A sleeper had no reach until it woke, so a neighbour that looked before then may have missed it.
  for (const woken of bodies.slice(awake)) {
    for (const other of woken.near) if (other.rank >= 0 && !other.near.includes(woken)) other.near.push(woken);
  }
  bodies.sort(compareBodies);
  for (const [rank, body] of bodies.entries()) body.rank = rank;
  for (const body of bodies) body.near = body.near.filter((other) => isNear(body, other)).sort(compareBodies);
  return bodies;
}

/** Decided by the bodies alone, as the bounds in the tree depend on their past. Each of a pair finds the other. */
function isNear(body: Body, other: Body): boolean {
  return other.rank < 0 ? !other.isDynamic : boundsMeet(body.reach, other.reach);
}

/** Whether a kinematic body moves or turns in this step. */
export function isMoving(body: Body): boolean {
  return body.vx !== 0 || body.vy !== 0 || body.vz !== 0 || body.spin !== ZERO;
}

function prepare(body: Body, gravity: Vec3, dt: number): void {
  body.near = [];
  body.supports = 0;
  body.startPosition = body.position;
  body.startVelocity = body.velocity;
  const { force = ZERO, target, stop } = body.orders;
  if (body.isDynamic) body.acceleration = addScaled(scale(gravity, body.desc.gravityScale), force, body.inverseMass);
  else if (target) {
    body.velocity = perSecond(subtract(target.position, body.position), dt);
    body.spin = target.rotation ? spinBetween(body.rotation, target.rotation, dt) : ZERO;
  } else if (stop) {
    body.velocity = ZERO;
    body.spin = ZERO;
  }
  body.travel = scale(addScaled(body.velocity, body.acceleration, dt / 2), dt);
  const swing =
    body.spin === ZERO ? 0 : Math.min(lengthOf(body.spin) * dt, 2) * 2 * Math.max(...body.extent.map(Math.abs));
  body.reach = growBounds(body.bounds, MARGIN / 2 + swing, body.travel);
}

function perSecond(change: Vec3, dt: number): Vec3 {
  return limited([change[0] / dt, change[1] / dt, change[2] / dt]);
}

function spinBetween(from: Quat, to: Quat, dt: number): Vec3 {
  if (from.every((part, i) => part === to[i])) return ZERO;
  const [x, y, z, w] = multiplyQuats(to, invertQuat(from));
  const angle = 2 * atan2(lengthOf([x, y, z]), Math.abs(w));
  return perSecond(scale(normalize([x, y, z]), w < 0 ? -angle : angle), dt);
}
