import { clamp } from "../math/scalar.js";
import { distanceBetween, lengthOf, type Vec3 } from "../math/vec3.js";
import { isPosition } from "../state/checkPosition.js";
import type { SceneEntity } from "../state/sceneTypes.js";
import { type Surroundings, slideWalker, WALKER_HEIGHT, WALKER_RADIUS } from "./slideWalker.js";

/** A client's prediction is at most this far ahead of its host by the time that its command arrives. */
const LEAD_SECONDS = 0.15;

/**
 * Takes a client's word for where it drew its body, but only as far as the body's own radius and its speed allow, and
 * not through anything solid.
 */
export function reachToward(surroundings: Surroundings, { position, velocity }: SceneEntity, claimed: Vec3): Vec3 {
  const distance = isPosition(claimed) ? distanceBetween(position, claimed) : 0;
  if (distance === 0) return position;
  const share = Math.min(1, (WALKER_RADIUS + LEAD_SECONDS * lengthOf(velocity)) / distance);
  const [stepX, rise, stepZ] = claimed.map((to, axis) => (to - position[axis]) * share);
  const { x, z, floor, ceiling } = slideWalker(surroundings, position, stepX, stepZ);
  const y = clamp(position[1] + rise, Math.min(floor, position[1]), Math.max(ceiling - WALKER_HEIGHT, position[1]));
  return isPosition([x, y, z]) ? [x, y, z] : position;
}
