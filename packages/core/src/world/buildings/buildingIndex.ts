import { checkList } from "../../base/checkOptions.js";
import { checkPlanPoint, cornersOf, gapToRect, outlinesOverlap, type PlanPoint } from "../plan/planGeometry.js";
import { PlanGrid } from "../plan/planGrid.js";
import type { GeneratedBuilding } from "./buildingTypes.js";

/** Finds buildings by their footprints. */
export interface BuildingIndex {
  readonly buildings: readonly GeneratedBuilding[];
  /** The building that stands on a point, or null. It costs only what is near. */
  at(point: PlanPoint): GeneratedBuilding | null;
  /** Those that reach into the rectangle between two corners, in their order. */
  within(min: PlanPoint, max: PlanPoint): GeneratedBuilding[];
  /** The one whose walls are nearest, or null if there are none. */
  nearest(point: PlanPoint): { readonly building: GeneratedBuilding; readonly distance: number } | null;
}

/**
 * Indexes buildings.
 * @capability Find the building at or near a point
 */
export function buildingIndex(buildings: readonly GeneratedBuilding[]): BuildingIndex {
  const outlines = checkList("buildingIndex's buildings", buildings).map(cornersOf);
  const grid = new PlanGrid<GeneratedBuilding>();
  for (const [index, building] of buildings.entries()) grid.add(building, outlines[index]);
  return {
    buildings,
    at: (point) =>
      grid.near([checkPlanPoint("a point", point)]).find((building) => gapToRect(building, point) === 0) ?? null,
    within(min, max) {
      const area: PlanPoint[] = [
        checkPlanPoint("min", min),
        [max[0], min[1]],
        checkPlanPoint("max", max),
        [min[0], max[1]],
      ];
      return buildings.filter((_, index) => outlinesOverlap(outlines[index], area));
    },
    nearest(point) {
      checkPlanPoint("a point", point);
      return buildings.reduce<ReturnType<BuildingIndex["nearest"]>>((best, building) => {
        const distance = gapToRect(building, point);
        return best && best.distance <= distance ? best : { building, distance };
      }, null);
    },
  };
}
