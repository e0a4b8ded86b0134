import type { BuildingConfig } from "../buildings/buildingTypes.js";
import { cornersOf, gapToRect, type PlanRect } from "../plan/planGeometry.js";
import { PlanGrid } from "../plan/planGrid.js";
import type { WorldFeature, WorldSolid } from "../worldFeature.js";

/** As deep as a building's foundation. */
const FOOTING = 3;

/** A search among solids that are all known. */
export function searchAmong(solids: readonly WorldSolid[]): NonNullable<WorldFeature["solidsNear"]> {
  const grid = new PlanGrid<WorldSolid>();
  for (const solid of solids) {
    const [[x, , z], [w, , d]] = [solid.position, solid.size];
    grid.add(solid, cornersOf({ center: [x, z], rotationY: solid.rotationY, footprint: { w, d } }));
  }
  return (minX, minZ, maxX, maxZ) =>
    grid.near([
      [minX, minZ],
      [maxX, maxZ],
    ]);
}

/** Gives a test of whether a place is in any of some rectangles. */
export function inAny(rects: readonly PlanRect[]): (x: number, z: number) => boolean {
  const grid = new PlanGrid<PlanRect>();
  for (const rect of rects) grid.add(rect, cornersOf(rect));
  return (x, z) => grid.at(x, z).some((rect) => gapToRect(rect, [x, z]) === 0);
}

/** The box of a building, from its foundation to its eaves. */
export function solidOfBuilding(config: BuildingConfig): WorldSolid {
  return {
    id: config.id,
    kind: "building",
    position: [config.center[0], config.baseY - FOOTING, config.center[1]],
    rotationY: config.rotationY,
    size: [
      config.baysWide * config.bayWidth,
      FOOTING + config.floors * config.floorHeight,
      config.baysDeep * config.bayDepth,
    ],
  };
}
