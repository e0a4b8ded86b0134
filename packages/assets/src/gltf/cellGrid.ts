import type { vec3 } from "@gltf-transform/core";
import type { Triangle } from "./trianglesOf.js";

const [UNSEEN, SURFACE, FREE] = [0, 1, 2];

export function each(part: (axis: number) => number): vec3 {
  return [part(0), part(1), part(2)];
}

/** Which cells of a model's bounds are solid. Its methods are called in their order here. */
export class CellGrid {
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

  /** Cuts each ledge of up to `most` cells into ledges of one, from the ground around upwards. */
  cutLedges(most: number): void {
    const [width, height, depth] = this.counts;
    const topAt = (x: number, z: number): number => {
      let top = x < 0 || z < 0 || x >= width || z >= depth ? 0 : height;
      while (top > 0 && this.cells[this.indexOf([x, top - 1, z])] === FREE) top--;
      return top;
    };
    const columns = [...cellsOf([-1, 0, -1], [width + 1, 1, depth + 1])];
    for (let level = 0; level < height; level++) {
      for (const [x, , z] of columns.filter(([x, , z]) => topAt(x, z) === level)) {
        for (const [toX, toZ] of [
          [x + 1, z],
          [x - 1, z],
          [x, z + 1],
          [x, z - 1],
        ]) {
          const top = topAt(toX, toZ);
          for (let y = level + 1; y < top && top <= level + most; y++) this.cells[this.indexOf([toX, y, toZ])] = FREE;
        }
      }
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
