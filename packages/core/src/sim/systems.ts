import { checkCallbacks, checkChoice, checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import type { Journal } from "../state/journal.js";
import { cappedRuns, periodsIn } from "./callbackTimers.js";

/** When a system's `update` runs. Rates follow game time, so they need no state and agree after a restart. */
export type SystemTick =
  /** Once in every step, with that step's `dt`. */
  | { readonly type: "frame" }
  /** `rate` times per game second, always with a `dt` of `1 / rate`, several times in a step if need be. */
  | { readonly type: "fixed"; readonly rate: number }
  /** Every so many game seconds, at most once in a step, with a `dt` of the periods that have passed. */
  | { readonly type: "interval"; readonly every: number };

/** Written as a method, so that a listener may declare the type of its payload, and otherwise gets `unknown`. */
type SystemListener<C> = { listen(ctx: C, payload: unknown): void }["listen"];

/** A part of a game's rules. Each call of one of its functions is atomic. */
export interface System<C> {
  readonly id: string;
  /** Defaults to every step. */
  readonly tick?: SystemTick;
  /** Lower runs first, and equals run in the order that the game lists them. Defaults to 0. */
  readonly order?: number;
  /** The ids of systems that must be installed and run before this one, whatever their `order`. */
  readonly dependsOn?: readonly string[];
  /** Runs at each boot before `onInit`. The place to define commands and stages. */
  create?(ctx: C): void;
  /** Runs at each boot after `onInit`. Like `onInit`'s, its writes are replaced by saved state. */
  start?(ctx: C): void;
  update?(ctx: C, dt: number): void;
  /** Listeners, by the name of their event. */
  readonly events?: Readonly<Record<string, SystemListener<C>>>;
}

/** Throws if a system has a wrong or unknown field. */
export function checkSystem<C>(system: System<C>): System<C> {
  const label = `System "${checkString("A system's id", system?.id)}"`;
  checkOptions(label, system, ["id", "tick", "order", "dependsOn", "create", "start", "update", "events"]);
  checkNumber(`${label}: order`, system.order ?? 0);
  checkCallbacks(`${label}: `, system, ["create", "start", "update"]);
  checkCallbacks(`${label}: events.`, system.events ?? {}, Object.keys(system.events ?? {}));
  const { tick } = system;
  if (tick === undefined) return system;
  if (!system.update) throw new TypeError(`${label} has a tick but no update function.`);
  checkChoice(`${label}: tick.type`, tick.type, ["frame", "fixed", "interval"]);
  checkOptions(`${label}: tick`, tick, ["type", ...{ frame: [], fixed: ["rate"], interval: ["every"] }[tick.type]]);
  if (tick.type === "fixed") checkNumber(`${label}: tick.rate`, tick.rate, 1e-6, 1000);
  if (tick.type === "interval") checkNumber(`${label}: tick.every`, tick.every, 1e-6);
  return system;
}

/** Puts systems in the order that they run. A repeated id, a missing dependency or a cycle throws. */
export function orderSystems<C>(systems: readonly System<C>[]): System<C>[] {
  const byId = new Map<string, System<C>>();
  for (const system of systems) {
    if (byId.has(checkSystem(system).id)) throw new Error(`Two systems have the id "${system.id}".`);
    byId.set(system.id, system);
  }
  const ordered = new Set<System<C>>();
  const visit = (system: System<C>, path: readonly string[]): void => {
    if (path.includes(system.id)) throw new Error(`Systems depend on each other: ${[...path, system.id].join(" → ")}.`);
    if (ordered.has(system)) return;
    for (const id of system.dependsOn ?? []) {
      const dependency = byId.get(id);
      if (!dependency) throw new Error(`System "${system.id}" depends on "${id}", which is not in the game's systems.`);
      visit(dependency, [...path, system.id]);
    }
    ordered.add(system);
  };
  for (const system of [...systems].sort((a, b) => (a.order ?? 0) - (b.order ?? 0))) visit(system, []);
  return [...ordered];
}

/** Runs a system as often as a step of `dt`, from game time `from`, owes it. */
export function updateSystem<C>(journal: Journal, system: System<C>, ctx: C, from: number, dt: number): void {
  if (!system.update) return;
  const run = (seconds: number): boolean =>
    journal.attempt(`system "${system.id}"`, () => system.update?.(ctx, seconds));
  const { tick } = system;
  if (tick === undefined || tick.type === "frame") {
    run(dt);
    return;
  }
  const period = tick.type === "fixed" ? 1 / tick.rate : tick.every;
  const owed = periodsIn(from + dt, period) - periodsIn(from, period);
  if (tick.type === "fixed") for (let left = cappedRuns(owed); left > 0; left--) run(period);
  else if (owed > 0) run(owed * period);
}
