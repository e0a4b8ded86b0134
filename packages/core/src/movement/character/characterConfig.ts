import { checkNumber, checkOptions, checkWhole } from "../../base/checkOptions.js";
import { ALL_LAYERS } from "../../physics/checkBody.js";
import { STEP_HEIGHT, WALKER_HEIGHT, WALKER_RADIUS } from "../slideWalker.js";
import type { CharacterConfig } from "./characterTypes.js";

export const CHARACTER_OPTIONS = ["radius", "height", "crouchHeight", "stepHeight", "maxSlope", "snapDistance", "mask"];
/** The layer of avatars' bodies. */
export const CHARACTER_LAYER = 0x8000;
const STEEPEST = 1.5;

/** Checks a build, and fills in what it leaves out. */
export function resolveCharacterConfig(owner: string, given: Partial<CharacterConfig>): CharacterConfig {
  checkOptions(owner, given, CHARACTER_OPTIONS);
  const read = (key: keyof CharacterConfig, usual: number, min: number, max: number): number =>
    checkNumber(`${owner}: ${key}`, given[key] ?? usual, min, max);
  const radius = read("radius", WALKER_RADIUS, 0.05, 50);
  const height = read("height", Math.max(WALKER_HEIGHT, 2 * radius), 2 * radius, 100);
  return Object.freeze({
    radius,
    height,
    crouchHeight: read("crouchHeight", Math.max(0.6 * height, 2 * radius), 2 * radius, height),
    stepHeight: read("stepHeight", STEP_HEIGHT, 0, 100),
    maxSlope: read("maxSlope", Math.PI / 4, 0, STEEPEST),
    snapDistance: read("snapDistance", STEP_HEIGHT, 0, 100),
    mask: checkWhole(`${owner}: mask`, given.mask ?? CHARACTER_LAYER - 1, 0, ALL_LAYERS),
  });
}
