import { checkNumber, checkOptions } from "@jgengine/core/host";
import { checkColor, withDefaults } from "../checks.js";

/** How the game's `world` is drawn. */
export interface GroundConfig {
  /** `#rgb` or `#rrggbb`, or a pure function that gives one for each point. Defaults to mottled grass. */
  readonly color?: string | ((x: number, z: number, height: number) => string);
  /** Metres between the points that are sampled. Defaults to 1/80 of `environment.fogFar`, and is at least 1/400. */
  readonly cellSize?: number;
  /** Metres of scenery to draw beyond the world's bounds. Defaults to 0. */
  readonly margin?: number;
}

const GRASS = ["#7fb35a", "#84b85e", "#7aae57"];

/** Ground of one flat colour would give a walker no sense of moving. */
function mottledGrass(x: number, z: number): string {
  return GRASS[Math.floor(Math.abs(Math.sin(x * 12.9 + z * 78.2)) * 1e4) % GRASS.length];
}

export function resolveGround(fogFar: number, config: GroundConfig = {}): Required<GroundConfig> {
  checkOptions("ground", config, ["color", "cellSize", "margin"]);
  const ground = withDefaults({ color: mottledGrass, cellSize: fogFar / 80, margin: 0 }, config);
  if (typeof ground.color !== "function") checkColor("ground.color", ground.color);
  checkNumber("ground.cellSize", ground.cellSize, fogFar / 400);
  checkNumber("ground.margin", ground.margin, 0);
  return ground;
}
