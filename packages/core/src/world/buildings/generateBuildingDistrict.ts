import { checkNumber, checkOptions, checkSeed, checkWhole } from "../../base/checkOptions.js";
import { seededStreams } from "../../math/rng.js";
import { checkRange } from "../checkRange.js";
import { checkPlanPoint, type PlanPoint, type PlanRect } from "../plan/planGeometry.js";
import type { BuildingConfigInput, GeneratedBuilding } from "./buildingTypes.js";
import { generateBuilding } from "./generateBuilding.js";

/** Buildings in rows and columns. */
export interface BuildingGridConfig {
  /** Along Z and along X. There are at most 2,500 buildings. */
  readonly rows: number;
  readonly columns: number;
  /** The middle of the district. */
  readonly origin?: PlanPoint;
  /** Each building's footprint. Defaults to 12 m by 9 m. */
  readonly lotSize?: PlanRect["footprint"];
  /** The metres between them. Defaults to 8. */
  readonly streetWidth?: number;
  /** The fewest and the most floors. Defaults to 2 and 6. */
  readonly floorRange?: readonly [min: number, max: number];
  readonly seed?: string | number;
  /** What they have in common, such as a style. A lot sets each one's id, seed, place, size and floors. */
  readonly base?: BuildingConfigInput;
}

/** The most buildings of one district, frontage or city. */
export const MAX_BUILDINGS = 2500;

/** The config of a building that fills a lot, with bays as near to the base's `bayWidth` as fit. */
export function configOnLot(
  { center, rotationY, footprint: { w, d } }: PlanRect,
  base: BuildingConfigInput,
): BuildingConfigInput {
  const bay = checkNumber("A building's bayWidth", base.bayWidth ?? 3, 0.5, 50);
  const [baysWide, baysDeep] = [w / bay, d / (base.bayDepth ?? bay)].map((bays) =>
    Math.min(Math.max(1, Math.round(bays)), 64),
  );
  return { ...base, center, rotationY, baysWide, baysDeep, bayWidth: w / baysWide, bayDepth: d / baysDeep };
}

/** Gives a checked footprint. */
export function checkFootprint(name: string, footprint: PlanRect["footprint"]): PlanRect["footprint"] {
  checkOptions(name, footprint, ["w", "d"]);
  return { w: checkNumber(`${name}.w`, footprint.w, 1, 200), d: checkNumber(`${name}.d`, footprint.d, 1, 200) };
}

/** Gives a checked range of floors. */
export function checkFloorRange(name: string, range: readonly [number, number]): readonly [number, number] {
  return checkRange(name, range, [1, 100], checkWhole);
}

/**
 * Makes a grid of buildings, row by row. Each depends only on the seed and its own row and column.
 * @capability Generate a district of buildings
 */
export function generateBuildingDistrict(config: BuildingGridConfig): GeneratedBuilding[] {
  const name = "generateBuildingDistrict";
  checkOptions(name, config, ["rows", "columns", "origin", "lotSize", "streetWidth", "floorRange", "seed", "base"]);
  checkSeed(name, config.seed);
  const [rows, columns] = [
    checkWhole(`${name}: rows`, config.rows, 1),
    checkWhole(`${name}: columns`, config.columns, 1),
  ];
  checkWhole(`${name}: rows times columns`, rows * columns, 1, MAX_BUILDINGS);
  const [x, z] = checkPlanPoint(`${name}: origin`, config.origin ?? [0, 0]);
  const footprint = checkFootprint(`${name}: lotSize`, config.lotSize ?? { w: 12, d: 9 });
  const street = checkNumber(`${name}: streetWidth`, config.streetWidth ?? 8, 0);
  const [least, most] = checkFloorRange(`${name}: floorRange`, config.floorRange ?? [2, 6]);
  const { seed = "district", base = {} } = config;
  return Array.from({ length: rows * columns }, (_, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    const id = `${base.id ?? "building"}-${row}-${column}`;
    const center: PlanPoint = [
      x + (column - (columns - 1) / 2) * (footprint.w + street),
      z + (row - (rows - 1) / 2) * (footprint.d + street),
    ];
    const floors = least + Math.floor(seededStreams(seed)(id)() * (most - least + 1));
    return generateBuilding({
      ...configOnLot({ center, rotationY: 0, footprint }, base),
      id,
      seed: `${seed}/${id}`,
      floors,
    });
  });
}
