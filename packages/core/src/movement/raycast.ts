import { checkOptions } from "../base/checkOptions.js";
import type { Vec3 } from "../math/vec3.js";
import type { SceneObject } from "../state/sceneTypes.js";
import { type Ray, traceRay } from "../state/traceRay.js";
import { type Body, localX, localZ, type Solids, type UprightBox } from "./solids.js";

/** A ray through placed objects. */
export interface ObjectRay extends Ray {
  /** Which objects count. By default the solid ones do. */
  filter?(object: SceneObject): boolean;
}

/** Where a ray first meets an object. From inside one, the distance is zero. */
export interface SceneRaycastHit {
  readonly instanceId: string;
  readonly catalogId: string;
  readonly distance: number;
  readonly point: Vec3;
}

/** A world may generate its own solids without end, so a ray asks for them a stretch at a time, and only so far. */
const [STRETCH, WORLD_REACH] = [100, 5000];

/** The nearest object that a ray meets, or null. */
export function raycastObjects(solids: Solids, ray: ObjectRay): SceneRaycastHit | null {
  checkOptions("raycast", ray, ["origin", "direction", "maxDistance", "filter"]);
  const { unit, pointAt, bounds } = traceRay(ray);
  let nearest = null as SceneRaycastHit | null;
  const meet = (body: Body): void => {
    const distance = boxEntry(body, ray.origin, unit);
    if (distance > ray.maxDistance || (nearest && distance >= nearest.distance)) return;
    if (!(ray.filter ? ray.filter(body.object) : body.solid)) return;
    const { instanceId, catalogId } = body.object;
    nearest = { instanceId, catalogId, distance, point: pointAt(distance) };
  };
  const isLong = ray.maxDistance > STRETCH;
  solids.near(...bounds, isLong ? "objects" : "all").forEach(meet);
  for (let from = 0; isLong && from < Math.min(nearest?.distance ?? ray.maxDistance, WORLD_REACH); from += STRETCH) {
    const [[ax, , az], [bx, , bz]] = [pointAt(from), pointAt(from + STRETCH)];
    solids.near(Math.min(ax, bx), Math.min(az, bz), Math.max(ax, bx), Math.max(az, bz), "world").forEach(meet);
  }
  return nearest;
}

/** Clips a ray to each pair of a box's faces in turn. Gives Infinity for a miss. */
export function boxEntry(body: UprightBox, origin: Vec3, unit: Vec3): number {
  const x = origin[0] - body.x;
  const z = origin[2] - body.z;
  const halfHeight = (body.top - body.bottom) / 2;
  const axes = [
    [localX(body, x, z), localX(body, unit[0], unit[2]), body.halfWidth],
    [origin[1] - body.bottom - halfHeight, unit[1], halfHeight],
    [localZ(body, x, z), localZ(body, unit[0], unit[2]), body.halfDepth],
  ];
  let enter = 0;
  let exit = Infinity;
  for (const [start, heading, half] of axes) {
    if (heading === 0) {
      if (Math.abs(start) > half) return Infinity;
      continue;
    }
    const side = heading > 0 ? half : -half;
    enter = Math.max(enter, (-side - start) / heading);
    exit = Math.min(exit, (side - start) / heading);
  }
  return enter <= exit ? enter : Infinity;
}
