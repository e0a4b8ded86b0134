export {
  colliderWorldCenter,
  DEFAULT_ENTITY_BODY_HALF_EXTENTS,
  DEFAULT_ENTITY_BODY_OFFSET,
  DEFAULT_ENTITY_HIT_RADIUS,
  DEFAULT_OBJECT_HALF_EXTENTS,
  defaultEntityColliders,
  defaultObjectColliders,
  scaledObjectColliders,
} from "../movement/colliders/colliders.js";
export { type FitOptions, fitBodyShape, fitColliders, type ModelBounds } from "../movement/colliders/fitColliders.js";
export { resolveColliders, worldOffset } from "../movement/colliders/resolveColliders.js";
export type { ColliderDef, EntityColliderSet, ResolvedCollider } from "../state/colliderTypes.js";
