import {
  checkChoice,
  checkColor,
  checkFlag,
  checkNumber,
  checkOptions,
  checkSeed,
  checkString,
} from "../../base/checkOptions.js";
import { checkRange } from "../checkRange.js";
import { checkArea, type EnvironmentArea } from "./area.js";
import type { EnvironmentPart, Land } from "./environmentPart.js";
import { type ScatterField, type ScatterRules, scatterField } from "./scatterField.js";

/** A built-in shape of scenery. */
export type ScatterSpecies = "tree" | "pine" | "bush" | "rock";

/** Plants or rocks of one kind, strewn over the land. */
export interface ScatterEnvironmentConfig {
  /** Gives its shape, its solid box and its defaults. Defaults to "tree". */
  readonly species?: ScatterSpecies;
  /** Drawn in place of that shape: a kind of the shell's `objectModels`, an id of the game's `assets`, or a URL. */
  readonly model?: string;
  /** Of the built-in shape's leaves or stone. */
  readonly color?: string;
  /** Two of one species, model and density need different seeds, or they stand in the same places. */
  readonly seed?: string | number;
  /** How many to a square metre where they are thickest, at most 1. */
  readonly density?: number;
  /** From 0, an even spread, to 1, groves and clearings. Defaults to 0.5. */
  readonly clumping?: number;
  /** The least and greatest factor of its size. */
  readonly scale?: readonly [min: number, max: number];
  /** A rectangle to keep to, about a `position` that defaults to the origin. */
  readonly area?: EnvironmentArea;
  /** The steepest ground that it stands on, in radians. */
  readonly maxSlope?: number;
  readonly minHeight?: number;
  readonly maxHeight?: number;
  /** Whether its trunk or body stops walkers and rays. Defaults to true, but for bushes. */
  readonly solid?: boolean;
}

/** A checked scatter. */
export interface ScatterEnvironmentDescriptor extends EnvironmentPart {
  readonly kind: "scatter";
  readonly species: ScatterSpecies;
  readonly model: string | undefined;
  readonly color: string;
  readonly rules: ScatterRules;
  /** Where each one stands on some land. */
  fieldOn(land: Land): ScatterField;
}

const TRUNK = { maxSlope: 0.5, scale: [0.75, 1.35], clearance: 1.5, box: [0.5, 3, 0.5] } as const;
const SPECIES = {
  tree: { ...TRUNK, density: 0.005, color: "#559441" },
  pine: { ...TRUNK, density: 0.008, color: "#316b48", maxSlope: 0.6 },
  bush: { density: 0.008, color: "#4f8b3d", maxSlope: 0.6, scale: [0.6, 1.3], clearance: 0.9, box: [1.2, 0.9, 1.2] },
  rock: { density: 0.003, color: "#918e88", maxSlope: 0.7, scale: [0.4, 1.6], clearance: 1, box: [1.2, 0.9, 1.1] },
} as const;
const PLACING = ["seed", "density", "clumping", "scale", "area", "maxSlope", "minHeight", "maxHeight"];

/**
 * Describes trees, bushes or rocks for an environment's `vegetation`. They keep off roads, pads, buildings and water.
 * @capability Strew trees, bushes or rocks over a world
 */
export function scatter(config: ScatterEnvironmentConfig = {}): ScatterEnvironmentDescriptor {
  checkOptions("scatter", config, ["species", "model", "color", "solid", ...PLACING]);
  checkSeed("scatter", config.seed);
  const { species = "tree", model, area } = config;
  checkChoice<string>("scatter: species", species, Object.keys(SPECIES));
  if (model !== undefined) checkString("scatter: model", model);
  if (model !== undefined && config.color !== undefined) throw new TypeError("scatter takes model or color, not both.");
  const usual = SPECIES[species];
  const minHeight = checkNumber("scatter: minHeight", config.minHeight ?? -Number.MAX_VALUE);
  const rules: ScatterRules = {
    kind: model ?? species,
    seed: `${config.seed ?? ""}/${species}/${model ?? ""}`,
    density: checkNumber("scatter: density", config.density ?? usual.density, 1e-6, 1),
    clumping: checkNumber("scatter: clumping", config.clumping ?? 0.5, 0, 1),
    scale: checkRange("scatter: scale", config.scale ?? usual.scale, [0.01, 20]),
    maxSlope: checkNumber("scatter: maxSlope", config.maxSlope ?? usual.maxSlope, 0, Math.PI / 2),
    minHeight,
    maxHeight: checkNumber("scatter: maxHeight", config.maxHeight ?? Number.MAX_VALUE, config.minHeight),
    area: area && checkArea("scatter: area", area),
    clearance: usual.clearance,
    box: checkFlag("scatter: solid", config.solid ?? species !== "bush") ? usual.box : undefined,
  };
  return scatterOf({ species, model, color: checkColor("scatter: color", config.color ?? usual.color) }, rules);
}

/** A scatter that looks like another, under these rules. */
export function scatterOf(
  { species, model, color }: Pick<ScatterEnvironmentDescriptor, "species" | "model" | "color">,
  rules: ScatterRules,
): ScatterEnvironmentDescriptor {
  const fieldOn = (land: Land): ScatterField => scatterField(rules, land);
  return {
    kind: "scatter",
    species,
    model,
    color,
    rules,
    fieldOn,
    solidsOn: rules.box && ((land) => fieldOn(land).solidsNear),
  };
}
