import type { Vec3 } from "../../math/vec3.js";
import type { GroundMesh } from "../ground/meshGround.js";

/** One side of a box. Its corners are those of a unit cube, anticlockwise from outside. */
export interface Face {
  readonly normal: Vec3;
  readonly corners: readonly Vec3[];
}

function faceOf(axis: number, sign: number): Face {
  const turned = (along: number, u: number, v: number): Vec3 =>
    axis === 0 ? [along, u, v] : axis === 1 ? [v, along, u] : [u, v, along];
  const out = Math.max(sign, 0);
  const corners = [turned(out, 0, 0), turned(out, 1, 0), turned(out, 1, 1), turned(out, 0, 1)];
  return { normal: turned(sign, 0, 0), corners: sign > 0 ? corners : corners.reverse() };
}

export const TOP = faceOf(1, 1);
export const BOTTOM = faceOf(1, -1);
export const SIDES = [faceOf(0, 1), faceOf(0, -1), faceOf(2, 1), faceOf(2, -1)];

/** Gathers the faces of boxes into one mesh. */
export class QuadMesh {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly colors: number[] = [];
  private readonly indices: number[] = [];

  /** Adds a face of the box from `min` to `max`. `shades` multiply the colour at each of its corners. */
  add({ normal, corners }: Face, min: Vec3, max: Vec3, color: Vec3, shades: readonly number[]): void {
    const first = this.positions.length / 3;
    for (const [at, corner] of corners.entries()) {
      for (let axis = 0; axis < 3; axis++) {
        this.positions.push(corner[axis] ? max[axis] : min[axis]);
        this.normals.push(normal[axis]);
        this.colors.push(color[axis] * shades[at]);
      }
    }
    // Cut along the lighter diagonal, a dark corner stays in its own triangle.
    const turn = shades[0] + shades[2] < shades[1] + shades[3] ? 1 : 0;
    for (const corner of [0, 1, 2, 0, 2, 3]) this.indices.push(first + ((corner + turn) % 4));
  }

  finish(): GroundMesh {
    return {
      positions: Float32Array.from(this.positions),
      normals: Float32Array.from(this.normals),
      colors: Float32Array.from(this.colors),
      indices: Uint32Array.from(this.indices),
    };
  }
}
