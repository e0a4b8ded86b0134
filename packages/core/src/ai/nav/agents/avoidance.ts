// An agent whose way is clear for the next second takes it. Otherwise it tries a fan of other velocities, and takes the
// one that best trades straying against how soon it would meet a neighbour or a wall. Agents move one after another in
// the order of their ids, each seeing the moves of those before it.

import { cos, sin } from "../../../math/trig.js";
import type { Vec3 } from "../../../math/vec3.js";
import { entitiesInRadius } from "../../../state/entitiesInRadius.js";
import { STATE } from "../../../state/worldState.js";
import { NONE } from "../polygons.js";
import type { Crowd } from "./agentRows.js";

/** Another entity, from where an agent stands. */
export interface Neighbour {
  readonly id: string;
  readonly x: number;
  readonly z: number;
  readonly velocityX: number;
  readonly velocityZ: number;
  readonly isWalking: boolean;
}

/** Where an agent is, and how it would go if it were alone. */
export interface Intent {
  readonly polygon: number;
  readonly position: Vec3;
  readonly velocityX: number;
  readonly velocityZ: number;
  readonly speed: number;
  /** It looks this many seconds ahead. */
  readonly horizon: number;
}

const MAX_NEIGHBOURS = 6;
/** Neighbours are noticed this many metres before they touch. */
const NOTICE = 2;
/** One whose feet are further above or below is on another storey. */
const STOREY = 1.5;
const DANGER = 0.3;
/** Everyone leans to the same hand, so that two who meet head on do not mirror each other. */
const LEAN = 0.06;

let fan: readonly { cos: number; sin: number; cost: number }[] | undefined;

/** Turned and slowed copies of a velocity, least changed first. */
function createFan(): NonNullable<typeof fan> {
  const angles = [0, ...[0.15, 0.3, 0.5, 0.75, 1.05, 1.35, 1.6, 2.1].flatMap((angle) => [angle, -angle])];
  return [1, 0.4]
    .flatMap((pace) => angles.map((angle) => ({ cos: pace * cos(angle), sin: pace * sin(angle) })))
    .concat({ cos: 0, sin: 0 })
    .map((way) => ({ ...way, cost: 1 - way.cos + 0.1 * Math.abs(way.sin) + (way.sin < 0 ? LEAN : 0) }))
    .sort((a, b) => a.cost - b.cost);
}

/** The nearest agents, and entities that are not props. Hidden ones do not count. */
export function neighboursOf({ ctx, options, trips, rests }: Crowd, own: number, [x, y, z]: Vec3): Neighbour[] {
  const { entities } = ctx[STATE];
  const { pose, velocity } = entities;
  const found: Neighbour[] = [];
  if (options.radius === 0) return found;
  for (const id of entitiesInRadius(entities, x, y, z, 2 * options.radius + NOTICE, own)) {
    const slot = entities.slots.get(id) as number;
    const { hidden, role } = entities.traitsAt(slot);
    const isWalking = trips.has(id);
    if (hidden || Math.abs(pose.read(slot, 1) - y) > STOREY) continue;
    if (role === "prop" && !isWalking && !rests.has(id)) continue;
    const [velocityX, velocityZ] = [velocity.read(slot, 0), velocity.read(slot, 2)];
    found.push({ id, x: pose.read(slot, 0) - x, z: pose.read(slot, 2) - z, velocityX, velocityZ, isWalking });
    if (found.length === MAX_NEIGHBOURS) break;
  }
  return found;
}

/** The X and Z of the velocity to take in place of the intended one, or null if that is clear. */
export function dodge(crowd: Crowd, intent: Intent, others: readonly Neighbour[], dt: number): [number, number] | null {
  const { polygon, position, velocityX, velocityZ, speed, horizon } = intent;
  const gap = 2 * crowd.options.radius;
  if (timeToTouch(others, gap, velocityX, velocityZ) >= horizon) return null;
  // Seconds are scaled by how long it takes to pass someone, so that slow and fast agents swerve alike.
  const danger = (seconds: number): number =>
    seconds >= horizon ? 0 : ((DANGER * 5 * gap) / speed) * (1 / (seconds + 1e-3) - 1 / (horizon + 1e-3));
  let [best, bestX, bestZ] = [Infinity, 0, 0];
  fan ??= createFan();
  for (const way of fan) {
    if (way.cost >= best) break;
    const x = velocityX * way.cos - velocityZ * way.sin;
    const z = velocityX * way.sin + velocityZ * way.cos;
    const touch = timeToTouch(others, gap, x, z);
    let cost = way.cost + danger(touch < dt ? 0 : touch);
    if (cost >= best) continue;
    if (way.sin !== 0) {
      const ahead = Math.min(horizon, gap / speed);
      const share = crowd.walk.place(polygon, position[0], position[2]).cast(x * ahead, z * ahead);
      if (crowd.walk.wall !== NONE) cost += 1 - share;
    }
    if (cost < best) [best, bestX, bestZ] = [cost, x, z];
  }
  return [bestX, bestZ];
}

/** Seconds until an agent with some velocity is `gap` from a neighbour and closing. */
function timeToTouch(others: readonly Neighbour[], gap: number, velocityX: number, velocityZ: number): number {
  let soonest = Infinity;
  for (const other of others) {
    const x = velocityX - other.velocityX;
    const z = velocityZ - other.velocityZ;
    const closing = x * other.x + z * other.z;
    if (closing <= 0) continue;
    const room = other.x * other.x + other.z * other.z - gap * gap;
    if (room <= 0) return 0;
    const root = closing * closing - (x * x + z * z) * room;
    if (root > 0) soonest = Math.min(soonest, room / (closing + Math.sqrt(root)));
  }
  return soonest;
}
