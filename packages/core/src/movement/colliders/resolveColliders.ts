import { checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { cos, sin } from "../../math/trig.js";
import { add, type Vec3, ZERO } from "../../math/vec3.js";
import { checkPosition } from "../../state/checkPosition.js";
import type { ColliderDef, EntityColliderSet, ResolvedCollider } from "../../state/colliderTypes.js";

/** Checks a set, and lists its body and then its hitboxes. An error starts with `owner`. */
export function resolveColliders(set: EntityColliderSet | null | undefined, owner = "colliders"): ResolvedCollider[] {
  if (!set) return [];
  checkOptions(owner, set, ["body", "hitboxes"]);
  const resolve = (collider: ColliderDef, purpose: ResolvedCollider["purpose"]): ResolvedCollider => {
    checkOptions(owner, collider, ["name", "shape", "offset"]);
    const { name, shape, offset = ZERO } = collider;
    const label = `${owner}, "${checkString(`${owner}: a name`, name)}"`;
    const { center, halfExtents } = boundsOf(shape, `${label}: each size of its shape`);
    return { name, purpose, shape, offset, bounds: { center: add(center, checkPosition(label, offset)), halfExtents } };
  };
  const hitboxes = (set.hitboxes ?? []).map((hitbox) => resolve(hitbox, "damage"));
  return set.body ? [resolve(set.body, "physical"), ...hitboxes] : hitboxes;
}

/** Where a point in an entity's or object's own frame is in the world. */
export function worldOffset(local: Vec3 | undefined, position: Vec3, rotationY: number): Vec3 {
  const [x, y, z] = local ?? ZERO;
  return add(position, [x * cos(rotationY) + z * sin(rotationY), y, z * cos(rotationY) - x * sin(rotationY)]);
}

function boundsOf(shape: ColliderDef["shape"], label: string): ResolvedCollider["bounds"] {
  const center: [number, number, number] = [0, 0, 0];
  const [x, y, z] = [0, 1, 2].map((axis) => {
    if (shape?.kind === "box") return checkNumber(label, shape.halfExtents?.[axis], 0);
    if (shape?.kind === "sphere") return checkNumber(label, shape.radius, 0);
    if (shape?.kind === "capsule")
      return checkNumber(label, shape.radius, 0) + (axis === 1 ? checkNumber(label, shape.halfHeight, 0) : 0);
    const points = (shape?.kind === "convex" ? shape.points : shape?.vertices) ?? [];
    let [min, max] = [Infinity, -Infinity];
    for (let at = axis; at < points.length; at += 3)
      [min, max] = [Math.min(min, points[at]), Math.max(max, points[at])];
    center[axis] = (min + max) / 2;
    return checkNumber(`${label} (a box, sphere, capsule, convex or trimesh)`, (max - min) / 2, 0);
  });
  return { center, halfExtents: [x, y, z] };
}
