import { checkCallback, checkColor, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { cos, sin } from "../../math/trig.js";
import { checkPlanPoint, type PlanPoint } from "../plan/planGeometry.js";
import type { WorldBounds } from "../worldFeature.js";
import { type AreaEdges, checkArea } from "./area.js";
import type { EnvironmentPart, HeightAt } from "./environmentPart.js";

/** A sea or a lake. */
export interface OceanEnvironmentConfig {
  /** Without them it has no edge. */
  readonly bounds?: WorldBounds;
  /** The middle of `bounds`. Defaults to the origin. */
  readonly position?: PlanPoint;
  /** The height of still water. Defaults to 0. */
  readonly level?: number;
  /** In place of `level`, a pure and gentle function of place, as for a river. */
  readonly levelAt?: HeightAt;
  /** The most metres from trough to crest. Defaults to 0.6. */
  readonly waveHeight?: number;
  /** The metres between the crests of the longest wave. Defaults to 18. */
  readonly waveScale?: number;
  /** A factor of the speed of real waves in deep water. Defaults to 0.6. */
  readonly waveSpeed?: number;
  readonly color?: string;
}

/** It adds `amplitude * sin(alongX * x + alongZ * z - rate * seconds)` to the water's height. */
export interface OceanWave {
  readonly amplitude: number;
  readonly alongX: number;
  readonly alongZ: number;
  readonly rate: number;
}

/** A checked ocean. */
export interface OceanEnvironmentDescriptor
  extends EnvironmentPart,
    Required<Pick<OceanEnvironmentConfig, "level" | "waveHeight" | "waveScale" | "waveSpeed" | "color">>,
    Pick<OceanEnvironmentConfig, "bounds" | "position" | "levelAt"> {
  readonly kind: "ocean";
  readonly edges: AreaEdges | undefined;
  readonly waves: readonly OceanWave[];
  /** Whether a place is within its bounds. The ground there may still be above it. */
  covers(x: number, z: number): boolean;
  /** The height of its surface, given `ctx.time.now()`. */
  heightAt(x: number, z: number, seconds: number): number;
}

const OPTIONS = ["bounds", "position", "level", "levelAt", "waveHeight", "waveScale", "waveSpeed", "color"];
const GRAVITY = 9.81;
/** Each wave's share of the height, share of `waveScale`, and heading. */
const SWELL = [
  [0.42, 1, 0.4],
  [0.28, 0.63, 1.25],
  [0.18, 0.41, -0.45],
  [0.12, 0.29, 2.3],
] as const;

/**
 * Describes an environment's `water`. Nothing grows under it.
 * @capability Add a sea or a lake, and float things on its waves
 */
export function ocean(config: OceanEnvironmentConfig = {}): OceanEnvironmentDescriptor {
  checkOptions("ocean", config, OPTIONS);
  const { bounds, position, levelAt } = config;
  if (position !== undefined && bounds === undefined) throw new TypeError("ocean: position needs bounds.");
  if (position !== undefined) checkPlanPoint("ocean: position", position);
  if (bounds !== undefined) checkOptions("ocean: bounds", bounds, ["w", "d"]);
  if (levelAt !== undefined) checkCallback("ocean: levelAt", levelAt);
  if (levelAt && config.level !== undefined) throw new TypeError("ocean takes level or levelAt, not both.");
  const edges = bounds && checkArea("ocean: bounds", { ...bounds, position });
  const level = checkNumber("ocean: level", config.level ?? 0);
  const waveHeight = checkNumber("ocean: waveHeight", config.waveHeight ?? 0.6, 0, 50);
  const waveScale = checkNumber("ocean: waveScale", config.waveScale ?? 18, 1, 1000);
  const waveSpeed = checkNumber("ocean: waveSpeed", config.waveSpeed ?? 0.6, 0, 10);
  const waves = SWELL.map(([height, length, heading]): OceanWave => {
    const perMetre = (2 * Math.PI) / (length * waveScale);
    return {
      amplitude: (height * waveHeight) / 2,
      alongX: perMetre * sin(heading),
      alongZ: perMetre * cos(heading),
      rate: waveSpeed * Math.sqrt(GRAVITY * perMetre),
    };
  });
  const stillAt = levelAt ?? (() => level);
  const covers = (x: number, z: number): boolean =>
    !edges || (x >= edges[0] && z >= edges[1] && x <= edges[2] && z <= edges[3]);
  return {
    kind: "ocean",
    ...{ bounds, position, edges, level, levelAt, waveHeight, waveScale, waveSpeed, waves, covers },
    color: checkColor("ocean: color", config.color ?? "#1f7396"),
    takes: (x, z, groundAt) => covers(x, z) && groundAt(x, z) < stillAt(x, z) + waveHeight / 2,
    heightAt(x, z, seconds) {
      checkNumber("The game time for an ocean's heightAt", seconds);
      let y = stillAt(x, z);
      for (const wave of waves) y += wave.amplitude * sin(wave.alongX * x + wave.alongZ * z - wave.rate * seconds);
      return y;
    },
  };
}
