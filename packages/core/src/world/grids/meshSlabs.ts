import { hashCell } from "../../math/noise.js";
import type { Vec3 } from "../../math/vec3.js";
import type { GroundMesh } from "../ground/meshGround.js";
import { QuadMesh, SIDES, TOP } from "./quadMesh.js";

/** How far under height 0 the rim of a grid is drawn. */
const RIM = -0.5;

/** A level cell of a grid. */
export interface Slab {
  readonly height: number;
  readonly rgb: Vec3;
}

/** The tops and bare sides of the cells between some edges along X and Z. Each is shaded a little apart from the rest. */
export function meshSlabs(
  xs: readonly number[],
  zs: readonly number[],
  slabAt: (column: number, row: number) => Slab,
): GroundMesh {
  const mesh = new QuadMesh();
  const [columns, rows] = [xs.length - 1, zs.length - 1];
  const heightAt = (column: number, row: number): number =>
    column < 0 || row < 0 || column >= columns || row >= rows ? RIM : slabAt(column, row).height;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const { height, rgb } = slabAt(column, row);
      const shade = 1 - (hashCell(0, column, row) % 8) / 100;
      const max: Vec3 = [xs[column + 1], height, zs[row + 1]];
      mesh.add(TOP, [xs[column], height, zs[row]], max, rgb, [shade, shade, shade, shade]);
      for (const face of SIDES) {
        const beside = heightAt(column + face.normal[0], row + face.normal[2]);
        if (beside >= height) continue;
        const shades = face.corners.map(([, up]) => shade * (up ? 0.92 : 0.76));
        mesh.add(face, [xs[column], beside, zs[row]], max, rgb, shades);
      }
    }
  }
  return mesh.finish();
}
