import { hashCell } from "../../math/noise.js";
import type { Vec3 } from "../../math/vec3.js";
import type { GroundMesh } from "../ground/meshGround.js";
import { BOTTOM, QuadMesh, SIDES, TOP } from "./quadMesh.js";
import { CHUNK, cellOf, type VoxelGrid } from "./voxelGrid.js";

/** A chunk is meshed from a copy with a border of one block. */
const SIDE = CHUNK + 2;
const STRIDES = [1, SIDE * SIDE, SIDE];
/** A corner's light, by how many blocks crowd it. */
const LIGHT = [1, 0.84, 0.72, 0.6];

/** Each face with the step to the block before it, and for each corner the two steps from there to those beside. */
const FACES = [TOP, BOTTOM, ...SIDES].map((face) => ({
  face,
  ahead: face.normal.reduce((sum, along, axis) => sum + along * STRIDES[axis], 0),
  beside: face.corners.map((corner) =>
    [0, 1, 2].filter((axis) => face.normal[axis] === 0).map((axis) => (2 * corner[axis] - 1) * STRIDES[axis]),
  ),
}));

/** The faces of a chunk that meet air, with shaded corners. Positions are from the chunk's corner. */
export function meshVoxels(grid: VoxelGrid, column: number, row: number): GroundMesh {
  const { height, looks, hasColumn } = grid.rules;
  const [minX, minZ] = [column * CHUNK, row * CHUNK];
  const indexOf = (x: number, y: number, z: number): number => ((y + 1) * SIDE + z + 1) * SIDE + x + 1;
  const codes = new Uint8Array(SIDE * SIDE * (height + 2));
  for (let z = -1; z <= CHUNK; z++) {
    for (let x = -1; x <= CHUNK; x++) {
      if (!hasColumn(minX + x, minZ + z)) continue;
      const cells = grid.cellsOf(column + (x >> 4), row + (z >> 4));
      codes[indexOf(x, -1, z)] = 1;
      for (let y = 0; y < height; y++) codes[indexOf(x, y, z)] = cells[cellOf(x, y, z)];
    }
  }

  const mesh = new QuadMesh();
  for (let y = -1; y < height; y++) {
    for (let z = 0; z < CHUNK; z++) {
      for (let x = 0; x < CHUNK; x++) {
        const at = indexOf(x, y, z);
        if (codes[at] === 0) continue;
        for (const { face, ahead, beside } of FACES) {
          const air = at + ahead;
          if ((y < 0 && face !== TOP) || codes[air] !== 0) continue;
          const tone = 1 - (hashCell(y, minX + x, minZ + z) % 8) / 100;
          const shades = beside.map(([u, v]) => {
            const sides = Math.sign(codes[air + u]) + Math.sign(codes[air + v]);
            return tone * LIGHT[sides === 2 ? 3 : sides + Math.sign(codes[air + u + v])];
          });
          const look = looks[y < 0 ? 0 : codes[at]];
          const max: Vec3 = [x + 1, y + 1, z + 1];
          mesh.add(face, [x, y, z], max, face === TOP ? look.top : look.side, shades);
        }
      }
    }
  }
  return mesh.finish();
}
