import { checkNumber, checkOptions } from "../base/checkOptions.js";
import type { Vec3 } from "../math/vec3.js";
import type { EntityTable } from "../state/entityTable.js";
import { type Ray, raycastObjects, traceRay } from "./raycast.js";
import { WALKER_HEIGHT, WALKER_RADIUS } from "./slideWalker.js";
import type { Solids } from "./solids.js";

/** A ray through entities, each taken as an upright cylinder that stands on its position. */
export interface EntityRay extends Ray {
  /** In metres. They default to a walker's 0.35 and 1.8. */
  readonly radius?: number;
  readonly height?: number;
  /** Which entities count. By default all do. */
  filter?(id: string): boolean;
}

/** Where a ray first meets an entity. */
export interface EntityRaycastHit {
  readonly id: string;
  readonly distance: number;
  readonly point: Vec3;
}

/** The nearest entity that a ray enters before it meets a solid object, or null. */
export function raycastEntities(entities: EntityTable, solids: Solids, ray: EntityRay): EntityRaycastHit | null {
  checkOptions("entity.raycast", ray, ["origin", "direction", "maxDistance", "radius", "height", "filter"]);
  const radius = checkNumber("entity.raycast: radius", ray.radius ?? WALKER_RADIUS, 0);
  const height = checkNumber("entity.raycast: height", ray.height ?? WALKER_HEIGHT, 0);
  const { origin, direction, maxDistance } = ray;
  const { unit, pointAt, bounds } = traceRay(ray);
  const reach = raycastObjects(solids, { origin, direction, maxDistance })?.distance ?? maxDistance;

  const [minX, minZ, maxX, maxZ] = bounds;
  const count = entities.grid.search(minX - radius, minZ - radius, maxX + radius, maxZ + radius);
  const hit = Array.from(entities.grid.found.subarray(0, count), (slot) => {
    const [x, y, z] = entities.positionAt(slot);
    const start: Vec3 = [origin[0] - x, origin[1] - y, origin[2] - z];
    return { id: entities.idAt(slot), distance: entryDistance(start, unit, radius, height) };
  })
    .filter(({ distance }) => distance <= reach)
    .sort((a, b) => a.distance - b.distance || (a.id < b.id ? -1 : 1))
    .find(({ id }) => ray.filter?.(id) ?? true);
  return hit ? { ...hit, point: pointAt(hit.distance) } : null;
}

/** How far a ray goes before it enters a cylinder at the origin. Infinity for a miss, or from inside. */
function entryDistance([x, y, z]: Vec3, [dx, dy, dz]: Vec3, radius: number, height: number): number {
  let enter = -Infinity;
  let exit = Infinity;
  const level = dx * dx + dz * dz;
  const outside = x * x + z * z - radius * radius;
  if (level > 0) {
    const along = x * dx + z * dz;
    const half = Math.sqrt(along * along - level * outside);
    [enter, exit] = [(-along - half) / level, (-along + half) / level];
  } else if (outside > 0) return Infinity;
  if (dy !== 0) {
    enter = Math.max(enter, ((dy > 0 ? 0 : height) - y) / dy);
    exit = Math.min(exit, ((dy > 0 ? height : 0) - y) / dy);
  } else if (y < 0 || y > height) return Infinity;
  // A ray that passes wide has made both NaN, which fails here.
  return enter > 0 && enter <= exit ? enter : Infinity;
}
