import { checkColor, checkFlag, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { gapToSegment, type PlanPoint } from "../plan/planGeometry.js";
import { PlanGrid } from "../plan/planGrid.js";
import type { EnvironmentPart } from "./environmentPart.js";
import { checkPath } from "./groundEdits.js";

/** A road or a track, which lies on the ground as that is. */
export interface RoadEnvironmentConfig {
  /** Its centre line, at most 10 km long. */
  readonly path: readonly PlanPoint[];
  /** Defaults to 6. */
  readonly width?: number;
  readonly color?: string;
  /** Whether it has a dashed centre line. Defaults to true. */
  readonly markings?: boolean;
}

/** A checked road. It also serves as a road of `building({ along })`. */
export interface RoadEnvironmentDescriptor extends EnvironmentPart, Required<RoadEnvironmentConfig> {
  readonly kind: "road";
}

/**
 * Describes a road for an `environment`.
 * @capability Lay a road over the ground
 */
export function road(config: RoadEnvironmentConfig): RoadEnvironmentDescriptor {
  checkOptions("road", config, ["path", "width", "color", "markings"]);
  const path = checkPath("road: path", config.path);
  const width = checkNumber("road: width", config.width ?? 6, 0.1, 200);
  const color = checkColor("road: color", config.color ?? "#45474d");
  const lines = path.slice(1).map((to, at) => ({ from: path[at], to, reach: width / 2 }));
  return {
    kind: "road",
    path,
    width,
    color,
    markings: checkFlag("road: markings", config.markings ?? true),
    takes: nearAny(lines),
  };
}

/** Gives a test of whether a place is within the reach of any of some lines. */
export function nearAny(
  lines: readonly { from: PlanPoint; to: PlanPoint; reach: number }[],
): (x: number, z: number) => boolean {
  const grid = new PlanGrid<(typeof lines)[number]>();
  for (const line of lines) grid.add(line, [line.from, line.to], line.reach);
  return (x, z) => grid.at(x, z).some(({ from, to, reach }) => gapToSegment([x, z], from, to) <= reach);
}
