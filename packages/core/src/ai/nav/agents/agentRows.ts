import { groundDistance, type Vec3, ZERO } from "../../../math/vec3.js";
import type { Table } from "../../../state/table.js";
import { STATE } from "../../../state/worldState.js";
import type { NavGraph } from "../navGraph.js";
import type { NavPathLink, NavPathReason } from "../navMeshTypes.js";
import type { SurfaceWalk } from "../surfaceWalk.js";
import type { NavAgentEvent, NavAgentsContext, NavAgentsOptions, NavFailure } from "./agentTypes.js";

/** What `moveTo` was told. */
export interface TripOrder {
  readonly goal: Vec3;
  readonly speed: number | null;
  readonly stopDistance: number;
  readonly approach: boolean;
}

/** A hindered agent's progress, which is looked at again at game time `until`. */
export interface Watch {
  readonly until: number;
  /** The metres that were left when it began. */
  readonly left: number;
  /** How many looks in a row found no progress. */
  readonly strikes: number;
}

/** An agent under way. It holds points and no polygon, so it outlives a change of mesh. It is not written between bends. */
export interface Trip {
  readonly order: TripOrder;
  /** The game time since which it has waited for a path, or null. */
  readonly askedAt: number | null;
  /** The last point that it passed, and those ahead. Empty before its first path. */
  readonly points: readonly Vec3[];
  readonly links: readonly NavPathLink[];
  /** Why the points end short of the goal, if they do. */
  readonly shortfall: NavPathReason | null;
  /** How near the goal its partial paths have led, or null. Each must lead nearer. */
  readonly nearest: number | null;
  readonly watch: Watch | null;
  /** Set by `stop` on a link. */
  readonly isStopping: boolean;
}

/** An agent at rest. No step looks at these, except to walk round them. */
export interface Rest {
  readonly status: "idle" | "arrived" | "failed";
  readonly goal: Vec3 | null;
  readonly reason: NavFailure | null;
}

/** The rest of an agent without an order. */
export const IDLE: Rest = { status: "idle", goal: null, reason: null };

/** One system's agents in one world. */
export interface Crowd {
  readonly ctx: NavAgentsContext;
  readonly options: Required<NavAgentsOptions>;
  readonly graph: NavGraph;
  readonly walk: SurfaceWalk;
  readonly trips: Table<Trip>;
  readonly rests: Table<Rest>;
}

/** The link that an agent is on. */
export function linkUnder({ links }: Trip): NavPathLink | undefined {
  return links.length > 0 && links[0].at === 0 ? links[0] : undefined;
}

/** Tells the rules, and no client. */
export function announce({ ctx, options }: Crowd, name: string, event: Omit<NavAgentEvent, "system">): void {
  ctx.game.events.emit(name, { ...event, system: options.id }, { to: [] });
}

/** Zeroes an entity's velocity. */
export function standStill({ ctx }: Crowd, id: string): void {
  const { entities } = ctx[STATE];
  entities.setVelocity(entities.slotOf(id) as number, ...ZERO);
}

/** Ends any trip. The caller opens the transaction. */
export function comeToRest(crowd: Crowd, id: string, rest: Rest): void {
  if (crowd.trips.delete(id)) standStill(crowd, id);
  crowd.rests.set(id, rest);
}

/** Ends a trip as arrived, or as failed for a reason, and says so. */
export function endTrip(crowd: Crowd, id: string, { order: { goal } }: Trip, reason: NavFailure | null): void {
  comeToRest(crowd, id, { status: reason ? "failed" : "arrived", goal, reason });
  if (reason) announce(crowd, "nav.failed", { id, goal, reason });
  else announce(crowd, "nav.arrived", { id, goal });
}

/** The same trip, waiting for a new path. It keeps its place in the queue. */
export function replanned({ ctx }: Crowd, trip: Trip): Trip {
  return trip.askedAt === null ? { ...trip, askedAt: ctx.time.now() } : trip;
}

/** The length of the way from a position through the points ahead, seen from above. */
export function metresLeft({ points }: Trip, position: Vec3): number {
  let left = groundDistance(position, points[1]);
  for (let at = 2; at < points.length; at++) left += groundDistance(points[at - 1], points[at]);
  return left;
}
