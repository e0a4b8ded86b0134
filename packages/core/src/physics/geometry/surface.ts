import type { Vec3 } from "../../math/vec3.js";
import type { BodyShape } from "../backendTypes.js";
import { type Bounds, type Probe, probeEntry } from "./bounds.js";

/** Triangles that can be searched, in the frame of their shape. */
export interface Surface {
  readonly bounds: Bounds;
  /** Visits the triangles whose bounds a probe meets, the nearer first as a rule. */
  search(probe: Probe, visit: (corners: Vec3[]) => void): void;
}

/** Each cell is two triangles, split from its corner of low X and high Z. A search halves the grid, so it needs no tree. */
export function heightfieldSurface(shape: Extract<BodyShape, { kind: "heightfield" }>): Surface {
  const { rows, columns, heights, width, depth } = shape;
  const lowest = heights.reduce((least, height) => Math.min(least, height));
  const highest = heights.reduce((most, height) => Math.max(most, height));
  const xOf = (column: number): number => (column / (columns - 1) - 0.5) * width;
  const zOf = (row: number): number => (row / (rows - 1) - 0.5) * depth;
  const cornerOf = (column: number, row: number): Vec3 => [xOf(column), heights[row * columns + column], zOf(row)];
  return {
    bounds: [xOf(0), lowest, zOf(0), xOf(columns - 1), highest, zOf(rows - 1)],
    search(probe, visit) {
      const visitCell = (x: number, z: number): void => {
        const [a, b, c, d] = [cornerOf(x, z), cornerOf(x, z + 1), cornerOf(x + 1, z), cornerOf(x + 1, z + 1)];
        const box = [a[0], Math.min(a[1], b[1], c[1], d[1]), a[2], d[0], Math.max(a[1], b[1], c[1], d[1]), d[2]];
        if (probeEntry(probe, box) === Infinity) return;
        visit([a, b, c]);
        visit([b, d, c]);
      };
      const descend = (x0: number, x1: number, z0: number, z1: number): void => {
        if (probeEntry(probe, [xOf(x0), lowest, zOf(z0), xOf(x1), highest, zOf(z1)]) === Infinity) return;
        if (x1 - x0 === 1 && z1 - z0 === 1) visitCell(x0, z0);
        else if (x1 - x0 > z1 - z0) {
          const x = (x0 + x1) >> 1;
          if (probe.direction[0] < 0) descend(x, x1, z0, z1);
          descend(x0, x, z0, z1);
          if (probe.direction[0] >= 0) descend(x, x1, z0, z1);
        } else {
          const z = (z0 + z1) >> 1;
          if (probe.direction[2] < 0) descend(x0, x1, z, z1);
          descend(x0, x1, z0, z);
          if (probe.direction[2] >= 0) descend(x0, x1, z, z1);
        }
      };
      descend(0, columns - 1, 0, rows - 1);
    },
  };
}
