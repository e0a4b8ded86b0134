import { checkCallback, checkNumber, checkOptions } from "../base/checkOptions.js";
import type { InputFrame } from "../input/inputFrame.js";

/** One step of a state. It must be pure, and the same as the authority's. */
export type PredictionStep<S> = (state: S, input: InputFrame, dt: number) => S;

/** A step that the authority has not confirmed, and the state that it led to. */
export interface PredictionRecord<S> {
  readonly tick: number;
  readonly input: InputFrame;
  readonly state: S;
  readonly dt: number;
}

/** A prediction buffer as plain data. */
export interface PredictionSnapshot<S> {
  readonly confirmedTick: number;
  readonly confirmed: S;
  readonly predicted: S;
  readonly records: readonly PredictionRecord<S>[];
}

/** How a prediction starts and steps. */
export interface PredictionConfig<S> {
  readonly initial: S;
  readonly step: PredictionStep<S>;
  /** The most steps that are kept, and so replayed. Older ones count as confirmed. */
  readonly maxTicks: number;
  /** The tick of `initial`. Defaults to 0. */
  readonly startTick?: number;
  /** The seconds of a step that is recorded without its own. Defaults to 1/60. */
  readonly dt?: number;
  /** A greater error is reported as `snapped`, to be shown at once rather than smoothed. Defaults to 2. */
  readonly snapThreshold?: number;
  /** Measures an error. By default it is the straight distance over all the numbers in two states. */
  distance?(a: S, b: S): number;
}

/** What a reconciliation did. */
export interface Reconciliation<S> {
  /** How far the prediction for that tick was from the truth. */
  readonly error: number;
  readonly replayed: number;
  readonly snapped: boolean;
  readonly state: S;
}

/** A state that runs ahead of its authority, and is put right as confirmations come. */
export interface PredictionBuffer<S> {
  /** Takes the step after the last, and gives its result. `observedState` stands in for that, if the caller has stepped. */
  record(input: InputFrame, dt?: number, observedState?: S): S;
  /** Takes the true state after a tick, and replays the later steps on it. A tick before the confirmed one is ignored. */
  reconcile(tick: number, authoritative: S): Reconciliation<S>;
  state(): S;
  /** The tick of `state`. */
  tick(): number;
  snapshot(): PredictionSnapshot<S>;
  restore(next: PredictionSnapshot<S>): void;
}

/**
 * Makes a buffer for predicting a state of your own. `connectWorld` has one already, for the player's body.
 * @capability Predict a state of my own
 */
export function createPredictionBuffer<S>(config: PredictionConfig<S>): PredictionBuffer<S> {
  checkOptions("createPredictionBuffer", config, [
    "initial",
    "step",
    "maxTicks",
    "startTick",
    "dt",
    "snapThreshold",
    "distance",
  ]);
  const { step, distance = (a: S, b: S): number => Math.sqrt(squaredDistance(a, b)) } = config;
  checkCallback("step", step);
  const maxTicks = checkNumber("maxTicks", config.maxTicks, 1);
  const defaultDt = checkNumber("dt", config.dt ?? 1 / 60, 0);
  const snapThreshold = checkNumber("snapThreshold", config.snapThreshold ?? 2, 0);
  let confirmedTick = checkNumber("startTick", config.startTick ?? 0);
  let confirmed = config.initial;
  let records: PredictionRecord<S>[] = [];

  const state = (): S => (records.length > 0 ? records[records.length - 1].state : confirmed);
  const tick = (): number => confirmedTick + records.length;

  function record(input: InputFrame, dt = defaultDt, observedState?: S): S {
    const next = observedState === undefined ? step(state(), input, dt) : observedState;
    records.push({ tick: tick() + 1, input, state: next, dt });
    if (records.length > maxTicks) ({ tick: confirmedTick, state: confirmed } = records.shift() as PredictionRecord<S>);
    return next;
  }

  return {
    record,
    reconcile(at, authoritative) {
      const covered = checkNumber("The tick to reconcile", at) - confirmedTick;
      if (covered < 0) return { error: 0, replayed: 0, snapped: false, state: state() };
      const last = records[Math.min(covered, records.length) - 1];
      const error = distance(last ? last.state : confirmed, authoritative);
      const unconfirmed = records.slice(covered);
      [confirmedTick, confirmed, records] = [at, authoritative, []];
      for (const { input, dt } of unconfirmed) record(input, dt);
      return { error, replayed: unconfirmed.length, snapped: error > snapThreshold, state: state() };
    },
    state,
    tick,
    snapshot: () => ({ confirmedTick, confirmed, predicted: state(), records: [...records] }),
    restore(next) {
      [confirmedTick, confirmed, records] = [next.confirmedTick, next.confirmed, [...next.records]];
    },
  };
}

function squaredDistance(a: unknown, b: unknown): number {
  if (typeof a === "number" && typeof b === "number") return (a - b) * (a - b);
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return 0;
  return Object.entries(a).reduce((sum, [key, value]) => sum + squaredDistance(value, Reflect.get(b, key)), 0);
}
