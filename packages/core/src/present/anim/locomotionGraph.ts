import { checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { namedEntries } from "../../codec/namedEntries.js";
import type { AnimEvent, AnimGraph, AnimState, AnimTransition } from "./animTypes.js";
import { defineAnimGraph } from "./defineAnimGraph.js";

/** The clips of something that walks. */
export interface LocomotionOptions {
  readonly idle: string;
  readonly walk?: string;
  readonly run?: string;
  /** Loops while `airborne` is set. */
  readonly air?: string;
  /** The `speed` at which the walk shows alone. Defaults to 1.5. */
  readonly walkSpeed?: number;
  /** The `speed` from which the run shows alone. Defaults to 4, or to twice `walkSpeed` if that is more. */
  readonly runSpeed?: number;
  /** Defaults to 0.15. */
  readonly fadeSec?: number;
  /** Clips by trigger, each played once. That of `death` holds its last frame until the trigger `revive`. */
  readonly oneShots?: Readonly<Record<string, string>>;
  readonly events?: readonly AnimEvent[];
}

const KEYS = ["idle", "walk", "run", "air", "walkSpeed", "runSpeed", "fadeSec", "oneShots", "events"];
const BASE = "locomotion";

/**
 * A graph of one layer, `base`. Its state `locomotion` blends by `speed`, and each one-shot is a state named as its trigger.
 * @capability Have a character idle, walk, run and play one-shots
 */
export function locomotionGraph(options: LocomotionOptions, name = "locomotionGraph"): AnimGraph {
  checkOptions(name, options, KEYS);
  const { idle, walk, run, air, oneShots = {}, events } = options;
  checkString(`${name}.idle`, idle);
  for (const key of ["walk", "run", "air"] as const) checkString(`${name}.${key}`, options[key] ?? "");
  const walkSpeed = checkNumber(`${name}.walkSpeed`, options.walkSpeed ?? 1.5, 0.001);
  const leastRun = walk === undefined ? 0.001 : walkSpeed + 0.001;
  const runSpeed = checkNumber(`${name}.runSpeed`, options.runSpeed ?? Math.max(4, 2 * walkSpeed), leastRun);
  const duration = checkNumber(`${name}.fadeSec`, options.fadeSec ?? 0.15, 0);

  const points = [{ at: 0, clip: idle }];
  if (walk !== undefined) points.push({ at: walkSpeed, clip: walk });
  if (run !== undefined) points.push({ at: runSpeed, clip: run });
  const states = new Map<string, AnimState>([[BASE, { kind: "blend1D", param: "speed", points, matchSpeed: "speed" }]]);
  if (air !== undefined) states.set("air", { kind: "clip", clip: air });
  for (const [trigger, clip] of namedEntries(`${name}.oneShots`, oneShots)) {
    if (states.has(trigger)) throw new TypeError(`${name}.oneShots cannot have "${trigger}", which names a state.`);
    states.set(trigger, { kind: "clip", clip: checkString(`${name}.oneShots.${trigger}`, clip), loop: false });
  }

  const from = [...states.keys()].filter((state) => state !== "death");
  const ways: AnimTransition[] = [];
  if (states.has("death")) {
    ways.push({ from, to: "death", trigger: "death" }, { from: "death", to: BASE, trigger: "revive" });
  }
  const shots = Object.keys(oneShots).filter((trigger) => trigger !== "death");
  for (const trigger of shots) ways.push({ from, to: trigger, trigger });
  if (shots.length > 0) ways.push({ from: shots, to: BASE, exitTime: 1 });
  if (air !== undefined) {
    ways.push({ from: BASE, to: "air", when: [{ param: "airborne", op: "==", value: true }] });
    ways.push({ from: "air", to: BASE, when: [{ param: "airborne", op: "==", value: false }] });
  }
  const transitions = ways.map((way) => ({ ...way, duration }));
  const layer = { id: "base", entry: BASE, states: Object.fromEntries(states), transitions };
  return defineAnimGraph({ layers: [layer], events }, name);
}
