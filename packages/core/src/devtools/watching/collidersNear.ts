import type { GameContext } from "../../game/gameContextTypes.js";
import { type Quat, quatFromAngles, rotate } from "../../math/quat.js";
import { add, type Vec3 } from "../../math/vec3.js";
import { resolveColliders } from "../../movement/colliders/resolveColliders.js";
import { SURROUNDINGS, WALKER_HEIGHT, WALKER_RADIUS } from "../../movement/slideWalker.js";
import type { WalkRules } from "../../movement/stepWalker.js";
import type { BodyShape } from "../../physics/backendTypes.js";
import type { ResolvedCollider } from "../../state/colliderTypes.js";
import { POSE_SHARES } from "../../state/poses.js";
import type { SceneEntity } from "../../state/sceneTypes.js";

/** A shape as it collides, at its place in the world. */
export interface PlacedCollider {
  /** That of its entity or object. */
  readonly id: string;
  /** What stops walkers; what is passed through; an entity's rigid body; what a ray meets of an entity. */
  readonly purpose: "solid" | "sensor" | "body" | "hitbox";
  readonly shape: BodyShape | { readonly kind: "cylinder"; readonly radius: number; readonly halfHeight: number };
  readonly position: Vec3;
  readonly rotation: Quat;
}

/**
 * The colliders of the objects, scenery and entities near a point, without the ground. An entity's are where the world
 * has it, which on a client is ahead of where others are drawn, and behind the player.
 * @capability List the colliders around a place, to draw them
 */
export function collidersNear(ctx: GameContext, centre: Vec3, radius: number): PlacedCollider[] {
  const rules = ctx[SURROUNDINGS] as WalkRules;
  const [x, , z] = centre;
  const still = rules.solids.near(x - radius, z - radius, x + radius, z + radius).map((body): PlacedCollider => {
    const { object, collider, solid } = body;
    const { shape, offset } = rules.physics.backend ? collider : boxAround(collider);
    const rotation = quatFromAngles(0, object.rotationY, 0);
    const position = add(object.position, rotate(rotation, offset));
    return { id: object.instanceId, purpose: solid ? "solid" : "sensor", shape, position, rotation };
  });
  const kinds = new Map<string, ResolvedCollider[]>();
  const hitboxesOf = (kind: string): ResolvedCollider[] => {
    const set = rules.solids.content.entityById?.(kind)?.colliders;
    const all = kinds.get(kind) ?? resolveColliders(set).slice(set?.body && set.hitboxes?.length ? 1 : 0);
    kinds.set(kind, all);
    return all;
  };
  const moving = ctx.scene.entity.inRadius(centre, radius).flatMap((id) => {
    const entity = ctx.scene.entity.get(id) as SceneEntity;
    const body = rules.physics.backend && ctx.physics.properties(id);
    const hitboxes = hitboxesOf(entity.name);
    const share = Math.min(POSE_SHARES[entity.movement.pose ?? "stand"].height, rules.heightShare?.(id) ?? 1);
    const all = body && hitboxes.length === 0 ? [] : placeHitboxes(entity, hitboxes, share);
    if (!body) return all;
    const rotation = quatFromAngles(entity.rotationX, entity.rotationY, entity.rotationZ);
    const position = add(entity.position, rotate(rotation, body.offset));
    return [...all, { id, purpose: body.sensor ? "sensor" : "body", shape: body.shape, position, rotation } as const];
  });
  return [...moving, ...still];
}

function boxAround({ bounds }: ResolvedCollider): Pick<ResolvedCollider, "shape" | "offset"> {
  return { shape: { kind: "box", halfExtents: bounds.halfExtents }, offset: bounds.center };
}

/** As `entity.raycast` has them: spheres as they are, any other shape as its box, and all lowered by a crouch. */
function placeHitboxes(entity: SceneEntity, hitboxes: readonly ResolvedCollider[], share: number): PlacedCollider[] {
  const rotation = quatFromAngles(0, entity.rotationY, 0);
  const place = (shape: PlacedCollider["shape"], [x, y, z]: Vec3): PlacedCollider => {
    const position = add(entity.position, rotate(rotation, [x, y * share, z]));
    return { id: entity.id, purpose: "hitbox", shape, position, rotation };
  };
  const half = WALKER_HEIGHT / 2;
  if (hitboxes.length === 0)
    return [place({ kind: "cylinder", radius: WALKER_RADIUS, halfHeight: half * share }, [0, half, 0])];
  return hitboxes.map(({ shape, bounds: { center, halfExtents } }) => {
    const lowered: Vec3 = [halfExtents[0], halfExtents[1] * share, halfExtents[2]];
    return place(shape.kind === "sphere" ? shape : { kind: "box", halfExtents: lowered }, center);
  });
}
