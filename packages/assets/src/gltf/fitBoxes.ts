// A model's surface is marked in a grid, what that encloses is filled, and the cells are joined into boxes.

import type { Document, vec3 } from "@gltf-transform/core";
import { MAX_ASSET_BOXES } from "@jgengine/core/internal";
import type { ModelBounds } from "@jgengine/core/scene/assetSpace";
import { CellGrid, each } from "./cellGrid.js";
import { checkSkipNodes, trianglesOf } from "./trianglesOf.js";

/** How boxes are fitted to a model. */
export interface BoxFit {
  /** The side of a cell of the grid, in metres. Defaults to 0.25. A box may reach that far beyond the model. */
  readonly cellSize?: number;
  /** Names of nodes to leave out with their children, such as a door that opens. */
  readonly skipNodes?: readonly string[];
  /** Ledges up to this high, in metres, are cut into steps of one cell, so that a walker can climb them. Defaults to 0. */
  readonly maxLedge?: number;
}

const MAX_CELLS_ALONG = 48;

/** Boxes that cover a model's triangles, in its file's units, as the fit is here. The grid coarsens until they are few enough. */
export function fitBoxes(document: Document, { cellSize, skipNodes, maxLedge }: Required<BoxFit>): ModelBounds[] {
  checkSkipNodes(document, skipNodes);
  const triangles = trianglesOf(document, skipNodes);
  if (triangles.length === 0) throw new Error("it has no triangle to fit boxes to");
  const edge = (pick: (...values: number[]) => number): vec3 =>
    triangles.reduce<vec3>(
      (most, [a, b, c]) => each((axis) => pick(most[axis], a[axis], b[axis], c[axis])),
      triangles[0][0],
    );
  const [min, max] = [edge(Math.min), edge(Math.max)];
  for (let side = cellSize; ; side *= 1.5) {
    const counts = each((axis) =>
      Math.min(Math.max(Math.ceil((max[axis] - min[axis]) / side - 1e-3), 1), MAX_CELLS_ALONG),
    );
    const step = each((axis) => (max[axis] - min[axis]) / counts[axis]);
    const grid = new CellGrid(counts);
    const toGrid = (point: vec3): vec3 => each((axis) => (point[axis] - min[axis]) / (step[axis] || 1));
    for (const [a, b, c] of triangles) grid.mark([toGrid(a), toGrid(b), toGrid(c)]);
    grid.freeOutside();
    grid.cutLedges(Math.ceil(maxLedge / step[1]));
    const boxes = grid.takeBoxes();
    const toFile = (corner: vec3): vec3 => each((axis) => min[axis] + corner[axis] * step[axis]);
    if (boxes.length <= MAX_ASSET_BOXES) return boxes.map(([from, to]) => ({ min: toFile(from), max: toFile(to) }));
  }
}
