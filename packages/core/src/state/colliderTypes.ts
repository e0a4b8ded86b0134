import type { Vec3 } from "../math/vec3.js";
import type { BodyShape } from "../physics/backendTypes.js";

/** A shape that stands with an entity or an object, and turns with it about Y. */
export interface ColliderDef {
  /** What a ray's hit calls it, such as "head". */
  readonly name: string;
  readonly shape: Exclude<BodyShape, { kind: "heightfield" }>;
  /** From its owner's position to the shape's, in its owner's frame. Defaults to none. */
  readonly offset?: Vec3;
}

/** The colliders of a kind of entity or object. */
export interface EntityColliderSet {
  /** What is solid of an object. Rays meet an entity's if it has no hitboxes. */
  readonly body?: ColliderDef;
  /** What rays meet of an entity. Objects have none. */
  readonly hitboxes?: readonly ColliderDef[];
}

/** A checked collider, with nothing left out. */
export interface ResolvedCollider extends Required<ColliderDef> {
  /** A body is physical, and a hitbox takes damage. */
  readonly purpose: "physical" | "damage";
  /** The box around its shape, in its owner's frame. */
  readonly bounds: { readonly center: Vec3; readonly halfExtents: Vec3 };
}

/** The corners of a box around a model or a part of it, in its own frame: a glTF accessor's `min` and `max`, or a `Box3`'s. */
export interface ModelBounds {
  readonly min: Vec3;
  readonly max: Vec3;
}
