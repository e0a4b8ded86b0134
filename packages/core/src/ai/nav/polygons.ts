// A mesh's polygons in flat arrays. Polygon p owns the edges from first[p] up to first[p + 1]. Edge e runs from corner e
// to corner next[e], wound so that its normal (-dz, dx) points inward. Neighbours each have their own copy of the edge
// that they share, and twin[e] leads from one to the other.

import { clamp } from "../../math/scalar.js";
import { groundDistance, type Vec3 } from "../../math/vec3.js";
import type { NavMeshData } from "./navMeshData.js";

/** No polygon, edge or node. */
export const NONE = -1;
/** A point that is outside an edge by no more than this many metres is on it. */
export const SKIN = 1e-6;
/** How far a corner may bend inward, in metres, as rounding makes it do. */
const DENT = 1e-4;

/** The shapes of a mesh, and which touches which. */
export class Polygons {
  readonly count: number;
  readonly first: Int32Array;
  readonly owner: Int32Array;
  readonly next: Int32Array;
  readonly twin: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  readonly normalX: Float64Array;
  readonly normalZ: Float64Array;
  /** Of each edge, seen from above. */
  readonly length: Float64Array;
  /** Each edge's normal and first corner side by side, so that a look at a polygon misses the cache once. */
  private readonly planes: Float64Array;
  /** By polygon, its height if it is level, and otherwise NaN. */
  private readonly levels: Float64Array;
  /** By polygon, nine numbers for each triangle of its surface. */
  private readonly surfaces: Float64Array[] = [];

  constructor({ vertices, polygons, surfaces }: NavMeshData) {
    const edges = polygons.reduce((sum, polygon) => sum + polygon.length, 0);
    this.count = polygons.length;
    this.first = new Int32Array(this.count + 1);
    [this.owner, this.next, this.twin] = [0, 0, NONE].map((value) => new Int32Array(edges).fill(value));
    const column = (): Float64Array => new Float64Array(edges);
    [this.x, this.y, this.z, this.normalX, this.normalZ, this.length] = Array.from({ length: 6 }, column);
    this.planes = new Float64Array(4 * edges);
    this.levels = new Float64Array(this.count);
    const pointOf = (index: number): Vec3 => [vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]];
    for (const [polygon, indices] of polygons.entries()) {
      const corners = indices.map(pointOf);
      this.addOutline(polygon, corners);
      const detail = (surfaces?.[polygon] ?? []).map(pointOf);
      this.levels[polygon] = [...corners, ...detail].every(([, y]) => y === corners[0][1]) ? corners[0][1] : NaN;
      const triangles = trianglesOf(detail).filter(hasArea);
      this.surfaces.push(
        Float64Array.from((triangles.length > 0 ? triangles : fanOf(corners).filter(hasArea)).flat(2)),
      );
    }
    this.joinEdges();
  }

  corner(edge: number): Vec3 {
    return [this.x[edge], this.y[edge], this.z[edge]];
  }

  corners(polygon: number): Vec3[] {
    const first = this.first[polygon];
    return Array.from({ length: this.first[polygon + 1] - first }, (_, at) => this.corner(first + at));
  }

  /** How far inside an edge a point is, seen from above. */
  depth(edge: number, x: number, z: number): number {
    const { planes } = this;
    return planes[4 * edge] * (x - planes[4 * edge + 2]) + planes[4 * edge + 1] * (z - planes[4 * edge + 3]);
  }

  /** How far along an edge a point is, where its ends are 0 and 1. */
  along(edge: number, x: number, z: number): number {
    return (this.normalZ[edge] * (x - this.x[edge]) - this.normalX[edge] * (z - this.z[edge])) / this.length[edge];
  }

  contains(polygon: number, x: number, z: number): boolean {
    for (let edge = this.first[polygon]; edge < this.first[polygon + 1]; edge++) {
      if (this.depth(edge, x, z) < -SKIN) return false;
    }
    return true;
  }

  /** The height of the surface, from the triangle that the point is in or is least outside. */
  heightAt(polygon: number, x: number, z: number): number {
    if (!Number.isNaN(this.levels[polygon])) return this.levels[polygon];
    const t = this.surfaces[polygon];
    let best = -Infinity;
    let height = 0;
    for (let at = 0; at < t.length && best < 0; at += 9) {
      const bx = t[at + 3] - t[at];
      const bz = t[at + 5] - t[at + 2];
      const cx = t[at + 6] - t[at];
      const cz = t[at + 8] - t[at + 2];
      const area = bx * cz - bz * cx;
      const b = ((x - t[at]) * cz - (z - t[at + 2]) * cx) / area;
      const c = (bx * (z - t[at + 2]) - bz * (x - t[at])) / area;
      const inside = Math.min(b, c, 1 - b - c);
      if (inside <= best) continue;
      best = inside;
      height = t[at + 1] + b * (t[at + 4] - t[at + 1]) + c * (t[at + 7] - t[at + 1]);
    }
    return height;
  }

  /** The point of a polygon that is nearest to a place, seen from above. */
  nearest(polygon: number, x: number, z: number): Vec3 {
    let [best, nearX, nearZ] = [Infinity, x, z];
    for (let edge = this.first[polygon]; edge < this.first[polygon + 1]; edge++) {
      if (this.depth(edge, x, z) >= 0) continue;
      const share = clamp(this.along(edge, x, z), 0, 1);
      const end = this.next[edge];
      const edgeX = share === 1 ? this.x[end] : this.x[edge] + (this.x[end] - this.x[edge]) * share;
      const edgeZ = share === 1 ? this.z[end] : this.z[edge] + (this.z[end] - this.z[edge]) * share;
      const squared = (edgeX - x) * (edgeX - x) + (edgeZ - z) * (edgeZ - z);
      if (squared < best) [best, nearX, nearZ] = [squared, edgeX, edgeZ];
    }
    return [nearX, this.heightAt(polygon, nearX, nearZ), nearZ];
  }

  private addOutline(polygon: number, given: readonly Vec3[]): void {
    const name = `navmesh.polygons[${polygon}]`;
    const fan = fanOf(given);
    if (!fan.some(hasArea)) throw new RangeError(`${name} has no area when seen from above.`);
    const corners = fan.reduce((sum, [a, b, c]) => sum + turn(a, b, c), 0) > 0 ? given : [...given].reverse();
    const first = this.first[polygon];
    this.first[polygon + 1] = first + corners.length;
    for (const [at, corner] of corners.entries()) {
      const edge = first + at;
      const after = (at + 1) % corners.length;
      const length = groundDistance(corner, corners[after]);
      if (length < SKIN) throw new RangeError(`${name} has two corners in one place.`);
      this.owner[edge] = polygon;
      this.next[edge] = first + after;
      [this.x[edge], this.y[edge], this.z[edge]] = corner;
      this.length[edge] = length;
      this.normalX[edge] = (corner[2] - corners[after][2]) / length;
      this.normalZ[edge] = (corners[after][0] - corner[0]) / length;
      this.planes.set([this.normalX[edge], this.normalZ[edge], corner[0], corner[2]], 4 * edge);
      if (corners.some(([x, , z]) => this.depth(edge, x, z) < -DENT)) throw new RangeError(`${name} is not convex.`);
    }
  }

  private joinEdges(): void {
    const open = new Map<string, number>();
    for (let edge = 0; edge < this.next.length; edge++) {
      const [from, to] = [this.corner(edge).join(), this.corner(this.next[edge]).join()];
      const other = open.get(`${to} ${from}`);
      if (other === undefined) open.set(`${from} ${to}`, edge);
      else {
        open.delete(`${to} ${from}`);
        this.twin[edge] = other;
        this.twin[other] = edge;
      }
    }
  }
}

/** Twice the area of a triangle from above. It is positive if `c` is on the inner side of an edge from `a` to `b`. */
export function turn(a: Vec3, b: Vec3, c: Vec3): number {
  return (b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0]);
}

/** A convex outline as triangles. */
export function fanOf(corners: readonly Vec3[]): Vec3[][] {
  return corners.slice(2).map((corner, at) => [corners[0], corners[at + 1], corner]);
}

function trianglesOf(points: readonly Vec3[]): Vec3[][] {
  return Array.from({ length: points.length / 3 }, (_, at) => points.slice(3 * at, 3 * at + 3));
}

function hasArea([a, b, c]: readonly Vec3[]): boolean {
  return Math.abs(turn(a, b, c)) > 1e-9;
}
