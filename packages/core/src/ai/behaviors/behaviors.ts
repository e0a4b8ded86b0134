import { checkChoice, checkFlag, checkList, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { freezeValue } from "../../codec/plainValue.js";
import type { Vec3 } from "../../math/vec3.js";
import { checkPosition } from "../../state/checkPosition.js";

/** What all ways of walking take. */
export interface WalkOptions {
  /** Metres per second. Defaults to the entity's `walkSpeed`, or else to 1.5. */
  readonly speed?: number;
}

/** Strolls between random places. */
export interface WanderOptions extends WalkOptions {
  /** Metres from where it began. */
  readonly radius: number;
  /** The mean rest between strolls. Defaults to 2. */
  readonly pauseSeconds?: number;
}

/** Walks from point to point in straight lines, sliding along what is in the way. To find a way round, use nav agents. */
export interface PatrolOptions extends WalkOptions {
  readonly waypoints: readonly Vec3[];
  /** Whether it goes on from the last to the first. Defaults to true; otherwise it ends there. */
  readonly loop?: boolean;
  /** The rest at each. Defaults to 0. */
  readonly pauseSeconds?: number;
}

/** Heads for where an entity will be, until that is gone. */
export interface PursueOptions extends WalkOptions {
  readonly target: string;
  /** It waits this many metres short. Defaults to 1. */
  readonly stopDistance?: number;
}

/** Runs from an entity or a point, and ends once it is clear. */
export interface FleeOptions extends WalkOptions {
  readonly from: string | Vec3;
  /** The metres at which it is clear. */
  readonly distance: number;
}

/** A way of walking, as plain data. An entity has one at a time. */
export type WalkBehavior =
  | ({ readonly kind: "wander" } & WanderOptions)
  | ({ readonly kind: "patrol" } & PatrolOptions)
  | ({ readonly kind: "pursue" } & PursueOptions)
  | ({ readonly kind: "flee" } & FleeOptions);

/** Something that an entity does by itself: a way of walking, or a decision graph's `behavior`. */
export type BehaviorDescriptor = WalkBehavior | { readonly kind: "decide"; readonly graph: string };

const FIELDS = {
  wander: ["speed", "radius", "pauseSeconds"],
  patrol: ["speed", "waypoints", "loop", "pauseSeconds"],
  pursue: ["speed", "target", "stopDistance"],
  flee: ["speed", "from", "distance"],
  decide: ["graph"],
};

/** Gives a frozen copy of a behaviour, or throws with what is wrong. */
export function checkBehavior<T extends BehaviorDescriptor>(behavior: T): T {
  const kind = checkChoice("A behavior's kind", behavior?.kind, Object.keys(FIELDS)) as T["kind"];
  checkOptions(kind, behavior, ["kind", ...FIELDS[kind]]);
  const fields: Record<string, unknown> = { ...behavior };
  const required = { wander: "radius", patrol: "waypoints", pursue: "target", flee: "distance", decide: "graph" }[kind];
  for (const field of FIELDS[kind]) {
    const [name, value] = [`${kind}: ${field}`, fields[field]];
    if (value === undefined && field !== required && field !== "from") continue;
    if (field === "waypoints") for (const point of checkList(name, value as Vec3[], 1)) checkPosition(name, point);
    else if (field === "loop") checkFlag(name, value as boolean);
    else if (field === "target" || field === "graph") checkString(name, value);
    else if (field !== "from") checkNumber(name, value, 0, 10_000);
    else if (typeof value !== "string") checkPosition(name, value as Vec3);
  }
  return freezeValue(behavior, kind);
}

/**
 * Strolls near where it began, around solid objects. Give it to `spawn` in `behaviors`, or to `behave`.
 * @capability Have a creature stroll about
 */
export function wander(options: WanderOptions): WalkBehavior {
  return checkBehavior({ ...options, kind: "wander" });
}

/**
 * Walks a route. Give it to `spawn` in `behaviors`, or to `behave`.
 * @capability Have a guard walk a route
 */
export function patrol(options: PatrolOptions): WalkBehavior {
  return checkBehavior({ ...options, kind: "patrol" });
}

/**
 * Chases an entity. Give it to `spawn` in `behaviors`, or to `behave`.
 * @capability Have a creature chase another
 */
export function pursue(options: PursueOptions): WalkBehavior {
  return checkBehavior({ ...options, kind: "pursue" });
}

/**
 * Runs away. Give it to `spawn` in `behaviors`, or to `behave`.
 * @capability Have a creature run away
 */
export function flee(options: FleeOptions): WalkBehavior {
  return checkBehavior({ ...options, kind: "flee" });
}
