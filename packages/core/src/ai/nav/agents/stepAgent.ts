import { clamp, wrapAngle } from "../../../math/scalar.js";
import { distanceBetween, groundDistance, lerpPoint, type Vec3, yawToward } from "../../../math/vec3.js";
import { STATE } from "../../../state/worldState.js";
import type { NavPathLink } from "../navMeshTypes.js";
import { FOOTING, SNAP_DISTANCE } from "../polygonGrid.js";
import { NONE, SKIN } from "../polygons.js";
import { announce, type Crowd, comeToRest, endTrip, IDLE, linkUnder, standStill, type Trip } from "./agentRows.js";
import { finishPath } from "./planTrips.js";
import { type Stride, walkLeg } from "./walkLeg.js";

/** Moves one agent for one step. Its row is written only if something in it changed. */
export function stepAgent(crowd: Crowd, id: string, dt: number): void {
  const { entities } = crowd.ctx[STATE];
  const before = crowd.trips.get(id) as Trip;
  const slot = entities.slotToMove(id) as number;
  const { movement } = entities.traitsAt(slot);
  const speed = before.order.speed ?? movement.walkSpeed ?? crowd.options.speed;
  if (before.points.length === 0 || movement.frozen || speed === 0 || crowd.ctx.scene.entity.isDead(id)) {
    standStill(crowd, id);
    return;
  }
  const from = entities.positionAt(slot);
  const link = linkUnder(before);
  const { position, trip, end } = link
    ? crossLink(crowd, before, link, from, speed * dt)
    : stride(crowd, slot, before, from, speed, dt);
  crowd.ctx.scene.entity.setPose(id, { position, rotationY: facing(crowd, slot, from, position, dt), dt });

  const nextLink = linkUnder(trip);
  if (trip.isStopping && (!link || trip !== before)) comeToRest(crowd, id, IDLE);
  else if (end === "reached" || trip.points.length === 1) finishPath(crowd, id, trip, position);
  else if (end) endTrip(crowd, id, trip, end);
  else if (nextLink && trip !== before && trip.askedAt !== null) finishPath(crowd, id, trip, position);
  else if (trip !== before) {
    crowd.trips.set(id, trip);
    if (nextLink) announce(crowd, "nav.link", { id, goal: trip.order.goal, link: nextLink.id });
  }
}

/** A step on the mesh, or toward it for one that stands just off it. */
function stride(crowd: Crowd, slot: number, trip: Trip, from: Vec3, speed: number, dt: number): Stride {
  const { grid } = crowd.graph;
  const polygon = grid.under(from[0], from[1], from[2], FOOTING);
  if (polygon !== NONE) return walkLeg(crowd, { slot, polygon, from, speed, dt }, trip);
  const spot = grid.closest(from, SNAP_DISTANCE);
  if (!spot) return { position: from, trip, end: "start-off-mesh" };
  return { position: toward(from, spot.point, speed * dt), trip };
}

/** A link is crossed in a straight line, in the time that its cost would take to walk. */
function crossLink(crowd: Crowd, trip: Trip, link: NavPathLink, from: Vec3, reach: number): Stride {
  const [start, end] = trip.points;
  const length = distanceBetween(start, end);
  if (distanceBetween(start, from) + distanceBetween(from, end) > length + 2 * SNAP_DISTANCE + SKIN) {
    // The game has put it somewhere else.
    const askedAt = trip.askedAt ?? crowd.ctx.time.now();
    return { position: from, trip: { ...trip, askedAt }, end: "reached" };
  }
  const position = link.cost <= reach ? end : toward(from, end, reach * Math.max(length / link.cost, SKIN));
  if (position !== end) return { position, trip };
  const links = trip.links.slice(1).map((other) => ({ ...other, at: other.at - 1 }));
  return { position, trip: { ...trip, points: trip.points.slice(1), links, watch: null } };
}

function toward(from: Vec3, to: Vec3, reach: number): Vec3 {
  const gap = distanceBetween(from, to);
  return gap <= reach + SKIN ? to : lerpPoint(from, to, reach / gap);
}

function facing({ ctx, options }: Crowd, slot: number, from: Vec3, to: Vec3, dt: number): number | undefined {
  if (options.turnSpeed === 0 || groundDistance(from, to) < SKIN) return undefined;
  const yaw = ctx[STATE].entities.pose.read(slot, 3);
  const most = options.turnSpeed * dt;
  return wrapAngle(yaw + clamp(wrapAngle(yawToward(from, to) - yaw), -most, most));
}
