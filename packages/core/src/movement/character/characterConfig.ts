import { checkNumber, checkOptions } from "../../base/checkOptions.js";
import { STEP_HEIGHT, WALKER_HEIGHT, WALKER_RADIUS } from "../slideWalker.js";

/** A character's build, in metres and radians. */
export interface CharacterConfig {
  /** Of its capsule. Defaults to 0.35. */
  readonly radius: number;
  /** Defaults to 1.8, and is at least twice the radius. */
  readonly height: number;
  /** Defaults to 0.6 of its height, or twice its radius if that is more. */
  readonly crouchHeight: number;
  /** The highest ledge that it walks up. Defaults to 0.4. */
  readonly stepHeight: number;
  /** The steepest slope that it stands on. Defaults to 45°. */
  readonly maxSlope: number;
  /** The longest drop that it walks down without leaving the ground. Defaults to 0.4. */
  readonly snapDistance: number;
  /** The layers that stop it, as 16 bits. Defaults to all. */
  readonly mask: number;
}

export const CHARACTER_OPTIONS = ["radius", "height", "crouchHeight", "stepHeight", "maxSlope", "snapDistance", "mask"];
const STEEPEST = 1.5;

/** Checks a build, and fills in what it leaves out. */
export function resolveCharacterConfig(owner: string, given: Partial<CharacterConfig>): CharacterConfig {
  checkOptions(owner, given, CHARACTER_OPTIONS);
  const read = (key: keyof CharacterConfig, usual: number, min: number, max: number): number =>
    checkNumber(`${owner}: ${key}`, given[key] ?? usual, min, max);
  const radius = read("radius", WALKER_RADIUS, 0.05, 50);
  const height = read("height", Math.max(WALKER_HEIGHT, 2 * radius), 2 * radius, 100);
  const mask = read("mask", 0xffff, 0, 0xffff);
  if (!Number.isInteger(mask)) throw new RangeError(`${owner}: mask must be a whole number, not ${mask}.`);
  return Object.freeze({
    radius,
    height,
    crouchHeight: read("crouchHeight", Math.max(0.6 * height, 2 * radius), 2 * radius, height),
    stepHeight: read("stepHeight", STEP_HEIGHT, 0, 100),
    maxSlope: read("maxSlope", Math.PI / 4, 0, STEEPEST),
    snapDistance: read("snapDistance", STEP_HEIGHT, 0, 100),
    mask,
  });
}
