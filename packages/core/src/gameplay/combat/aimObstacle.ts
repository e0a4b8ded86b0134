import type { Refusal } from "../../base/result.js";
import { distanceBetween } from "../../math/vec3.js";
import { isPosition } from "../../state/checkPosition.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import type { AbilityAim, AbilityDefinition } from "./abilityTypes.js";
import type { CombatContext } from "./combatContext.js";

/** Why an ability cannot be aimed as a client may have asked, or null. */
export function aimObstacle<C extends CombatContext>(
  { scene: { entity } }: C,
  caster: SceneEntity,
  { target, range = 0, lineOfSight }: AbilityDefinition<C>,
  aim: AbilityAim | null,
): Refusal | null {
  if (target === undefined) return null;
  const other = target === "entity" ? entity.get(aim?.targetId as string) : null;
  // A hidden entity is refused as if it were not there, so that a client cannot probe for one.
  const isKnown = other && (!other.hidden || other.id === caster.id);
  const point = target === "point" ? aim?.point : isKnown && other.position;
  if (!point || !isPosition(point)) return { reason: "invalid-target" };
  if (distanceBetween(caster.position, point) > range) return { reason: "too-far" };
  return lineOfSight && other && !entity.hasLineOfSight(caster.id, other.id) ? { reason: "no-line-of-sight" } : null;
}
