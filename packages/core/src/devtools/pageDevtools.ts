// `tunable` and `measureProfile` stay in a game's rules for good, so they use only their own part of the page's tools,
// and a bundler drops the rest.

import { platformScheduler } from "../base/platformDefaults.js";
import { assemble, type Devtools, type DevtoolsSnapshot } from "./createDevtools.js";
import { createProfiler } from "./timing/profiler.js";
import { createControls, type DevtoolsControl, type Tunable } from "./tuning/controls.js";
import type { TunableOptions } from "./tuning/tunableSchema.js";

const now = (): number => platformScheduler.now();
const profiler = /* @__PURE__ */ createProfiler(now);
const byName = /* @__PURE__ */ new Map<string, DevtoolsControl>();
const controls = /* @__PURE__ */ createControls(byName);

/** The tools of this page or process, which the overlay shows. */
export const devtools: Devtools = /* @__PURE__ */ assemble(now, profiler, byName);

/**
 * Declares a value that the overlay can change. It is not world state: it is not saved, sent or replayed. Give it a
 * literal name and value, so that a change can be written back to the source.
 * @capability Tune a value while the game runs
 */
export function tunable<T>(name: string, initial: T, options?: TunableOptions<T>): Tunable<T> {
  return controls.register(name, initial, options);
}

/**
 * Runs synchronous work, and counts its time as a phase of the frame. It reads the clock twice.
 * @capability Time a part of my own code
 */
export function measureProfile<T>(name: string, fn: () => T): T {
  return profiler.measure(name, fn);
}

/**
 * All that the overlay shows, as plain data.
 * @capability Read frame timings and long frames from a script
 */
export function snapshotDevtools(): DevtoolsSnapshot {
  return devtools.snapshot();
}

/** Gives an object like `target` whose named methods report how long their promises take to settle. */
export function instrumentLatency<T extends object>(
  target: T,
  methods: readonly (keyof T)[],
  record: (ms: number) => void = devtools.latency.record,
): T {
  const timed = new Map<PropertyKey, unknown>();
  for (const key of methods) {
    const method = target[key];
    if (typeof method !== "function") throw new TypeError(`instrumentLatency: "${String(key)}" is not a method.`);
    timed.set(key, (...values: unknown[]): unknown => {
      const startMs = now();
      const result: unknown = method.apply(target, values);
      const note = (): void => record(now() - startMs);
      if (result instanceof Promise) result.then(note, note);
      return result;
    });
  }
  // The proxy is over a stand-in, as one over a frozen target could not give other methods.
  const read = (_: T, key: PropertyKey): unknown => timed.get(key) ?? Reflect.get(target, key);
  return new Proxy(Object.create(target), { get: read });
}
