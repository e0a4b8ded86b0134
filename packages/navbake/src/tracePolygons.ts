import {
  type BuildContextState,
  buildCompactHeightfield,
  buildContours,
  buildDistanceField,
  buildPolyMesh,
  buildPolyMeshDetail,
  buildRegions,
  type CompactHeightfield,
  ContourBuildFlags,
  erodeWalkableArea,
  filterLedgeSpans,
  filterLowHangingWalkableObstacles,
  filterWalkableLowHeightSpans,
  type Heightfield,
  NULL_AREA,
  type PolyMesh,
  type PolyMeshDetail,
} from "navcat";
import type { Settings } from "./bakeOptions.js";
import { cellsOver, cellsWithin } from "./voxelize.js";

/** In cells: the side of the squares that no polygon outgrows, since one polygon can hold only so many heights. */
const BLOCK = 64;
/** In cells: the least area of an island, and of a region that is not merged into its neighbour. */
const MIN_ISLAND = 12;
const MIN_REGION = 400;
/** In cells: how far an outline may stray from its voxels, and how far apart heights are sampled. */
const OUTLINE_ERROR = 1;
const SAMPLE_SPACING = 4;
const MAX_CORNERS = 6;

/** Recast's steps from voxels to convex polygons and their surfaces. */
export function tracePolygons(
  build: BuildContextState,
  field: Heightfield,
  { agentRadius, agentHeight, stepHeight, cellSize, cellHeight }: Settings,
): { outlines: PolyMesh; detail: PolyMeshDetail } {
  const height = cellsOver(agentHeight, cellHeight);
  const step = cellsWithin(stepHeight, cellHeight);
  filterLowHangingWalkableObstacles(field, step);
  filterLedgeSpans(field, height, step);
  filterWalkableLowHeightSpans(field, height);
  const open = buildCompactHeightfield(build, height, step, field);
  erodeWalkableArea(cellsOver(agentRadius, cellSize), open);
  markBlocks(open);
  buildDistanceField(open);
  buildRegions(build, open, 0, MIN_ISLAND, MIN_REGION);
  const contours = buildContours(build, open, OUTLINE_ERROR, 0, ContourBuildFlags.CONTOUR_TESS_WALL_EDGES);
  const outlines = buildPolyMesh(build, contours, MAX_CORNERS);
  return { outlines, detail: buildPolyMeshDetail(build, outlines, open, SAMPLE_SPACING * cellSize, 1.5 * cellHeight) };
}

/** Gives neighbouring blocks different areas, which regions do not cross. */
function markBlocks({ width, cells, areas }: CompactHeightfield): void {
  for (const [at, { index, count }] of cells.entries()) {
    const area = 1 + (Math.floor((at % width) / BLOCK) % 2) + 2 * (Math.floor(at / width / BLOCK) % 2);
    for (let span = index; span < index + count; span++) if (areas[span] !== NULL_AREA) areas[span] = area;
  }
}
