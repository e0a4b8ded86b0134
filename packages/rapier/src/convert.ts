import type { Rotation, Shape, Vector } from "@dimforge/rapier3d-compat";
import type { Vec3 } from "@jgengine/core";
import type { BodyShape, Quat } from "@jgengine/core/physics/physicsBackend";
import type { Rapier } from "./loadRapier.js";

export const STILL: Vector = Object.freeze({ x: 0, y: 0, z: 0 });
export const UNTURNED: Rotation = Object.freeze({ x: 0, y: 0, z: 0, w: 1 });

export const toVector = (v: Vec3): Vector => ({ x: v[0], y: v[1], z: v[2] });
export const toRotation = (q: Quat): Rotation => ({ x: q[0], y: q[1], z: q[2], w: q[3] });
/** It turns -0 into 0. */
export const fromVector = ({ x, y, z }: Vector, by = 1): Vec3 => [x * by + 0, y * by + 0, z * by + 0];

export const fromRotation = ({ x, y, z, w }: Rotation): Quat => [x + 0, y + 0, z + 0, w + 0];

/** Rapier's form of a shape. Meshes and heightfields have their inner edges smoothed, so that nothing trips on a seam. */
export function toShape(rapier: Rapier, shape: BodyShape): Shape {
  switch (shape.kind) {
    case "box":
      return new rapier.Cuboid(...shape.halfExtents);
    case "sphere":
      return new rapier.Ball(shape.radius);
    case "capsule":
      return shape.halfHeight > 0 ? new rapier.Capsule(shape.halfHeight, shape.radius) : new rapier.Ball(shape.radius);
    case "convex":
      return new rapier.ConvexPolyhedron(Float32Array.from(shape.points));
    case "trimesh": {
      const flags = rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED | rapier.TriMeshFlags.DELETE_DEGENERATE_TRIANGLES;
      return new rapier.TriMesh(Float32Array.from(shape.vertices), Uint32Array.from(shape.indices), flags);
    }
    case "heightfield": {
      const { rows, columns, heights, width, depth } = shape;
      // Rapier stores heights column by column, and counts cells rather than points.
      const byColumn = new Float32Array(heights.length);
      for (let i = 0; i < heights.length; i++) byColumn[(i % columns) * rows + Math.floor(i / columns)] = heights[i];
      const scale = { x: width, y: 1, z: depth };
      return new rapier.Heightfield(rows - 1, columns - 1, byColumn, scale, rapier.HeightFieldFlags.FIX_INTERNAL_EDGES);
    }
  }
}

/** No part of a shape is further than this from its position. */
export function reachOf(shape: BodyShape): number {
  switch (shape.kind) {
    case "box":
      return Math.hypot(...shape.halfExtents);
    case "sphere":
      return shape.radius;
    case "capsule":
      return shape.radius + shape.halfHeight;
    case "convex":
      return Math.sqrt(3) * largest(shape.points);
    case "trimesh":
      return Math.sqrt(3) * largest(shape.vertices);
    case "heightfield":
      return Math.hypot(shape.width / 2, largest(shape.heights), shape.depth / 2);
  }
}

function largest(numbers: readonly number[]): number {
  return numbers.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
}
