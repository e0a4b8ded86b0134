import { checkNumber, checkOptions, checkWhole } from "../../base/checkOptions.js";
import { distanceBetween, type Vec3 } from "../../math/vec3.js";
import { type Body, localX, localZ } from "../../movement/solids.js";
import { checkPosition } from "../../state/checkPosition.js";
import type { HasState } from "../../state/worldState.js";
import { graphOf } from "../nav/createNavMesh.js";
import type { NavMesh } from "../nav/navMeshTypes.js";
import { solidsNear } from "./solidBoxes.js";

/** A place to stand beside a solid object. */
export interface CoverPoint {
  readonly position: Vec3;
  /** Level, and pointing away from the object. The cover is against threats from the other way. */
  readonly normal: Vec3;
  /** How far the object rises above the feet. */
  readonly height: number;
  readonly instanceId: string;
}

/** Where to look for cover. */
export interface CoverOptions {
  readonly near: Vec3;
  /** Metres from `near`, up to 200. */
  readonly radius: number;
  /** Keeps to points on this mesh, on any storey. Without it, they are on the ground and inside no object. */
  readonly mesh?: NavMesh;
  /** The most metres between two points along a face. Defaults to 1.5. */
  readonly spacing?: number;
  /** Metres from the face. Defaults to 0.7, and should be more than the radius that the mesh was baked for. */
  readonly offset?: number;
  /** A lower object is no cover. Defaults to 1 m. */
  readonly minHeight?: number;
  /** How many of the nearest to give. Defaults to 64. */
  readonly limit?: number;
}

/** An object whose base is higher than this above the feet leaves them in the open. */
const MAX_GAP = 0.5;
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

/**
 * Points along the faces of the solid objects that a world has now, nearest first. `scorePositions` tells which of them
 * hide from a threat.
 * @capability Find places to take cover
 */
export function findCoverPoints(
  ctx: HasState & { readonly world: { groundHeightAt(x: number, z: number): number } },
  options: CoverOptions,
): CoverPoint[] {
  checkOptions("findCoverPoints", options, ["near", "radius", "mesh", "spacing", "offset", "minHeight", "limit"]);
  const near = checkPosition("findCoverPoints: near", options.near);
  const radius = checkNumber("findCoverPoints: radius", options.radius, 0, 200);
  const spacing = checkNumber("findCoverPoints: spacing", options.spacing ?? 1.5, 0.1);
  const offset = checkNumber("findCoverPoints: offset", options.offset ?? 0.7, 0.01, 10);
  const minHeight = checkNumber("findCoverPoints: minHeight", options.minHeight ?? 1, 0);
  const limit = checkWhole("findCoverPoints: limit", options.limit ?? 64, 1);
  const graph = options.mesh && graphOf("findCoverPoints: mesh", options.mesh);

  function floorsAt(x: number, z: number): number[] {
    if (graph) {
      const { grid, polygons } = graph;
      const under = grid.at(x, z).filter((polygon) => polygons.contains(polygon, x, z));
      return under.map((polygon) => polygons.heightAt(polygon, x, z));
    }
    return [ctx.world.groundHeightAt(x, z)];
  }

  const found: CoverPoint[] = [];
  for (const body of solidsNear(ctx, near[0], near[2], radius + offset)) {
    for (const { x, z, normal } of placesRound(body, near, radius, spacing, offset)) {
      const y = floorsAt(x, z).find((floor) => body.bottom - floor <= MAX_GAP && body.top - floor >= minHeight);
      if (y === undefined || distanceBetween([x, y, z], near) > radius) continue;
      if (solidsNear(ctx, x, z, 0).some((other) => encloses(other, x, y + MAX_GAP, z))) continue;
      found.push({ position: [x, y, z], normal, height: body.top - y, instanceId: body.object.instanceId });
    }
  }
  return found.sort((a, b) => distanceBetween(a.position, near) - distanceBetween(b.position, near)).slice(0, limit);
}

/** Evenly spaced places off each face. Of a long face, only the stretch within `radius` of `near` is gone through. */
function* placesRound(
  body: Body,
  near: Vec3,
  radius: number,
  spacing: number,
  offset: number,
): Generator<{ x: number; z: number; normal: Vec3 }> {
  for (const [sideX, sideZ] of SIDES) {
    const [out, half] = sideX === 0 ? [body.halfDepth, body.halfWidth] : [body.halfWidth, body.halfDepth];
    const normal: Vec3 = [sideX * body.cos + sideZ * body.sin + 0, 0, sideZ * body.cos - sideX * body.sin + 0];
    const count = Math.ceil((2 * half) / spacing);
    const step = (2 * half) / count;
    const nearAlong = (near[0] - body.x) * normal[2] - (near[2] - body.z) * normal[0] + half;
    const end = Math.min(count, (nearAlong + radius) / step);
    for (let at = Math.max(0, Math.floor((nearAlong - radius) / step)); at < end; at++) {
      const along = (at + 0.5) * step - half;
      const x = body.x + normal[0] * (out + offset) + normal[2] * along;
      yield { x, z: body.z + normal[2] * (out + offset) - normal[0] * along, normal };
    }
  }
}

function encloses(body: Body, x: number, y: number, z: number): boolean {
  if (y < body.bottom || y > body.top) return false;
  const [dx, dz] = [x - body.x, z - body.z];
  return Math.abs(localX(body, dx, dz)) < body.halfWidth && Math.abs(localZ(body, dx, dz)) < body.halfDepth;
}
