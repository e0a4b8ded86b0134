import { checkNumber, checkOptions, checkString } from "@jgengine/core/internal";
import { checkColor } from "../checks.js";

/** The URLs of a material's textures: anything that a browser decodes, or KTX2. */
export interface ModelMaterialMaps {
  readonly color?: string;
  /** In tangent space, with green pointing up. */
  readonly normal?: string;
  /** Read from green, as in glTF. */
  readonly roughness?: string;
  /** Read from blue, as in glTF. */
  readonly metalness?: string;
  readonly emissive?: string;
  /** Read from red. It lifts vertices, and shades the surface where there is no normal map. */
  readonly height?: string;
  /** Ambient occlusion, read from red. */
  readonly ao?: string;
}

/** Changes to every material of a model. A number or colour multiplies its map. */
export interface ModelMaterialOverride {
  readonly color?: string;
  /** From 0 to 1. With a map, it defaults to 1. */
  readonly roughness?: number;
  /** From 0 to 1. With a map, it defaults to 1. */
  readonly metalness?: number;
  /** With a map, it defaults to white. */
  readonly emissive?: string;
  readonly emissiveIntensity?: number;
  /** From 0 to 1. */
  readonly opacity?: number;
  readonly maps?: ModelMaterialMaps;
  /** Metres that white in the height map lifts a vertex. Defaults to 0.02. */
  readonly heightScale?: number;
  /** A bright edge where the surface turns away. Defaults to white, a strength of 1 and a power of 3; a higher power is thinner. */
  readonly rim?: { readonly color?: string; readonly strength?: number; readonly power?: number };
}

const SHARES = ["roughness", "metalness", "opacity"] as const;
const AMOUNTS = ["emissiveIntensity", "heightScale"] as const;
const MAPS = ["color", "normal", "roughness", "metalness", "emissive", "height", "ao"] as const;

export function checkMaterialOverride(name: string, override: ModelMaterialOverride): void {
  checkOptions(name, override, ["color", "emissive", "maps", "rim", ...SHARES, ...AMOUNTS]);
  const { maps = {}, rim = {} } = override;
  for (const key of ["color", "emissive"] as const) checkColor(`${name}.${key}`, override[key] ?? "#fff");
  for (const key of SHARES) checkNumber(`${name}.${key}`, override[key] ?? 0, 0, 1);
  for (const key of AMOUNTS) checkNumber(`${name}.${key}`, override[key] ?? 0, 0);
  checkOptions(`${name}.maps`, maps, MAPS);
  for (const key of MAPS) checkString(`${name}.maps.${key}`, maps[key] ?? "");
  if (override.heightScale !== undefined && maps.height === undefined) {
    throw new TypeError(`${name}.heightScale needs ${name}.maps.height.`);
  }
  checkOptions(`${name}.rim`, rim, ["color", "strength", "power"]);
  checkColor(`${name}.rim.color`, rim.color ?? "#fff");
  checkNumber(`${name}.rim.strength`, rim.strength ?? 0, 0);
  checkNumber(`${name}.rim.power`, rim.power ?? 1, 0.01);
}
