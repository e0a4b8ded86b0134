import { checkNumber, checkOptions } from "../../base/checkOptions.js";
import { checkPlanPoint, type PlanPoint } from "../plan/planGeometry.js";
import type { WorldBounds } from "../worldFeature.js";

/** A rectangle about a `position` that defaults to the origin. */
export type EnvironmentArea = WorldBounds & { readonly position?: PlanPoint };

export type AreaEdges = readonly [minX: number, minZ: number, maxX: number, maxZ: number];

export function checkArea(name: string, area: EnvironmentArea): AreaEdges {
  checkOptions(name, area, ["w", "d", "position"]);
  const [x, z] = checkPlanPoint(`${name}.position`, area.position ?? [0, 0]);
  const [w, d] = [checkNumber(`${name}.w`, area.w, 1), checkNumber(`${name}.d`, area.d, 1)];
  return [x - w / 2, z - d / 2, x + w / 2, z + d / 2];
}
