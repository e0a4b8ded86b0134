import { checkNumber, checkOptions } from "../../base/checkOptions.js";

/** Which foot lands. */
export type Foot = "left" | "right";

/** How far apart steps land. */
export interface StepCadenceConfig {
  /** Metres from one step to the next. Defaults to 1.4. */
  readonly stride?: number;
  /** The share of a stride after which the first step from rest lands, from 0 to 1. Defaults to 0.25. */
  readonly firstStep?: number;
  /** Scales the stride in this advance alone, as for a crouch or a sprint. Defaults to 1. */
  readonly strideScale?: number;
}

/** Where a mover is in its stride. It is plain data. */
export interface StepCadenceState {
  /** Strides until the next step, or null at rest. */
  readonly remaining: number | null;
  readonly nextFoot: Foot;
}

/** What one advance came to. */
export interface StepCadenceResult {
  readonly state: StepCadenceState;
  /** How many steps landed. */
  readonly steps: number;
  /** The foot of the first of them, or null if none did. */
  readonly foot: Foot | null;
}

/** A step that rounding left this short still lands. */
const SLACK = 1e-9;

/**
 * Counts the steps in `distance` metres over the ground. A distance of 0 is rest. Start with null.
 * @capability Time footsteps by distance
 */
export function advanceStepCadence(
  state: StepCadenceState | null,
  distance: number,
  config: StepCadenceConfig = {},
): StepCadenceResult {
  checkOptions("advanceStepCadence", config, ["stride", "firstStep", "strideScale"]);
  const stride = checkNumber("stride", config.stride ?? 1.4, 0.001);
  const scale = checkNumber("strideScale", config.strideScale ?? 1, 0.001);
  const firstStep = checkNumber("firstStep", config.firstStep ?? 0.25, 0, 1);
  const foot = state?.nextFoot ?? "left";
  if (checkNumber("distance", distance, 0) === 0) {
    return { state: { remaining: null, nextFoot: foot }, steps: 0, foot: null };
  }
  const beyond = distance / (stride * scale) - (state?.remaining ?? firstStep);
  const steps = Math.max(Math.floor(beyond + SLACK) + 1, 0);
  const other = foot === "left" ? "right" : "left";
  const next = { remaining: steps - beyond, nextFoot: steps % 2 === 0 ? foot : other };
  return { state: next, steps, foot: steps > 0 ? foot : null };
}
