import { checkChoice, checkList, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { noiseField } from "../../math/noise.js";
import { smoothstep } from "../../math/scalar.js";
import type { Vec3 } from "../../math/vec3.js";
import { checkPath, gapToPath } from "../environment/groundEdits.js";
import { checkPlanPoint, type PlanPoint } from "../plan/planGeometry.js";
import { PlanGrid } from "../plan/planGrid.js";
import type { GroundColorAt } from "./meshGround.js";
import { mixRgb, rgbOf } from "./rgb.js";
import type { TerrainDetailConfig } from "./terrainDetail.js";

/** A ready-made set of colours. */
export type TerrainMaterial = "grass" | "sand" | "snow" | "rock" | "soil" | "ash";

/** What some ground is made of. */
export interface TerrainSurface {
  /** Defaults to "grass". */
  readonly material?: TerrainMaterial;
  /** In place of the material's own: of valleys, of hilltops, and of slopes from about 30°. */
  readonly colors?: { readonly low?: string; readonly high?: string; readonly steep?: string };
}

/** Other ground within `radius` of a `center`, or of a `path`. */
export interface TerrainMaterialRegion extends TerrainSurface {
  readonly center?: PlanPoint;
  readonly path?: readonly PlanPoint[];
  readonly radius: number;
  /** The metres beyond that over which it fades. Defaults to half the radius. */
  readonly falloff?: number;
}

/** How a terrain looks. None of it changes the rules. */
export interface TerrainLook extends TerrainSurface {
  /** A later one covers an earlier. */
  readonly materialRegions?: readonly TerrainMaterialRegion[];
  /** Patches of bare earth. `amount` is from 0 to 1 (0.3), and `size` is about their width in metres (12). */
  readonly soil?: { readonly amount?: number; readonly size?: number; readonly color?: string };
  readonly detail?: TerrainDetailConfig;
}

const NEUTRAL = { dry: [1.05, 1.03, 1], wet: [0.93, 0.93, 0.94] } as const;
const MATERIALS = {
  grass: { low: "#5f9a48", high: "#8db85c", steep: "#8a8172", dry: [1.2, 1.05, 0.95], wet: [0.8, 0.92, 0.9] },
  sand: { low: "#d3b579", high: "#e6cf9a", steep: "#b98a5c", ...NEUTRAL },
  snow: { low: "#d9e3ee", high: "#f1f4f8", steep: "#747a85", ...NEUTRAL },
  rock: { low: "#7d7a74", high: "#9c9890", steep: "#69655f", ...NEUTRAL },
  soil: { low: "#7d6143", high: "#997a54", steep: "#6f5d4b", ...NEUTRAL },
  ash: { low: "#3f3c3d", high: "#5d5857", steep: "#302c2d", ...NEUTRAL },
} as const;
const [GENTLE, STEEP] = [0.5, 0.85];

/** Checks a terrain's look, and gives its colours. They run from low to high over `height` about `baseHeight`. */
export function terrainColors(look: TerrainLook = {}, seed = "", baseHeight = 0, height = 8): GroundColorAt {
  const field = (name: string, size: number, octaves: number) =>
    noiseField({ seed: `${seed}/${name}`, frequency: 1 / size, octaves }).sampleHeight;
  const [sweepAt, mottleAt] = [field("sweep", 45, 2), field("mottle", 5, 2)];
  const base = paletteOf("terrain: ", look);
  const { sweeps = {} } = look.detail ?? {};
  checkOptions("terrain: detail.sweeps", sweeps, ["dry", "wet"]);
  const dry = checkFactors("terrain: detail.sweeps.dry", sweeps.dry ?? base.dry);
  const wet = checkFactors("terrain: detail.sweeps.wet", sweeps.wet ?? base.wet);
  const { soil = { amount: 0 } } = look;
  checkOptions("terrain: soil", soil, ["amount", "size", "color"]);
  const amount = checkNumber("terrain: soil.amount", soil.amount ?? 0.3, 0, 1);
  const soilAt = field("soil", 2 * checkNumber("terrain: soil.size", soil.size ?? 12, 0.5, 10_000), 4);
  const earth = rgbOf("terrain: soil.color", soil.color ?? "#907f5c");
  const regions = regionsOf(look.materialRegions ?? []);

  return (x, z, y, slope) => {
    const mottle = mottleAt(x, z);
    const rise = smoothstep(-0.5, 0.5, (y - baseHeight) / (height || 8) + 0.3 * mottle);
    const bare = smoothstep(GENTLE, STEEP, slope + 0.2 * mottle);
    const sweep = sweepAt(x, z);
    const factors = mixRgb([1, 1, 1], sweep > 0 ? dry : wet, smoothstep(0, 0.4, Math.abs(sweep)));
    const [red, green, blue] = mixRgb(base.low, base.high, rise);
    let color: Vec3 = [red * factors[0], green * factors[1], blue * factors[2]];
    if (amount > 0) color = mixRgb(color, earth, smoothstep(-0.06, 0.06, soilAt(x, z) + (amount - 0.5) * 0.8));
    color = mixRgb(color, base.steep, bare);
    for (const { points, radius, falloff, palette } of regions.at(x, z)) {
      const share = 1 - smoothstep(radius, radius + falloff, gapToPath([x, z], points));
      // The mottle frays its edge, and leaves its inside and outside whole.
      const frayed = share + 2 * mottle * share * (1 - share);
      color = mixRgb(color, mixRgb(mixRgb(palette.low, palette.high, rise), palette.steep, bare), frayed);
    }
    return color;
  };
}

type Palette = Readonly<Record<"low" | "high" | "steep" | "dry" | "wet", Vec3>>;

interface Region {
  readonly points: readonly PlanPoint[];
  readonly radius: number;
  readonly falloff: number;
  readonly palette: Palette;
}

function paletteOf(prefix: string, { material = "grass", colors = {} }: TerrainSurface): Palette {
  checkChoice<string>(`${prefix}material`, material, Object.keys(MATERIALS));
  checkOptions(`${prefix}colors`, colors, ["low", "high", "steep"]);
  const own = MATERIALS[material];
  const read = (key: keyof typeof colors): Vec3 => rgbOf(`${prefix}colors.${key}`, colors[key] ?? own[key]);
  return { low: read("low"), high: read("high"), steep: read("steep"), dry: own.dry, wet: own.wet };
}

function regionsOf(list: readonly TerrainMaterialRegion[]): PlanGrid<Region> {
  const grid = new PlanGrid<Region>();
  for (const [index, region] of checkList("terrain: materialRegions", list).entries()) {
    const name = `terrain: materialRegions[${index}]`;
    checkOptions(name, region, ["center", "path", "radius", "falloff", "material", "colors"]);
    if (!region.center === !region.path) throw new TypeError(`${name} takes one of center and path.`);
    const center = region.center && checkPlanPoint(`${name}.center`, region.center);
    const points = center ? [center, center] : checkPath(`${name}.path`, region.path ?? []);
    const radius = checkNumber(`${name}.radius`, region.radius, 0, 1000);
    const falloff = checkNumber(`${name}.falloff`, region.falloff ?? radius / 2, 0, 1000);
    grid.add({ points, radius, falloff, palette: paletteOf(`${name}.`, region) }, points, radius + falloff);
  }
  return grid;
}

function checkFactors(name: string, factors: Vec3): Vec3 {
  if (factors?.length !== 3) throw new TypeError(`${name} must be [red, green, blue], not ${JSON.stringify(factors)}.`);
  for (const factor of factors) checkNumber(`Each part of ${name}`, factor, 0, 4);
  return factors;
}
