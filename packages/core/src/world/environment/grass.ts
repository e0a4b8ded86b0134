import { checkColor, checkList, checkNumber, checkOptions, checkSeed } from "../../base/checkOptions.js";
import { checkRange } from "../checkRange.js";
import { checkArea, type EnvironmentArea } from "./area.js";
import type { EnvironmentPart, Land } from "./environmentPart.js";
import { type ScatterField, type ScatterRules, scatterField } from "./scatterField.js";

/** Tufts of grass in the wind. */
export interface GrassEnvironmentConfig {
  /** A rectangle to keep to. Defaults to all the land. */
  readonly area?: EnvironmentArea;
  readonly seed?: string | number;
  /** Tufts to a square metre, at most 16. Defaults to 3. */
  readonly density?: number;
  /** The least and greatest height of a tuft. Defaults to [0.3, 0.6]. */
  readonly bladeHeight?: readonly [min: number, max: number];
  /** Defaults to 0.06 m. */
  readonly bladeWidth?: number;
  /** How far a tip leans out of its tuft, as a share of its height. Defaults to 0.4. */
  readonly bladeBend?: number;
  /** Defaults to 0.35 m. */
  readonly tuftRadius?: number;
  /** How far gusts push a tip, as a share of its height. Defaults to 0.4. */
  readonly windStrength?: number;
  /** From root to tip. */
  readonly colors?: readonly string[];
  /** How much tufts differ in shade, from 0 to 1. Defaults to 0.3. */
  readonly colorVariation?: number;
  /** From 0, where each blade is lit by the way it faces, to 1, where all are lit as level ground. Defaults to 0.8. */
  readonly normalLift?: number;
}

/** Checked grass. */
export interface GrassEnvironmentDescriptor
  extends EnvironmentPart,
    Required<Omit<GrassEnvironmentConfig, "area" | "seed" | "density">> {
  readonly kind: "grass";
  readonly rules: ScatterRules;
  /** Where each tuft stands on some land. Its `scale` is a share of the greatest height. */
  fieldOn(land: Land): ScatterField;
}

const BLADES = ["bladeHeight", "bladeWidth", "bladeBend", "tuftRadius", "colors", "colorVariation", "normalLift"];
const MAX_SLOPE = 0.55;

/**
 * Describes grass for an environment's `vegetation`. It keeps off roads, pads, buildings, water and steep ground.
 * @capability Grow grass that sways in the wind
 */
export function grass(config: GrassEnvironmentConfig = {}): GrassEnvironmentDescriptor {
  checkOptions("grass", config, ["area", "seed", "density", "windStrength", ...BLADES]);
  checkSeed("grass", config.seed);
  const { bladeHeight = [0.3, 0.6], colors = ["#4d8537", "#9cc45c"] } = config;
  const [least, most] = checkRange("grass: bladeHeight", bladeHeight, [0.01, 5]);
  const look = {
    bladeHeight: [least, most] as const,
    bladeWidth: checkNumber("grass: bladeWidth", config.bladeWidth ?? 0.06, 0.001, 1),
    bladeBend: checkNumber("grass: bladeBend", config.bladeBend ?? 0.4, 0, 2),
    tuftRadius: checkNumber("grass: tuftRadius", config.tuftRadius ?? 0.35, 0, 2),
    windStrength: checkNumber("grass: windStrength", config.windStrength ?? 0.4, 0, 2),
    colors: checkList("grass: colors", colors, 1).map((color, at) => checkColor(`grass: colors[${at}]`, color)),
    colorVariation: checkNumber("grass: colorVariation", config.colorVariation ?? 0.3, 0, 1),
    normalLift: checkNumber("grass: normalLift", config.normalLift ?? 0.8, 0, 1),
  };
  if (colors.length > 3) throw new RangeError(`grass: colors holds at most 3, not ${colors.length}.`);
  return grassOf(look, {
    kind: "grass",
    seed: `${config.seed ?? ""}/grass`,
    density: checkNumber("grass: density", config.density ?? 3, 0.01, 16),
    clumping: 0,
    scale: [least / most, 1],
    maxSlope: MAX_SLOPE,
    minHeight: -Number.MAX_VALUE,
    maxHeight: Number.MAX_VALUE,
    area: config.area === undefined ? undefined : checkArea("grass: area", config.area),
    clearance: look.tuftRadius,
    box: undefined,
  });
}

/** Grass of this look, under these rules. */
export function grassOf(
  look: Omit<GrassEnvironmentDescriptor, "kind" | "rules" | "fieldOn">,
  rules: ScatterRules,
): GrassEnvironmentDescriptor {
  return { ...look, kind: "grass", rules, fieldOn: (land) => scatterField(rules, land) };
}
