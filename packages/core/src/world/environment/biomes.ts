import {
  checkChoice,
  checkColor,
  checkList,
  checkNumber,
  checkOptions,
  checkSeed,
  checkString,
} from "../../base/checkOptions.js";
import { addScaled, type Vec3 } from "../../math/vec3.js";
import { resolveDetail, type TerrainDetailConfig } from "../ground/terrainDetail.js";
import { checkBounds, type WorldBounds } from "../worldFeature.js";
import { biomeShares } from "./biomeShares.js";
import {
  ENVIRONMENT_FIELDS,
  type EnvironmentWorldConfig,
  type EnvironmentWorldFeature,
  environment,
} from "./environment.js";
import { type GrassEnvironmentDescriptor, grassOf } from "./grass.js";
import { type ScatterEnvironmentDescriptor, scatterOf } from "./scatter.js";
import { type TerrainEnvironmentConfig, type TerrainEnvironmentDescriptor, terrain } from "./terrain.js";

/** How the day looks in a biome. What is left out is as the world's `sky` has it. */
export interface BiomeSky {
  readonly zenithColor?: string;
  /** Of the horizon and the fog. */
  readonly horizonColor?: string;
  /** Multiplies the light of the sun and the moon, by 0 to 10. */
  readonly sunScale?: number;
  /** Multiplies the light from all around, by 0 to 10. */
  readonly ambientScale?: number;
}

/** One kind of country. */
export interface BiomeConfig {
  readonly id: string;
  /** The options of `terrain`, but for `bounds` and all of `detail` but `sweeps`, which are the whole world's. */
  readonly terrain?: Omit<TerrainEnvironmentConfig, "bounds" | "detail"> & {
    readonly detail?: Pick<TerrainDetailConfig, "sweeps">;
  };
  readonly vegetation?: EnvironmentWorldConfig["vegetation"];
  /**
   * It needs the world to have a `sky`, and fades in as the camera crosses the border.
   * @capability Give a biome a sky and light of its own
   */
  readonly sky?: BiomeSky;
  /** How common its regions are beside the others'. Defaults to 1. */
  readonly weight?: number;
}

/** An environment whose terrain is a blend of biomes. */
export interface BiomesWorldConfig extends Omit<EnvironmentWorldConfig, "terrain"> {
  /** From 1 to 16. */
  readonly biomes: readonly BiomeConfig[];
  readonly seed?: string | number;
  /** Random "regions", the default, or "bands" in their order along Z, centred on the origin. The outer two have no end. */
  readonly layout?: "regions" | "bands";
  /** The metres across a region or a band. Defaults to 200. */
  readonly size?: number;
  /** About the metres over which one gives way to the next. Defaults to a quarter of `size`, and is at most `size`. */
  readonly blend?: number;
  readonly bounds?: WorldBounds;
  readonly detail?: Omit<TerrainDetailConfig, "sweeps">;
}

/** A world of biomes. */
export interface BiomesWorldFeature extends Omit<EnvironmentWorldFeature, "kind"> {
  readonly kind: "biomes";
  /** The id of the biome that has most of a place. */
  biomeAt(x: number, z: number): string;
  /** The skies of the biomes at a place, each with its share. The world's own sky has what they leave of 1. */
  skiesAt(x: number, z: number): (readonly [sky: BiomeSky, share: number])[];
}

const OPTIONS = ["biomes", "seed", "layout", "size", "blend", "bounds", "detail"];
const MAX_BIOMES = 16;

/**
 * Makes a game's `world` of biomes, whose heights, colours and plants blend at their borders.
 * @capability Make a world of forest, desert, snow and other biomes
 */
export function biomes(config: BiomesWorldConfig): BiomesWorldFeature {
  checkOptions("biomes", config, [...OPTIONS, ...ENVIRONMENT_FIELDS.filter((field) => field !== "terrain")]);
  checkSeed("biomes", config.seed);
  const { biomes: list, seed = "biomes", layout = "regions", size = 200, blend = size / 4, ...rest } = config;
  const { bounds, detail = {}, ...others } = rest;
  checkChoice("biomes: layout", layout, ["regions", "bands"]);
  checkNumber("biomes: size", size, 4, 100_000);
  checkNumber("biomes: blend", blend, 0.5, size);
  checkOptions("biomes: detail", detail, ["grain", "material"]);
  checkNumber("The count of biomes", checkList("biomes: biomes", list, 1).length, 1, MAX_BIOMES);
  const checked = list.map((biome, index) => checkBiome(index, biome, { biomes: list, seed, layout, sky: config.sky }));
  const hasSkies = checked.some(({ sky }) => sky);
  const sharesAt = biomeShares({ seed: `${seed}`, layout, size, blend, weights: checked.map(({ weight }) => weight) });
  const heights = checked.map(({ ground }) => ground.shapeGround());

  const blended: TerrainEnvironmentDescriptor = {
    kind: "terrain",
    bounds: bounds && checkBounds(bounds),
    detail: resolveDetail("biomes: detail", detail),
    shapeGround: () => (x, z) =>
      sharesAt(x, z).reduce((y, share, at) => (share ? y + share * heights[at](x, z) : y), 0),
    colorAt: (x, z, y, slope) =>
      sharesAt(x, z).reduce<Vec3>(
        (sum, share, at) => (share ? addScaled(sum, checked[at].ground.colorAt(x, z, y, slope), share) : sum),
        [0, 0, 0],
      ),
  };
  const plants = checked.flatMap(({ id, vegetation }, at) =>
    vegetation.map((part) => {
      const shareAt = (x: number, z: number): number => sharesAt(x, z)[at];
      const rules = { ...part.rules, seed: `${seed}/${id}/${part.rules.seed}`, shareAt };
      return part.kind === "grass" ? grassOf(part, rules) : scatterOf(part, rules);
    }),
  );
  return {
    ...environment({ ...others, terrain: blended, vegetation: [...plants, ...[others.vegetation ?? []].flat()] }),
    kind: "biomes",
    biomeAt(x, z) {
      const shares = sharesAt(x, z);
      return checked[shares.indexOf(Math.max(...shares))].id;
    },
    skiesAt: (x, z) =>
      (hasSkies ? sharesAt(x, z) : []).flatMap((share, at) => {
        const { sky } = checked[at];
        return sky && share > 0 ? [[sky, share] as const] : [];
      }),
  };
}

interface Biome {
  readonly id: string;
  readonly weight: number;
  readonly sky: BiomeSky | undefined;
  readonly ground: TerrainEnvironmentDescriptor;
  readonly vegetation: readonly (ScatterEnvironmentDescriptor | GrassEnvironmentDescriptor)[];
}

function checkBiome(index: number, biome: BiomeConfig, world: BiomesWorldConfig): Biome {
  const name = `biomes: biomes[${index}]`;
  checkOptions(name, biome, ["id", "terrain", "vegetation", "sky", "weight"]);
  const id = checkString(`${name}.id`, biome.id);
  if (world.biomes.findIndex((other) => other.id === id) < index) throw new TypeError(`${name}.id repeats "${id}".`);
  if (world.layout === "bands" && biome.weight !== undefined) throw new TypeError(`${name}.weight is not for bands.`);
  const { terrain: own = {} } = biome;
  if (typeof own !== "object" || !own) throw new TypeError(`${name}.terrain takes options, not ${String(own)}.`);
  if ("kind" in own) throw new TypeError(`${name}.terrain takes the options of terrain(), not what that gives.`);
  if ("bounds" in own) throw new TypeError(`${name}.terrain has no bounds. Give them to biomes().`);
  checkOptions(`${name}.terrain.detail`, own.detail ?? {}, ["sweeps"]);
  const vegetation = [biome.vegetation ?? []].flat();
  if (vegetation.some((part) => part?.kind !== "scatter" && part?.kind !== "grass"))
    throw new TypeError(`${name}.vegetation must come from scatter() or grass().`);
  const weight = checkNumber(`${name}.weight`, biome.weight ?? 1, 0.001, 1000);
  if (biome.sky !== undefined && !world.sky)
    throw new TypeError(`${name}.sky needs the world to have one: biomes({ sky: sky() }).`);
  const sky = biome.sky === undefined ? undefined : checkSky(`${name}.sky`, biome.sky);
  return { id, weight, sky, vegetation, ground: terrain({ seed: `${world.seed}/${id}`, ...own }) };
}

function checkSky(name: string, sky: BiomeSky): BiomeSky {
  checkOptions(name, sky, ["zenithColor", "horizonColor", "sunScale", "ambientScale"]);
  for (const key of ["zenithColor", "horizonColor"] as const) checkColor(`${name}.${key}`, sky[key] ?? "#000000");
  for (const key of ["sunScale", "ambientScale"] as const) checkNumber(`${name}.${key}`, sky[key] ?? 1, 0, 10);
  return { ...sky };
}
