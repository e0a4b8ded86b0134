import { checkChoice, checkNumber, checkOptions } from "../../base/checkOptions.js";
import type { Vec3 } from "../../math/vec3.js";
import type { ColliderDef, EntityColliderSet, ModelBounds } from "../../state/colliderTypes.js";

export type { ModelBounds };

/** How to fit a shape to a model. */
export interface FitOptions {
  /** Defaults to a box. A sphere spans the longest side, and a capsule the height and the wider of the other two. */
  readonly shape?: "box" | "sphere" | "capsule";
  /** The scale that the model is drawn at, in all or along each axis. Defaults to 1. */
  readonly scale?: number | Vec3;
}

/** A flat model, such as a sign, gets half of this thickness in metres on each side. */
const THINNEST = 0.01;

/**
 * The shape that fits a model, and the offset of its middle from the model's origin.
 * @capability Fit a rigid body to a model's bounds
 */
export function fitBodyShape(
  bounds: ModelBounds,
  options: FitOptions = {},
): Required<Pick<ColliderDef, "shape" | "offset">> {
  checkOptions("A fit", options, ["shape", "scale"]);
  const { scale = 1 } = options;
  const kind = checkChoice("A fit's shape", options.shape ?? "box", ["box", "sphere", "capsule"] as const);
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const min = checkNumber(`A model's bounds.min[${axis}]`, bounds?.min?.[axis]);
    const max = checkNumber(`A model's bounds.max[${axis}]`, bounds.max?.[axis], min);
    const by = checkNumber("A fit's scale", typeof scale === "number" ? scale : scale[axis]);
    return { middle: ((min + max) / 2) * by + 0, half: Math.max((max - min) * Math.abs(by), THINNEST) / 2 };
  });
  const offset: Vec3 = [x.middle, y.middle, z.middle];
  if (kind === "box") return { shape: { kind, halfExtents: [x.half, y.half, z.half] }, offset };
  if (kind === "sphere") return { shape: { kind, radius: Math.max(x.half, y.half, z.half) }, offset };
  const radius = Math.min(Math.max(x.half, z.half), y.half);
  return { shape: { kind, radius, halfHeight: y.half - radius }, offset };
}

/**
 * A body that fits a model, for a kind's `colliders` in `content`. It is an object's solid, and an entity's hitbox.
 * @capability Fit colliders and hitboxes to a model's bounds
 */
export function fitColliders(bounds: ModelBounds, options: FitOptions = {}): EntityColliderSet {
  return { body: { name: "body", ...fitBodyShape(bounds, options) } };
}
