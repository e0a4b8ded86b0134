import { distanceBetween, groundDistance, lerpPoint, type Vec3 } from "../../math/vec3.js";
import type { NavGraph } from "./navGraph.js";
import { FOOTING } from "./polygonGrid.js";
import { NONE, SKIN } from "./polygons.js";

/** How near a corner a line must stop to be tried in the other polygons round it, and how far on it is tried. */
const CORNER = 1e-3;
const MAX_SLIDES = 3;

/** A point that moves over a mesh in straight lines, from polygon to polygon. It is scratch space: `place` it first. */
export class SurfaceWalk {
  polygon = NONE;
  x = 0.5;
  z = 0.5;
  /** The edge that stopped the last `cast`, or `NONE`. */
  wall = NONE;

  constructor(private readonly graph: NavGraph) {}

  place(polygon: number, x: number, z: number): this {
    this.polygon = polygon;
    this.x = x;
    this.z = z;
    return this;
  }

  point(): Vec3 {
    return [this.x, this.graph.polygons.heightAt(this.polygon, this.x, this.z), this.z];
  }

  /** Moves by an offset or up to the first wall, and gives the share of the way that it went. */
  cast(dx: number, dz: number): number {
    const { polygons } = this.graph;
    const { first, twin, owner, normalX, normalZ } = polygons;
    const { x, z } = this;
    let share = 0;
    for (let left = polygons.count + 8; left > 0; left--) {
      let exit = NONE;
      let soonest = 1;
      let reached = 1;
      for (let edge = first[this.polygon]; edge < first[this.polygon + 1]; edge++) {
        const outward = -(normalX[edge] * dx + normalZ[edge] * dz);
        if (outward <= SKIN / 1000) continue;
        // Walls give a little, so that a line along one, or through its end, is not stopped by rounding.
        const depth = polygons.depth(edge, x, z);
        const leaves = (depth + (twin[edge] === NONE ? SKIN / 2 : 0)) / outward;
        if (leaves >= soonest) continue;
        exit = edge;
        soonest = leaves;
        reached = depth / outward;
      }
      share = Math.max(share, reached);
      this.x = x + dx * share;
      this.z = z + dz * share;
      this.wall = exit;
      if (exit === NONE) break;
      const beyond = twin[exit] === NONE ? this.roundCorner(exit, dx, dz) : owner[twin[exit]];
      if (beyond === NONE) break;
      this.polygon = beyond;
    }
    return share;
  }

  /** Moves by an offset, and along any wall that it meets. Gives whether it met one. */
  slide(dx: number, dz: number): boolean {
    const { normalX, normalZ } = this.graph.polygons;
    let [restX, restZ] = [dx, dz];
    for (let slides = 0; slides < MAX_SLIDES; slides++) {
      const rest = 1 - this.cast(restX, restZ);
      if (this.wall === NONE) return slides > 0;
      const along = rest * (restX * normalZ[this.wall] - restZ * normalX[this.wall]);
      restX = along * normalZ[this.wall];
      restZ = -along * normalX[this.wall];
      if (restX * dx + restZ * dz <= 0) break;
    }
    return true;
  }

  /** Moves toward a point, and gives whether it got there, on that point's storey. */
  reaches(to: Vec3): boolean {
    this.cast(to[0] - this.x, to[2] - this.z);
    return this.wall === NONE && distanceBetween(this.point(), to) <= FOOTING;
  }

  /** At a bend where two storeys part along one line, takes the polygon whose slope leads to a point. */
  turnToward(to: Vec3): void {
    const { polygons, grid } = this.graph;
    const here = this.point();
    const gap = groundDistance(here, to);
    if (gap < 2 * CORNER) return;
    const [x, y, z] = lerpPoint(here, to, (2 * CORNER) / gap);
    const polygon = grid.under(x, y, z, 10 * CORNER);
    if (polygon !== NONE && polygons.contains(polygon, this.x, this.z)) this.polygon = polygon;
  }

  /** For a line that stopped at an end of a wall: another polygon with that corner, in which it can go on. */
  private roundCorner(wall: number, dx: number, dz: number): number {
    const { polygons, grid, islands } = this.graph;
    const corner = polygons.along(wall, this.x, this.z) < 0.5 ? wall : polygons.next[wall];
    const [x, y, z] = [polygons.x[corner], polygons.y[corner], polygons.z[corner]];
    if (Math.abs(x - this.x) + Math.abs(z - this.z) > CORNER) return NONE;
    const ahead = (2 * CORNER) / Math.sqrt(dx * dx + dz * dz);
    for (const other of grid.at(x, z)) {
      if (other === this.polygon || islands[other] !== islands[this.polygon]) continue;
      if (!polygons.contains(other, this.x + dx * ahead, this.z + dz * ahead)) continue;
      if (!polygons.contains(other, this.x, this.z)) continue;
      if (polygons.corners(other).some((own) => own[0] === x && own[1] === y && own[2] === z)) return other;
    }
    return NONE;
  }
}
