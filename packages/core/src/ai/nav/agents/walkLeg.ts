import { distanceBetween, groundDistance, type Vec3 } from "../../../math/vec3.js";
import { FOOTING } from "../polygonGrid.js";
import { SKIN } from "../polygons.js";
import { type Crowd, linkUnder, metresLeft, replanned, type Trip } from "./agentRows.js";
import type { NavFailure } from "./agentTypes.js";
import { dodge, type Neighbour, neighboursOf } from "./avoidance.js";
import { roundStander } from "./roundStander.js";

/** Where a step led, the trip after it, and what ends its path, if anything does. */
export interface Stride {
  readonly position: Vec3;
  readonly trip: Trip;
  readonly end?: "reached" | NavFailure;
}

/** An agent that stands on the mesh, at the start of a step. */
export interface Walker {
  readonly slot: number;
  readonly polygon: number;
  readonly from: Vec3;
  readonly speed: number;
  readonly dt: number;
}

const MAX_STRIKES = 4;
/** Others are touching within this many radii. */
const TOUCH = 2.5;

/** One step along a path, round any neighbours. */
export function walkLeg(crowd: Crowd, walker: Walker, given: Trip): Stride {
  const { slot, polygon, from, speed, dt } = walker;
  const { radius } = crowd.options;
  let others = neighboursOf(crowd, slot, from);
  const spare = metresToStop(given, from);
  if (others.length === 0 || spare <= 0) return followPath(crowd, walker, given);
  if (joinsCrowdAtGoal(crowd, walker, given, others)) return { position: from, trip: given, end: "reached" };

  // A crowd cannot all tread on one corner, so each heads for the next as soon as it can walk straight there.
  const mayCut = given.points.length > 2 && given.links[0]?.at !== 1 && canWalkTo(crowd, walker, given.points[2]);
  let trip = mayCut ? pastBend(given) : given;
  // One that is jammed squeezes past walkers, and then past agents at rest, so that no doorway locks for good.
  const strikes = trip.watch?.strikes ?? 0;
  if (strikes > 0) others = others.filter(({ id, isWalking }) => !isWalking && !(strikes > 1 && crowd.rests.has(id)));
  const target = trip.points[1];
  const gap = groundDistance(from, target);
  if (gap < SKIN) return followPath(crowd, walker, trip);
  const detour = roundStander(crowd, trip, from, others);
  const [headingX, headingZ] = detour ?? [(target[0] - from[0]) / gap, (target[2] - from[2]) / gap];
  const [velocityX, velocityZ] = [headingX * speed, headingZ * speed];
  const horizon = Math.max(dt, Math.min(Math.max(1, (5 * radius) / speed), Math.min(gap, spare) / speed));
  const intent = { polygon, position: from, velocityX, velocityZ, speed, horizon };
  const way = dodge(crowd, intent, others, dt) ?? (detour && [velocityX, velocityZ]);
  if (!way) return followPath(crowd, walker, trip);

  crowd.walk.place(polygon, from[0], from[2]).slide(way[0] * dt, way[1] * dt);
  const position = crowd.walk.point();
  if (!crowd.walk.reaches(target)) trip = replanned(crowd, trip);
  const isHindered = gap - groundDistance(position, target) < (speed * dt) / 2;
  return watchProgress(crowd, speed, { position, trip }, isHindered);
}

/** Walks from bend to bend for as far as the step goes. It stops at the start of a link. */
function followPath(crowd: Crowd, { polygon, from, speed, dt }: Walker, given: Trip): Stride {
  const walk = crowd.walk.place(polygon, from[0], from[2]);
  let [trip, position, reach] = [given, from, speed * dt];
  const spare = metresToStop(trip, from);
  const stopsShort = spare <= reach;
  if (stopsShort) reach = Math.max(0, spare);

  while (reach > 0 && trip.points.length > 1 && !linkUnder(trip)) {
    const target = trip.points[1];
    const gap = groundDistance(position, target);
    const share = gap <= reach + SKIN ? 1 : reach / gap;
    if (groundDistance(position, trip.points[0]) < SKIN) walk.turnToward(target);
    const metWall = walk.slide((target[0] - position[0]) * share, (target[2] - position[2]) * share);
    position = walk.point();
    if (metWall || (share === 1 && Math.abs(position[1] - target[1]) > FOOTING)) {
      // It was pushed or put where its path no longer holds.
      return watchProgress(crowd, speed, { position, trip: replanned(crowd, trip) }, trip.askedAt === null);
    }
    if (share < 1) break;
    position = [target[0], position[1], target[2]];
    reach -= gap;
    trip = pastBend(trip);
  }
  if (stopsShort) return { position, trip, end: "reached" };
  return trip.points.length === 1 ? { position, trip } : watchProgress(crowd, speed, { position, trip }, false);
}

/** Starts to watch an agent once it is hindered, and counts the spells in which it gets no further. */
function watchProgress({ ctx, options }: Crowd, speed: number, stride: Stride, isHindered: boolean): Stride {
  const { position, trip } = stride;
  const { watch } = trip;
  if (watch ? ctx.time.now() < watch.until : !isHindered) return stride;
  const left = metresLeft(trip, position);
  const seconds = Math.max(1, (4 * options.radius) / speed);
  if (watch && left < watch.left - (speed * seconds) / 8) return { position, trip: { ...trip, watch: null } };
  const strikes = watch ? watch.strikes + 1 : 0;
  if (strikes === MAX_STRIKES) return { ...stride, end: "blocked" };
  const next = { until: ctx.time.now() + seconds, left: Math.min(left, watch?.left ?? left), strikes };
  return { position, trip: { ...trip, watch: next } };
}

/** Whether it touches someone who stands on its goal, or who has arrived for the same one. */
function joinsCrowdAtGoal(crowd: Crowd, walker: Walker, trip: Trip, others: readonly Neighbour[]): boolean {
  if (trip.links.length > 0 || trip.askedAt !== null || others.every((other) => other.isWalking)) return false;
  const { radius } = crowd.options;
  const { from, speed, dt } = walker;
  const end = trip.points[trip.points.length - 1];
  if (metresLeft(trip, from) > groundDistance(from, end) + radius) return false;
  return others.some((other) => {
    const place: Vec3 = [from[0] + other.x, 0, from[2] + other.z];
    if (other.isWalking || groundDistance(from, place) > TOUCH * radius + speed * dt) return false;
    if (groundDistance(place, end) < 2 * radius) return true;
    const rest = crowd.rests.get(other.id);
    if (rest?.status !== "arrived" || groundDistance(place, end) > groundDistance(from, end)) return false;
    return distanceBetween(rest.goal as Vec3, trip.order.goal) < radius;
  });
}

/** How far it may go before its `stopDistance`. With a link still ahead, the goal is across a gap, so it goes on. */
function metresToStop(trip: Trip, from: Vec3): number {
  const { order, shortfall, askedAt, links } = trip;
  const mayStop = order.stopDistance > 0 && shortfall === null && askedAt === null && links.length === 0;
  return mayStop ? metresLeft(trip, from) - order.stopDistance : Infinity;
}

function canWalkTo({ walk }: Crowd, { polygon, from }: Walker, to: Vec3): boolean {
  return walk.place(polygon, from[0], from[2]).reaches(to);
}

function pastBend(trip: Trip): Trip {
  return { ...trip, points: trip.points.slice(1), links: trip.links.map((link) => ({ ...link, at: link.at - 1 })) };
}
