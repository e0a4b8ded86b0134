import { checkNumber, checkOptions, checkSeed, checkWhole } from "../../base/checkOptions.js";
import { seededStreams } from "../../math/rng.js";
import { type BuildingKit, buildingKitVariantCounts, defineBuildingKit } from "../buildings/buildingKit.js";
import type { BuildingConfig, BuildingPaletteOverrides, BuildingStyle } from "../buildings/buildingTypes.js";
import { createBuildingConfig } from "../buildings/createBuildingConfig.js";
import { type BuildingLotOptions, deriveBuildingLots } from "../buildings/deriveBuildingLots.js";
import { checkFloorRange, checkFootprint, configOnLot, MAX_BUILDINGS } from "../buildings/generateBuildingDistrict.js";
import { checkPlanPoint, frameAt, type PlanPoint, type PlanRect } from "../plan/planGeometry.js";
import type { EnvironmentPart, HeightAt } from "./environmentPart.js";
import { inAny, searchAmong, solidOfBuilding } from "./fixedSolids.js";

/** Roads to line with buildings that face them. */
export type BuildingFrontageConfig = Pick<BuildingLotOptions, "roads" | "setback" | "sides" | "maxLots">;

/** A group of generated buildings. */
export interface BuildingEnvironmentConfig {
  readonly seed?: string | number;
  /** The middle of a grid of `count` buildings, which defaults to 1 and is at most 2,500. */
  readonly position?: PlanPoint;
  readonly count?: number;
  /** In place of that grid. */
  readonly along?: BuildingFrontageConfig;
  /** Defaults to 12 m along the front by 9 m. */
  readonly footprint?: PlanRect["footprint"];
  /** The fewest and the most. Defaults to 2 and 4. */
  readonly stories?: readonly [min: number, max: number];
  /** Defaults to 3. */
  readonly storyHeight?: number;
  /** The metres between neighbours. Defaults to 4. */
  readonly spacing?: number;
  readonly style?: BuildingStyle;
  readonly palette?: BuildingPaletteOverrides;
  readonly kit?: BuildingKit;
}

/** A checked group of buildings. */
export interface BuildingEnvironmentDescriptor extends EnvironmentPart {
  readonly kind: "building";
  readonly kit: BuildingKit | undefined;
  /** Its buildings, each with its door on the ground. */
  buildingsOn(heightAt: HeightAt): BuildingConfig[];
}

const OPTIONS = [
  "seed",
  "position",
  "count",
  "along",
  "footprint",
  "stories",
  "storyHeight",
  "spacing",
  "style",
  "palette",
  "kit",
];

/**
 * Describes solid buildings for an `environment`.
 * @capability Put generated buildings in a world
 */
export function building(config: BuildingEnvironmentConfig = {}): BuildingEnvironmentDescriptor {
  checkOptions("building", config, OPTIONS);
  checkSeed("building", config.seed);
  const { seed = "buildings", style, palette } = config;
  const kit = config.kit && defineBuildingKit(config.kit);
  const [least, most] = checkFloorRange("building: stories", config.stories ?? [2, 4]);
  const floorHeight = checkNumber("building: storyHeight", config.storyHeight ?? 3, 0.5, 50);
  const base = { style, palette, floorHeight, variants: kit && buildingKitVariantCounts(kit) };
  createBuildingConfig(base);
  const lots = lotsOf(config);

  const buildingsOn = (heightAt: HeightAt): BuildingConfig[] =>
    lots.map((lot, index) => {
      const id = `building-${index}`;
      const floors = least + Math.floor(seededStreams(seed)(id)() * (most - least + 1));
      const baseY = heightAt(...frameAt(lot.center, lot.rotationY)(0, lot.footprint.d / 2));
      return createBuildingConfig({ ...configOnLot(lot, base), id, seed: `${seed}/${index}`, floors, baseY });
    });

  return {
    kind: "building",
    kit,
    buildingsOn,
    takes: inAny(lots),
    solidsOn: ({ heightAt }) => searchAmong(buildingsOn(heightAt).map(solidOfBuilding)),
  };
}

function lotsOf({ along, position, count, ...config }: BuildingEnvironmentConfig): PlanRect[] {
  const footprint = checkFootprint("building: footprint", config.footprint ?? { w: 12, d: 9 });
  const spacing = checkNumber("building: spacing", config.spacing ?? 4, 0, 1000);
  if (along) {
    checkOptions("building: along", along, ["roads", "setback", "sides", "maxLots"]);
    if (position || count !== undefined)
      throw new TypeError("building takes along, or position and count, but not both.");
    return deriveBuildingLots({ ...along, footprint, spacing });
  }
  const [x, z] = checkPlanPoint("building: position", position ?? [0, 0]);
  const length = checkWhole("building: count", count ?? 1, 1, MAX_BUILDINGS);
  const columns = Math.ceil(Math.sqrt(length));
  const rows = Math.ceil(length / columns);
  return Array.from({ length }, (_, index) => ({
    center: [
      x + ((index % columns) - (columns - 1) / 2) * (footprint.w + spacing),
      z + (Math.floor(index / columns) - (rows - 1) / 2) * (footprint.d + spacing),
    ],
    rotationY: 0,
    footprint,
  }));
}
