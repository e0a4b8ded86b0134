import { checkNumber, checkOptions } from "@jgengine/core/internal";
import { checkColor } from "../checks.js";

/** How the ground of the game's `world` is drawn. */
export interface GroundConfig {
  /** `#rgb` or `#rrggbb`, or a pure function that gives one for each point. Defaults to the terrain's colours, or grass. */
  readonly color?: string | ((x: number, z: number, height: number) => string);
  /**
   * Metres between the points that are sampled, near and far, and at least 1/400 of `environment.fogFar`. Without it they
   * spread out with distance. Either way they are closer where the ground bends.
   */
  readonly cellSize?: number;
  /** Metres of scenery to draw beyond the world's bounds. Defaults to 0. */
  readonly margin?: number;
}

/** The kinds of world whose own layer draws their ground. That of any other is drawn as a heightfield. */
export const OWN_GROUND: readonly string[] = ["voxel", "plots", "tilemap"];

export function resolveGround(
  fogFar: number,
  config: GroundConfig = {},
  kind = "flat",
): GroundConfig & { readonly margin: number } {
  checkOptions("ground", config, ["color", "cellSize", "margin"]);
  if (OWN_GROUND.includes(kind) && Object.keys(config).length > 0)
    throw new TypeError(`ground does not apply to a ${kind} world. Give its colours to ${kind}().`);
  const { color, cellSize, margin = 0 } = config;
  if (color !== undefined && typeof color !== "function") checkColor("ground.color", color);
  if (cellSize !== undefined) checkNumber("ground.cellSize", cellSize, fogFar / 400);
  return { color, cellSize, margin: checkNumber("ground.margin", margin, 0) };
}
