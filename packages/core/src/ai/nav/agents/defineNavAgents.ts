import { checkFlag, checkNumber, checkOptions, checkString, checkWhole } from "../../../base/checkOptions.js";
import { distanceBetween } from "../../../math/vec3.js";
import { checkPosition } from "../../../state/checkPosition.js";
import type { Table } from "../../../state/table.js";
import { ENTITY_PREFIX, type HasState, STATE } from "../../../state/worldState.js";
import { endWalk } from "../../behaviors/entityBehaviors.js";
import { addMover } from "../../behaviors/movers.js";
import { graphOf, MAX_NODES } from "../createNavMesh.js";
import { SurfaceWalk } from "../surfaceWalk.js";
import {
  type Crowd,
  comeToRest,
  IDLE,
  linkUnder,
  type Rest,
  replanned,
  type Trip,
  type TripOrder,
} from "./agentRows.js";
import type { NavAgentState, NavAgents, NavAgentsContext, NavAgentsOptions, NavMoveOptions } from "./agentTypes.js";
import { planTrips } from "./planTrips.js";
import { stepAgent } from "./stepAgent.js";

/** The mesh behind each agents' system, so that devtools can draw it. */
export const meshOfSystem = /* @__PURE__ */ new WeakMap<object, NavAgents["mesh"]>();

const UNPLANNED: Omit<Trip, "order"> = {
  askedAt: null,
  points: [],
  links: [],
  shortfall: null,
  nearest: null,
  watch: null,
  isStopping: false,
};

/**
 * Defines agents that find and follow paths on a mesh, and keep out of each other's way. Their rows are saved, undone
 * and replayed with the world, are sent to nobody, and go when their entity does. Agents at rest cost a step nothing.
 * @capability Have creatures follow paths and avoid each other
 */
export function defineNavAgents(given: NavAgentsOptions): NavAgents {
  const options = checkAgentsOptions(given);
  const graph = graphOf("defineNavAgents: mesh", options.mesh);
  const walk = new SurfaceWalk(graph);
  const [tripsName, restsName] = ["navTrips", "navRests"].map((name) => `${ENTITY_PREFIX}${name}:${options.id}`);

  function crowdOf(ctx: NavAgentsContext): Crowd {
    const { tables, journal } = ctx[STATE];
    journal.requireWritable("ordering an agent");
    const trips = tables.get(tripsName) as Table<Trip> | undefined;
    if (!trips?.defined) throw new Error(`Agents "${options.id}" are not installed. Add their system to \`systems\`.`);
    return { ctx, options, graph, walk, trips, rests: tables.get(restsName) as Table<Rest> };
  }

  function state(ctx: HasState, id: string): NavAgentState {
    const { tables } = ctx[STATE];
    const trip = tables.get(tripsName)?.get(id) as Trip | undefined;
    if (!trip) return { ...((tables.get(restsName)?.get(id) as Rest | undefined) ?? IDLE), path: [], link: null };
    const status = trip.askedAt !== null && trip.points.length === 0 ? "planning" : "moving";
    return {
      status,
      goal: trip.order.goal,
      reason: null,
      path: trip.points.slice(1),
      link: linkUnder(trip)?.id ?? null,
    };
  }

  /** Changes an agent atomically, if its entity is there. */
  function change(ctx: NavAgentsContext, id: string, work: (crowd: Crowd, trip: Trip | undefined) => void): boolean {
    const crowd = crowdOf(ctx);
    if (!ctx[STATE].entities.slots.has(checkString("An agent's id", id))) return false;
    ctx[STATE].journal.transact(() => work(crowd, crowd.trips.get(id)));
    return true;
  }

  const stop: NavAgents["stop"] = (ctx, id) =>
    change(ctx, id, (crowd, trip) => {
      if (trip && linkUnder(trip)) crowd.trips.set(id, { ...trip, isStopping: true });
      else if (crowd.rests.get(id)?.status !== "idle") comeToRest(crowd, id, IDLE);
    });

  const agents: NavAgents = {
    mesh: options.mesh,
    system: {
      id: options.id,
      create(ctx) {
        const world = ctx[STATE];
        for (const name of [tripsName, restsName]) world.table({ name, visibility: "nobody" });
        const { trips } = crowdOf(ctx);
        addMover(world, { moves: (id) => trips.has(id), release: (id) => stop(ctx, id) });
      },
      update(ctx, dt) {
        const crowd = crowdOf(ctx);
        if (crowd.trips.size === 0 || dt === 0) return;
        const ids = crowd.trips.keys();
        planTrips(crowd);
        for (const id of ids) if (crowd.trips.has(id)) stepAgent(crowd, id, dt);
      },
    },
    moveTo(ctx, id, goal, move = {}) {
      const order = { goal: checkPosition(`the goal of agent "${id}"`, goal), ...checkMoveOptions(move) };
      return change(ctx, id, (crowd, trip) => {
        endWalk(ctx[STATE], id);
        if (trip && !trip.isStopping && isSameRoute(trip.order, order)) {
          const isSame = trip.order.speed === order.speed && trip.order.stopDistance === order.stopDistance;
          if (!isSame) crowd.trips.set(id, { ...trip, order });
          return;
        }
        crowd.rests.delete(id);
        crowd.trips.set(id, replanned(crowd, { ...(trip ?? UNPLANNED), order, ...FRESH }));
      });
    },
    stop,
    status: (ctx, id) => state(ctx, id).status,
    state,
  };
  meshOfSystem.set(agents.system, options.mesh);
  return agents;
}

/** What a new order forgets. */
const FRESH = { nearest: null, watch: null, isStopping: false };

function isSameRoute(a: TripOrder, b: TripOrder): boolean {
  return distanceBetween(a.goal, b.goal) === 0 && a.approach === b.approach;
}

function checkAgentsOptions(options: NavAgentsOptions): Required<NavAgentsOptions> {
  checkOptions("defineNavAgents", options, ["mesh", "id", "speed", "radius", "turnSpeed", "plansPerTick", "maxNodes"]);
  return {
    mesh: options.mesh,
    id: checkString("defineNavAgents: id", options.id ?? "nav"),
    speed: checkNumber("defineNavAgents: speed", options.speed ?? 3.5, 0.001, 1000),
    radius: checkNumber("defineNavAgents: radius", options.radius ?? 0.35, 0, 100),
    turnSpeed: checkNumber("defineNavAgents: turnSpeed", options.turnSpeed ?? 10, 0),
    plansPerTick: checkWhole("defineNavAgents: plansPerTick", options.plansPerTick ?? 64, 1),
    maxNodes: checkWhole("defineNavAgents: maxNodes", options.maxNodes ?? MAX_NODES, 1),
  };
}

function checkMoveOptions(options: NavMoveOptions): Omit<TripOrder, "goal"> {
  checkOptions("moveTo", options, ["speed", "stopDistance", "approach"]);
  return {
    speed: options.speed === undefined ? null : checkNumber("moveTo: speed", options.speed, 0.001, 1000),
    stopDistance: checkNumber("moveTo: stopDistance", options.stopDistance ?? 0, 0),
    approach: checkFlag("moveTo: approach", options.approach),
  };
}
