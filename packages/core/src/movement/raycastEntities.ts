import { checkNumber, checkOptions } from "../base/checkOptions.js";
import { dot, subtract, type Vec3 } from "../math/vec3.js";
import type { ResolvedCollider } from "../state/colliderTypes.js";
import type { EntityTable } from "../state/entityTable.js";
import type { Traits } from "../state/entityTraits.js";
import { POSE_SHARES } from "../state/poses.js";
import { type Ray, traceRay } from "../state/traceRay.js";
import { resolveColliders } from "./colliders/resolveColliders.js";
import { boxEntry, raycastObjects } from "./raycast.js";
import { type Surroundings, WALKER_HEIGHT, WALKER_RADIUS } from "./slideWalker.js";
import { boxOf, reachOf } from "./solids.js";

/** A ray through entities. One whose kind has no `colliders` is taken as an upright cylinder that stands on its position. */
export interface EntityRay extends Ray {
  /** Of that cylinder, in metres. They default to a walker's 0.35 and 1.8. */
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
  /** The name of the collider that it met, if the entity's kind has any. */
  readonly hitbox?: string;
}

/** Makes `ctx.scene.entity.raycast`. */
export function createEntityRaycast(
  entities: EntityTable,
  around: Surroundings,
): (ray: EntityRay) => EntityRaycastHit | null {
  const { solids } = around;
  const hitboxes = new Map<string, ResolvedCollider[]>();
  let widest = 0;

  function learnKinds(): void {
    if (hitboxes.size === entities.kinds.size) return;
    for (const kind of entities.kinds) {
      if (hitboxes.has(kind)) continue;
      const set = solids.content.entityById?.(kind)?.colliders;
      const all = resolveColliders(set, `The colliders of entity "${kind}"`);
      hitboxes.set(kind, set?.body && set.hitboxes?.length ? all.slice(1) : all);
      widest = Math.max(widest, ...all.map(reachOf));
    }
  }

  return (ray) => {
    checkOptions("entity.raycast", ray, ["origin", "direction", "maxDistance", "radius", "height", "filter"]);
    const radius = checkNumber("entity.raycast: radius", ray.radius ?? WALKER_RADIUS, 0);
    const height = checkNumber("entity.raycast: height", ray.height ?? WALKER_HEIGHT, 0);
    const { origin, direction, maxDistance } = ray;
    const { unit, pointAt, bounds } = traceRay(ray);
    const reach = raycastObjects(solids, { origin, direction, maxDistance })?.distance ?? maxDistance;
    learnKinds();

    function meet(slot: number): Omit<EntityRaycastHit, "point">[] {
      const id = entities.idAt(slot);
      const position = entities.positionAt(slot);
      const { name: kind, movement } = entities.traits[slot] as Traits;
      const own = hitboxes.get(kind);
      const share = Math.min(POSE_SHARES[movement.pose ?? "stand"].height, around.heightShare?.(id) ?? 1);
      if (!own?.length)
        return [{ id, distance: entryDistance(subtract(origin, position), unit, radius, height * share) }];
      const hits = own.map((collider) => {
        const upright = boxOf(collider, position, entities.pose.read(slot, 3));
        const lowered = (y: number): number => y - (y - position[1]) * (1 - share);
        const box = { ...upright, bottom: lowered(upright.bottom), top: lowered(upright.top) };
        const start = subtract(origin, [box.x, (box.bottom + box.top) / 2, box.z]);
        const { shape, name } = collider;
        const distance = shape.kind === "sphere" ? sphereEntry(start, unit, shape.radius) : boxEntry(box, origin, unit);
        return { id, distance, hitbox: name };
      });
      return hits.some(({ distance }) => distance === 0) ? [] : hits;
    }

    const [minX, minZ, maxX, maxZ] = bounds;
    const margin = Math.max(radius, widest);
    const count = entities.grid.search(minX - margin, minZ - margin, maxX + margin, maxZ + margin);
    const hit = Array.from(entities.grid.found.subarray(0, count))
      .flatMap(meet)
      .filter(({ distance }) => distance <= reach)
      .sort((a, b) => a.distance - b.distance || Number(a.id > b.id) - Number(a.id < b.id))
      .find(({ id }) => ray.filter?.(id) ?? true);
    return hit ? { ...hit, point: pointAt(hit.distance) } : null;
  };
}

/** How far a ray goes before it enters a sphere at the origin. Infinity for a miss, and zero from inside. */
function sphereEntry(start: Vec3, unit: Vec3, radius: number): number {
  const along = -dot(start, unit);
  const half = Math.sqrt(along * along - dot(start, start) + radius * radius);
  return along + half >= 0 ? Math.max(along - half, 0) : Infinity;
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
