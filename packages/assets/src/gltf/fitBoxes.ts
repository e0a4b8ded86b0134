// A model's surface is marked in a grid, what that encloses is filled, and the cells are joined into boxes.

import { type Document, type Node, Primitive, type vec3 } from "@gltf-transform/core";
import type { ModelBounds } from "@jgengine/core/scene/assetSpace";
import { MAX_BOXES } from "../checkBoxes.js";
import { placedPoints } from "./boundsOf.js";

/** How boxes are fitted to a model. */
export interface BoxFit {
  /** The side of a cell of the grid, in metres. Defaults to 0.25. A box may reach that far beyond the model. */
  readonly cellSize?: number;
  /** Names of nodes to leave out with their children, such as a door that opens. */
  readonly skipNodes?: readonly string[];
}

const MAX_CELLS_ALONG = 48;
const [UNSEEN, SURFACE, FREE] = [0, 1, 2];

type Triangle = readonly [vec3, vec3, vec3];

/** Boxes that cover a model's triangles, in its file's units, as is `cellSize` here. The grid coarsens until they are few enough. */
export function fitBoxes(document: Document, { cellSize, skipNodes }: Required<BoxFit>): ModelBounds[] {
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
    const grid = new Grid(counts);
    const toGrid = (point: vec3): vec3 => each((axis) => (point[axis] - min[axis]) / (step[axis] || 1));
    for (const [a, b, c] of triangles) grid.mark([toGrid(a), toGrid(b), toGrid(c)]);
    grid.freeOutside();
    const boxes = grid.takeBoxes();
    const toFile = (corner: vec3): vec3 => each((axis) => min[axis] + corner[axis] * step[axis]);
    if (boxes.length <= MAX_BOXES) return boxes.map(([from, to]) => ({ min: toFile(from), max: toFile(to) }));
  }
}

function each(part: (axis: number) => number): vec3 {
  return [part(0), part(1), part(2)];
}

function trianglesOf(document: Document, skipNodes: readonly string[]): Triangle[] {
  const root = document.getRoot();
  const names = root.listNodes().map((node) => node.getName());
  const unknown = skipNodes.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Error(`skipNodes names "${unknown}", but its nodes are ${names.join(", ")}`);
  const within = (node: Node): Triangle[] =>
    skipNodes.includes(node.getName())
      ? []
      : [
          ...(node.getMesh()?.listPrimitives() ?? []).flatMap((part) => facesOf(node, part)),
          ...node.listChildren().flatMap(within),
        ];
  return (root.getDefaultScene() ?? root.listScenes()[0])?.listChildren().flatMap(within) ?? [];
}

function facesOf(node: Node, primitive: Primitive): Triangle[] {
  const { TRIANGLES, TRIANGLE_FAN } = Primitive.Mode;
  const [mode, points] = [primitive.getMode(), [...placedPoints(node, primitive)]];
  const count = primitive.getAttribute("POSITION")?.getCount() ?? 0;
  const order = primitive.getIndices()?.getArray() ?? Array.from({ length: count }, (_, at) => at);
  const copies = points.length / count;
  const faces: Triangle[] = [];
  for (let at = 0; mode >= TRIANGLES && at + 2 < order.length; at += mode === TRIANGLES ? 3 : 1) {
    for (let copy = 0; copy < copies; copy++) {
      const point = (index: number): vec3 => points[order[index] * copies + copy];
      faces.push([point(mode === TRIANGLE_FAN ? 0 : at), point(at + 1), point(at + 2)]);
    }
  }
  return faces;
}

class Grid {
  private readonly cells: Uint8Array;

  constructor(private readonly counts: vec3) {
    this.cells = new Uint8Array(counts[0] * counts[1] * counts[2]);
  }

  /** Marks the cells under points of a triangle. Each is moved a little behind it, so that a face between cells takes only its own. */
  mark([a, b, c]: Triangle): void {
    const [u, v] = [each((axis) => b[axis] - a[axis]), each((axis) => c[axis] - a[axis])];
    const normal = each((axis) => u[(axis + 1) % 3] * v[(axis + 2) % 3] - u[(axis + 2) % 3] * v[(axis + 1) % 3]);
    const sink = 0.01 / (Math.hypot(...normal) || 1);
    const pieces = Math.ceil(3 * Math.max(Math.hypot(...u), Math.hypot(...v))) || 1;
    for (let i = 0; i < pieces; i++) {
      for (let j = 0; i + j < pieces; j++) {
        const along = (axis: number): number =>
          a[axis] + (u[axis] * (i + 1 / 3) + v[axis] * (j + 1 / 3)) / pieces - normal[axis] * sink;
        const cell = each((axis) => Math.min(Math.max(Math.floor(along(axis)), 0), this.counts[axis] - 1));
        this.cells[this.indexOf(cell)] = SURFACE;
      }
    }
  }

  /** Frees what can be reached from the sides or from above. A model is often left open below, where it stands. */
  freeOutside(): void {
    const { counts, cells } = this;
    const isOuter = (cell: vec3): boolean =>
      cell.some((at, axis) => at === counts[axis] - 1 || (at === 0 && axis !== 1));
    const open = [...cellsOf([0, 0, 0], counts)].filter(isOuter);
    for (const cell of open) {
      if (cell.some((at, axis) => at < 0 || at >= counts[axis]) || cells[this.indexOf(cell)] !== UNSEEN) continue;
      cells[this.indexOf(cell)] = FREE;
      for (const way of [0, 1, 2])
        for (const by of [-1, 1]) open.push(each((axis) => cell[axis] + (axis === way ? by : 0)));
    }
  }

  /** Grows each box along X, Z and then Y, as far as it stays whole. */
  takeBoxes(): [from: vec3, to: vec3][] {
    const isSolid = (cell: vec3): boolean => this.cells[this.indexOf(cell)] !== FREE;
    const boxes: [vec3, vec3][] = [];
    for (const from of cellsOf([0, 0, 0], this.counts)) {
      if (!isSolid(from)) continue;
      const to = each((axis) => from[axis] + 1);
      for (const way of [0, 2, 1]) {
        const layer = (): vec3[] => [
          ...cellsOf(
            each((axis) => (axis === way ? to : from)[axis]),
            each((axis) => to[axis] + Number(axis === way)),
          ),
        ];
        while (to[way] < this.counts[way] && layer().every(isSolid)) to[way]++;
      }
      for (const cell of cellsOf(from, to)) this.cells[this.indexOf(cell)] = FREE;
      boxes.push([from, to]);
    }
    return boxes;
  }

  private indexOf([x, y, z]: vec3): number {
    return (y * this.counts[2] + z) * this.counts[0] + x;
  }
}

function* cellsOf(from: vec3, to: vec3): Generator<vec3> {
  for (let y = from[1]; y < to[1]; y++)
    for (let z = from[2]; z < to[2]; z++) for (let x = from[0]; x < to[0]; x++) yield [x, y, z];
}
