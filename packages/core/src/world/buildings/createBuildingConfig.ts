import { checkChoice, checkColor, checkNumber, checkOptions, checkSeed, checkString } from "../../base/checkOptions.js";
import { seededStreams } from "../../math/rng.js";
import { clamp } from "../../math/scalar.js";
import { checkPlanPoint } from "../plan/planGeometry.js";
import { DEFAULT_BUILDING_STYLE, STYLES, USUAL_CHANCES } from "./buildingStyles.js";
import {
  type BuildingConfig,
  type BuildingConfigInput,
  type BuildingStyle,
  type BuildingVariantCounts,
  PART_KINDS,
} from "./buildingTypes.js";

const PLACE = ["id", "seed", "center", "baseY", "rotationY"];
const SHAPE = ["floors", "baysWide", "baysDeep", "bayWidth", "bayDepth", "floorHeight", "roof"];
const LOOK = ["style", "palette", "probabilities", "variants"];
const USUAL_VARIANTS = Object.fromEntries(PART_KINDS.map((kind) => [kind, 3])) as BuildingVariantCounts;

/**
 * Fills in a building's config. Counts and chances are brought within their ranges. What has no sensible value, such as a
 * negative size or an unknown style, throws.
 */
export function createBuildingConfig(input: BuildingConfigInput = {}): BuildingConfig {
  checkOptions("A building", input, [...PLACE, ...SHAPE, ...LOOK]);
  checkSeed("A building", input.seed);
  const { seed = "building", style = DEFAULT_BUILDING_STYLE } = input;
  const { walls, accents, colors, roof, chances } =
    STYLES[checkChoice("A building's style", style, Object.keys(STYLES) as BuildingStyle[])];
  const rng = seededStreams(seed)("colors");
  const [wall, accent] = [walls, accents].map((choices) => choices[Math.floor(rng() * choices.length)]);
  const count = (name: string, value: unknown, most: number): number =>
    clamp(Math.round(checkNumber(`A building's ${name}`, value, 0)), 1, most);
  const metres = (name: string, value: unknown): number => checkNumber(`A building's ${name}`, value, 0.5, 50);
  return {
    id: checkString("A building's id", input.id ?? "building"),
    seed,
    center: checkPlanPoint("a building's center", input.center ?? [0, 0]),
    baseY: checkNumber("A building's baseY", input.baseY ?? 0),
    rotationY: checkNumber("A building's rotationY", input.rotationY ?? 0),
    floors: count("floors", input.floors ?? 4, 100),
    baysWide: count("baysWide", input.baysWide ?? 4, 64),
    baysDeep: count("baysDeep", input.baysDeep ?? 3, 64),
    bayWidth: metres("bayWidth", input.bayWidth ?? 3),
    bayDepth: metres("bayDepth", input.bayDepth ?? input.bayWidth ?? 3),
    floorHeight: metres("floorHeight", input.floorHeight ?? 3),
    style,
    roof: checkChoice("A building's roof", input.roof ?? roof, ["flat", "gable"]),
    palette: filled("palette", { ...colors, wall, accent }, input.palette, (name, color) =>
      checkColor(`A building's ${name}`, color),
    ),
    probabilities: filled("probabilities", { ...USUAL_CHANCES, ...chances }, input.probabilities, (name, chance) =>
      clamp(checkNumber(`A building's ${name}`, chance), 0, 1),
    ),
    variants: filled("variants", USUAL_VARIANTS, input.variants, (name, value) => count(name, value, 1000)),
  };
}

function filled<K extends string, V>(
  field: string,
  defaults: Readonly<Record<K, V>>,
  given: Partial<Record<K, V>> = {},
  check: (name: string, value: V) => V,
): Record<K, V> {
  const keys = Object.keys(defaults) as K[];
  checkOptions(`A building's ${field}`, given, keys);
  return Object.fromEntries(keys.map((key) => [key, check(`${field}.${key}`, given[key] ?? defaults[key])])) as Record<
    K,
    V
  >;
}
