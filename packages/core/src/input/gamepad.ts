import { checkNumber, checkOptions } from "../base/checkOptions.js";
import { pow } from "../math/exponential.js";
import { clamp } from "../math/scalar.js";
import { PAD_BUTTON_CODES, PAD_STICK_CODES } from "./codes.js";

/** A gamepad at one moment, in the order of the standard mapping. */
export interface GamepadSnapshot {
  /** From -1 to 1, with +y down. */
  readonly axes: readonly number[];
  /** From 0 to 1. */
  readonly buttons: readonly number[];
}

/** How a gamepad feels. */
export interface GamepadTuning {
  /** How far a stick moves before it counts, from 0 to 0.9. Defaults to 0.15. */
  readonly deadZone?: number;
  /** The same for triggers. Defaults to 0.05. */
  readonly triggerDeadZone?: number;
  /** The power to which the left stick's travel is raised. Above 1, it is finer near the middle. Defaults to 1. */
  readonly curve?: number;
  /** The same for the right stick. Defaults to 2. */
  readonly lookCurve?: number;
}

/** Worn sticks stop short of their rim, so this much travel counts as all of it. */
const FULL_TRAVEL = 0.95;

/** Checks a tuning, and fills in its defaults. */
export function resolveGamepadTuning(tuning: GamepadTuning = {}): Required<GamepadTuning> {
  checkOptions("gamepad", tuning, ["deadZone", "triggerDeadZone", "curve", "lookCurve"]);
  return {
    deadZone: checkNumber("gamepad.deadZone", tuning.deadZone ?? 0.15, 0, 0.9),
    triggerDeadZone: checkNumber("gamepad.triggerDeadZone", tuning.triggerDeadZone ?? 0.05, 0, 0.9),
    curve: checkNumber("gamepad.curve", tuning.curve ?? 1, 0.1, 10),
    lookCurve: checkNumber("gamepad.lookCurve", tuning.lookCurve ?? 2, 0.1, 10),
  };
}

/** A stick after a round dead zone and a curve. It keeps its direction, rises from 0 without a step, and is at most 1 long. */
export function resolveStick(x: number, y: number, deadZone: number, curve = 1): [x: number, y: number] {
  const length = Math.sqrt(x * x + y * y);
  const travel = travelOf(length, deadZone);
  if (travel === 0) return [0, 0];
  const shaped = curve === 1 ? travel : pow(travel, curve);
  return [(x / length) * shaped, (y / length) * shaped];
}

/**
 * How far each code of a gamepad is down, from 0 to 1, on whichever of the pads has it furthest. Without pads all are 0.
 * @capability Apply dead zones and curves to gamepads
 */
export function readGamepads(pads: readonly GamepadSnapshot[], tuning?: GamepadTuning): Record<string, number> {
  const { deadZone, triggerDeadZone, curve, lookCurve } = resolveGamepadTuning(tuning);
  const values = Object.fromEntries([...PAD_BUTTON_CODES, ...PAD_STICK_CODES].map((code) => [code, 0]));
  const raise = (code: string, value: number): void => {
    // Three decimals keep a steady hand from changing every frame.
    values[code] = Math.max(values[code], Math.round(1000 * value) / 1000);
  };
  for (const { axes, buttons } of pads) {
    for (const [i, code] of PAD_BUTTON_CODES.entries()) raise(code, travelOf(buttons[i], triggerDeadZone));
    const left = resolveStick(axes[0], axes[1], deadZone, curve);
    const right = resolveStick(axes[2], axes[3], deadZone, lookCurve);
    for (const [i, value] of [...left, ...right].entries()) {
      raise(PAD_STICK_CODES[2 * i + Number(value > 0)], Math.abs(value));
    }
  }
  return values;
}

/** A part that the pad lacks is at rest. */
function travelOf(raw: number, deadZone: number): number {
  return Number.isFinite(raw) ? clamp((raw - deadZone) / (FULL_TRAVEL - deadZone), 0, 1) : 0;
}
