import { distanceBetween, type Vec3 } from "../../../math/vec3.js";
import { STATE } from "../../../state/worldState.js";
import { SKIN } from "../polygons.js";
import { announce, type Crowd, endTrip, linkUnder, metresLeft, type Trip } from "./agentRows.js";

/** Finds paths for those who have waited longest, and among equals by id. One on a link waits for its far end. */
export function planTrips(crowd: Crowd): void {
  const { trips, options } = crowd;
  const waiting: { id: string; trip: Trip; askedAt: number }[] = [];
  for (const id of trips.keys()) {
    const trip = trips.get(id) as Trip;
    if (trip.askedAt !== null && !linkUnder(trip)) waiting.push({ id, trip, askedAt: trip.askedAt });
  }
  waiting.sort((a, b) => a.askedAt - b.askedAt);
  for (const { id, trip } of waiting.slice(0, options.plansPerTick)) plan(crowd, id, trip);
}

function plan(crowd: Crowd, id: string, trip: Trip): void {
  const { mesh, maxNodes } = crowd.options;
  const { entities } = crowd.ctx[STATE];
  const { goal, approach } = trip.order;
  const from = entities.positionAt(entities.slotOf(id) as number);
  let path = mesh.findPath(from, goal, { maxNodes });
  if (approach && path.reason === "goal-off-mesh") {
    const toEdge = mesh.findPath(from, mesh.closestPoint(goal) as Vec3, { maxNodes });
    path = toEdge.status === "complete" ? { ...toEdge, reason: path.reason } : toEdge;
  }
  const { points, links, reason } = path;
  if (points.length === 0 || (path.status === "unreachable" && !approach)) {
    endTrip(crowd, id, trip, reason);
    return;
  }
  const planned = { ...trip, askedAt: null, points: points.length > 1 ? points : [points[0], points[0]] };
  // A path of another length is neither progress nor a setback.
  const watch = trip.watch && {
    ...trip.watch,
    left: trip.watch.left + metresLeft(planned, from) - metresLeft(trip, from),
  };
  crowd.trips.set(id, { ...planned, links, watch, shortfall: reason });
  if (links[0]?.at === 0) announce(crowd, "nav.link", { id, goal, link: links[0].id });
}

/** Ends a trip whose points have run out, or has it wait for more. */
export function finishPath(crowd: Crowd, id: string, trip: Trip, at: Vec3): void {
  const gap = distanceBetween(at, trip.order.goal);
  const spent = { ...trip, points: [], links: [], watch: null };
  if (trip.askedAt !== null) crowd.trips.set(id, spent);
  else if (trip.shortfall === "search-limit" && gap < (trip.nearest ?? Infinity) - SKIN) {
    crowd.trips.set(id, { ...spent, nearest: gap, askedAt: crowd.ctx.time.now() });
  } else endTrip(crowd, id, trip, trip.shortfall);
}
