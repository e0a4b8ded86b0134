import { checkFlag, checkList, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { valuesEqual } from "../../codec/plainValue.js";
import type { Vec3 } from "../../math/vec3.js";
import { checkPosition } from "../../state/checkPosition.js";
import type { OrderKind, OrderProgress } from "./orderQueue.js";

/** What the built-in orders ask of a unit. `defineOrders` makes one of each entity. */
export interface OrderUnit {
  /** Goes toward a point for a tick, and says how that is going. */
  moveToward(goal: Vec3, dt: number, stopDistance: number): "moving" | "arrived" | "blocked";
  halt(): void;
  /** Fights for a tick if there is an enemy to fight, going after it only if it may `chase`. Gives whether it did. */
  engage?(dt: number, chase: boolean): boolean;
}

/** Where a `move` or an `attack-move` goes. */
export interface MoveOrderPayload {
  readonly to: Vec3;
  /** Metres. Defaults to 0. */
  readonly stopDistance?: number;
}

/** Where a `patrol` goes. */
export interface PatrolOrderPayload {
  readonly waypoints: readonly Vec3[];
  /** Defaults to true. */
  readonly loop?: boolean;
}

const MAX_WAYPOINTS = 256;
const STATUS = { moving: "running", arrived: "completed", blocked: "failed" } as const;
const RUNNING: OrderProgress<never> = { status: "running" };

/** `move`: goes to a place, whatever it meets. It fails if the way is blocked. */
export function defineMoveOrder(): OrderKind<OrderUnit, MoveOrderPayload> {
  return {
    kind: "move",
    check(payload) {
      checkOptions("A move", payload, ["to", "stopDistance"]);
      checkPosition("a move's to", payload.to);
      checkNumber("A move's stopDistance", payload.stopDistance ?? 0, 0);
    },
    update: ({ payload }, unit, dt) => ({ status: STATUS[unit.moveToward(payload.to, dt, payload.stopDistance ?? 0)] }),
  };
}

/** `attack-move`: goes to a place, and fights what it meets on the way. */
export function defineAttackMoveOrder(): OrderKind<OrderUnit, MoveOrderPayload> {
  const move = defineMoveOrder();
  return {
    ...move,
    kind: "attack-move",
    update: (order, unit, dt) => (unit.engage?.(dt, true) ? RUNNING : move.update(order, unit, dt)),
  };
}

/** `patrol`: goes from point to point, and fights what it meets. It skips a point that it cannot reach. */
export function definePatrolOrder(): OrderKind<OrderUnit, PatrolOrderPayload, number> {
  return {
    kind: "patrol",
    check(payload) {
      checkOptions("A patrol", payload, ["waypoints", "loop"]);
      checkFlag("A patrol's loop", payload.loop);
      checkNumber("The number of waypoints", checkList("waypoints", payload.waypoints).length, 1, MAX_WAYPOINTS);
      for (const point of payload.waypoints) checkPosition("a waypoint", point);
    },
    update({ payload: { waypoints, loop = true }, state }, unit, dt) {
      if (unit.engage?.(dt, true) || unit.moveToward(waypoints[state ?? 0], dt, 0) === "moving") return RUNNING;
      const next = ((state ?? 0) + 1) % waypoints.length;
      return { status: next > 0 || loop ? "running" : "completed", state: next };
    },
  };
}

/** `hold`: stays where it is until it is ordered otherwise, and fights what is in range. */
export function defineHoldOrder(): OrderKind<OrderUnit> {
  return {
    kind: "hold",
    check: checkNoPayload,
    update(_order, unit, dt) {
      unit.halt();
      unit.engage?.(dt, false);
      return RUNNING;
    },
  };
}

/** `stop`: halts, and is done. */
export function defineStopOrder(): OrderKind<OrderUnit> {
  return {
    kind: "stop",
    check: checkNoPayload,
    update(_order, unit) {
      unit.halt();
      return { status: "completed" };
    },
  };
}

/** A payload is saved, so a client must not be able to store whatever it likes as one. */
function checkNoPayload(payload: unknown): void {
  if (payload !== null && !valuesEqual(payload, {})) throw new TypeError("This order takes no payload.");
}

/** The five built-in kinds. */
export function standardOrders(): OrderKind<OrderUnit>[] {
  return [defineMoveOrder(), defineAttackMoveOrder(), definePatrolOrder(), defineHoldOrder(), defineStopOrder()];
}
