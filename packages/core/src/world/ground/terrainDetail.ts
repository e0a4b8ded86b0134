import { checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import type { Vec3 } from "../../math/vec3.js";

/** A picture that is tiled over the ground. */
export interface TerrainDetailMaterial {
  /** The URL of an image, or an id of the game's `assets`. */
  readonly maps: { readonly color: string };
  /** The metres that one copy covers. Defaults to 4. */
  readonly repeat?: number;
  /** At 1, the default, the ground takes the picture's colours. At 0 it keeps its own, and takes only light and shade. */
  readonly tint?: number;
}

/** What varies the ground's colour, near and far. */
export interface TerrainDetailConfig {
  /** How strong the generated grain is, from 0 to 1. Defaults to 0.5. */
  readonly grain?: number;
  /** Factors of red, green and blue for wide sun-dried patches and cool wet pockets. Each material has its own. */
  readonly sweeps?: { readonly dry?: Vec3; readonly wet?: Vec3 };
  readonly material?: TerrainDetailMaterial;
}

/** The part of a terrain's detail that a renderer adds to each pixel. */
export interface TerrainDetail {
  readonly grain: number;
  readonly material?: Required<TerrainDetailMaterial>;
}

export function resolveDetail(name: string, detail: TerrainDetailConfig = {}): TerrainDetail {
  checkOptions(name, detail, ["grain", "sweeps", "material"]);
  const grain = checkNumber(`${name}.grain`, detail.grain ?? 0.5, 0, 1);
  const { material } = detail;
  if (material === undefined) return { grain };
  checkOptions(`${name}.material`, material, ["maps", "repeat", "tint"]);
  checkOptions(`${name}.material.maps`, material.maps, ["color"]);
  return {
    grain,
    material: {
      maps: { color: checkString(`${name}.material.maps.color`, material.maps.color) },
      repeat: checkNumber(`${name}.material.repeat`, material.repeat ?? 4, 0.05, 10_000),
      tint: checkNumber(`${name}.material.tint`, material.tint ?? 1, 0, 1),
    },
  };
}
