import { checkNumber } from "../../base/checkOptions.js";
import type { Vec3 } from "../../math/vec3.js";
import type { EntityColliderSet, ResolvedCollider } from "../../state/colliderTypes.js";
import { worldOffset } from "./resolveColliders.js";

/** The radius in metres of a sphere that suits an entity of unknown shape. */
export const DEFAULT_ENTITY_HIT_RADIUS = 0.5;
/** Half of the one-metre cube that an object is unless its kind says otherwise. */
export const DEFAULT_OBJECT_HALF_EXTENTS: Vec3 = Object.freeze([0.5, 0.5, 0.5] as const);
/** Half of the box around a walker, which is 0.7 m wide and 1.8 m tall. */
export const DEFAULT_ENTITY_BODY_HALF_EXTENTS: Vec3 = Object.freeze([0.35, 0.9, 0.35] as const);
/** From a walker's feet to its middle. */
export const DEFAULT_ENTITY_BODY_OFFSET: Vec3 = Object.freeze([0, 0.9, 0] as const);

/** One hitbox, "body", around a walker. */
export function defaultEntityColliders(): EntityColliderSet {
  const shape = { kind: "box", halfExtents: DEFAULT_ENTITY_BODY_HALF_EXTENTS } as const;
  return { hitboxes: [{ name: "body", shape, offset: DEFAULT_ENTITY_BODY_OFFSET }] };
}

/** A solid box that stands on an object's position. */
export function defaultObjectColliders(halfExtents: Vec3 = DEFAULT_OBJECT_HALF_EXTENTS): EntityColliderSet {
  for (const axis of [0, 1, 2]) checkNumber("Each of an object's half extents", halfExtents[axis], 0);
  return { body: { name: "body", shape: { kind: "box", halfExtents }, offset: [0, halfExtents[1], 0] } };
}

/** The solid box of a one-metre cube that is drawn at a scale, which may mirror it. */
export function scaledObjectColliders(scale: Vec3): EntityColliderSet {
  return defaultObjectColliders([Math.abs(scale[0]) / 2, Math.abs(scale[1]) / 2, Math.abs(scale[2]) / 2]);
}

/** Where the middle of a collider is, when its owner has this pose. */
export function colliderWorldCenter(collider: ResolvedCollider, position: Vec3, rotationY: number): Vec3 {
  return worldOffset(collider.bounds.center, position, rotationY);
}
