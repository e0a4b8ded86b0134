import { checkNumber, checkOptions } from "../base/checkOptions.js";

/** How a game is stepped. */
export interface SimulationConfig {
  /** Steps per second, at most 1,000. Without it, each advance is one step as long as the time that passed. */
  readonly hz?: number | "variable";
  /** The most steps that one advance takes. Time beyond them is dropped. Defaults to 5. */
  readonly maxCatchUpSteps?: number;
  /** A move of more metres than this in one step is drawn as a jump, not a glide. Defaults to 10. */
  readonly snapDistance?: number;
}

/** What one advance did. */
export interface SimAdvanceResult {
  readonly steps: number;
  /** The steps that were owed beyond `maxCatchUpSteps`, and will never run. */
  readonly dropped: number;
  readonly tick: number;
  readonly alpha: number;
}

/** A loop's position. */
export interface SimLoopState {
  readonly tick: number;
  /** The real seconds gathered toward the next step. */
  readonly accumulator: number;
}

/** Turns real time into steps. */
export interface SimLoop {
  /** Adds real seconds, and calls `step` for each step that they complete. */
  advance(seconds: number, step: (dt: number, tick: number) => void): SimAdvanceResult;
  /** The number of steps taken. */
  tick(): number;
  /** How far time has gone into the next step, from 0 to 1. Always 1 without a fixed rate. */
  alpha(): number;
  /** The length of a step, or null without a fixed rate. */
  stepSeconds(): number | null;
  /** Changes the given settings from the next advance on. */
  retune(config: SimulationConfig): void;
  snapshot(): SimLoopState;
  restore(state: SimLoopState): void;
}

/** The most steps that one advance takes, unless a game says otherwise. */
export const DEFAULT_CATCH_UP_STEPS = 5;
/** Sums of steps drift by a few bits, so a moment this close to a deadline counts as having reached it. */
export const TIME_EPSILON = 1e-9;

/** Throws if a simulation's settings are unknown or out of range. */
export function checkSimulation(config: SimulationConfig): SimulationConfig {
  checkOptions("simulation", config, ["hz", "maxCatchUpSteps", "snapDistance"]);
  if (config.hz !== "variable") checkNumber("simulation.hz", config.hz ?? 1, 0.001, 1000);
  checkNumber("simulation.maxCatchUpSteps", config.maxCatchUpSteps ?? 1, 1);
  checkNumber("simulation.snapDistance", config.snapDistance ?? 0, 0);
  return config;
}

/** Makes the stepper that every driver uses, so that a game sees the same steps whoever drives it. */
export function createSimLoop(initial: SimulationConfig = {}): SimLoop {
  let config = checkSimulation(initial);
  let tick = 0;
  let accumulator = 0;

  const stepSeconds = (): number | null => (typeof config.hz === "number" ? 1 / config.hz : null);
  const alpha = (): number => (typeof config.hz === "number" ? Math.min(1, accumulator * config.hz) : 1);

  return {
    advance(seconds, step) {
      checkNumber("The seconds to advance by", seconds, 0);
      const fixed = stepSeconds();
      let owed = 1;
      if (fixed !== null) {
        owed = Math.floor((accumulator + seconds + TIME_EPSILON) / fixed);
        accumulator = Math.max(0, accumulator + seconds - owed * fixed);
      }
      const steps = Math.min(owed, Math.floor(config.maxCatchUpSteps ?? DEFAULT_CATCH_UP_STEPS));
      for (let i = 0; i < steps; i++) step(fixed ?? seconds, ++tick);
      return { steps, dropped: owed - steps, tick, alpha: alpha() };
    },
    tick: () => tick,
    alpha,
    stepSeconds,
    retune(patch) {
      config = checkSimulation({ ...config, ...patch });
    },
    snapshot: () => ({ tick, accumulator }),
    restore(state) {
      ({ tick, accumulator } = state);
    },
  };
}
