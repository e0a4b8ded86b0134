import { checkNumber, checkOptions, checkSeed } from "../../base/checkOptions.js";
import { NOISE_SHAPE, type NoiseFieldConfig, noiseField } from "../../math/noise.js";
import type { GroundColorAt } from "../ground/meshGround.js";
import { type TerrainLook, terrainColors } from "../ground/terrainColors.js";
import { resolveDetail, type TerrainDetail } from "../ground/terrainDetail.js";
import { checkBounds, type WorldBounds } from "../worldFeature.js";
import type { EnvironmentPart, HeightAt } from "./environmentPart.js";
import { type TerrainEdits, withEdits } from "./groundEdits.js";

/** Ground from noise. Its `frequency` defaults to 0.01, and its `persistence` to 0.4. */
export interface TerrainEnvironmentConfig extends Omit<NoiseFieldConfig, "amplitude">, TerrainEdits, TerrainLook {
  /** Without them it has no edge. */
  readonly bounds?: WorldBounds;
  /** The most metres that it rises or falls from `baseHeight`. Defaults to 8. */
  readonly height?: number;
  /** Ground of the game's own, to which the noise is added. It must be pure, and use this package's `sin` and `cos`. */
  readonly heightAt?: HeightAt;
}

/** A checked terrain. */
export interface TerrainEnvironmentDescriptor extends EnvironmentPart {
  readonly kind: "terrain";
  /** What it was made from, to which a scene document adds. That of biomes has none. */
  readonly config?: TerrainEnvironmentConfig;
  readonly bounds: WorldBounds | undefined;
  shapeGround(): HeightAt;
  readonly colorAt: GroundColorAt;
  readonly detail: TerrainDetail;
}

const EDITS = ["sculpt", "flatten", "carve"];
const LOOK = ["material", "colors", "materialRegions", "soil", "detail"];

/**
 * Describes the ground of an `environment`.
 * @capability Make hills from a seed, and flatten, sculpt or carve them
 */
export function terrain(config: TerrainEnvironmentConfig = {}): TerrainEnvironmentDescriptor {
  checkOptions("terrain", config, [...NOISE_SHAPE, "bounds", "height", "heightAt", ...EDITS, ...LOOK]);
  checkSeed("terrain", config.seed);
  const { bounds, height = 8, heightAt: own, sculpt, flatten, carve, ...rest } = config;
  const { material, colors, materialRegions, soil, detail, ...shape } = rest;
  const amplitude = checkNumber("terrain: height", height, 0, 10_000);
  const { frequency = 0.01, persistence = 0.4 } = shape;
  const noise = noiseField({ ...shape, frequency, persistence, amplitude }, "terrain");
  // Ground that is all the game's own need not pay for noise.
  const sampleHeight = amplitude > 0 ? noise.sampleHeight : () => shape.baseHeight ?? 0;
  if (own !== undefined && typeof own !== "function") throw new TypeError("terrain: heightAt must be a function.");
  const heightAt = withEdits(own ? (x, z) => own(x, z) + sampleHeight(x, z) : sampleHeight, { sculpt, flatten, carve });
  return {
    kind: "terrain",
    config,
    bounds: bounds && checkBounds(bounds),
    detail: resolveDetail("terrain: detail", detail),
    colorAt: terrainColors(
      { material, colors, materialRegions, soil, detail },
      `${shape.seed ?? ""}`,
      shape.baseHeight,
      amplitude,
    ),
    shapeGround: () => heightAt,
  };
}
