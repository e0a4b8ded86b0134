import { checkCallbacks, checkChoice, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import type { Refusal } from "../../base/result.js";
import { wrapAngle } from "../../math/scalar.js";
import { yawToward } from "../../math/vec3.js";
import type { System } from "../../sim/systems.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import { actorRows } from "./actorRows.js";
import type { CombatContext } from "./combatContext.js";

/** Whom an entity may target. It is never itself, nor one that is hidden. */
export interface TargetingDefinition<C> {
  /** Tells this set of chosen targets from others. */
  readonly id: string;
  /** In metres. */
  readonly range: number;
  /** A target must be able to receive this effect, so it is never dead. Defaults to `"damage"`. */
  readonly effect?: string;
  /** The whole width in radians of a cone ahead. By default, all round. */
  readonly arc?: number;
  readonly lineOfSight?: boolean;
  filter?(ctx: C, targetId: string, actorId: string): boolean;
  /** The highest comes first, and of equals the nearest. By default all are equal. */
  score?(ctx: C, targetId: string, actorId: string): number;
}

/** A way to find and hold targets. It holds no state, and its reads work on a mirror. */
export interface Targeting<C> {
  /** It may go in the game's `systems`, but need not: targeting takes no steps. */
  readonly system: System<C>;
  /** All that an actor may target now, best first. */
  candidates(ctx: C, actorId: string): string[];
  /** The best of them, or null. It chooses nothing. */
  best(ctx: C, actorId: string): string | null;
  /** The actor's chosen target while it may be targeted, and otherwise null. A player is sent their own. */
  get(ctx: C, actorId: string): string | null;
  /** Chooses a target, which a client may have named, or with null none. Gives null, or the refusal `invalid-target`. */
  set(ctx: C, actorId: string, targetId: string | null): Refusal | null;
  /** Chooses the next candidate, or with -1 the one before, and gives it. */
  cycle(ctx: C, actorId: string, step?: 1 | -1): string | null;
}

/** Makes what `defineTargeting` gives, for any context. */
export function createTargeting<C extends CombatContext>(definition: TargetingDefinition<C>): Targeting<C> {
  const path = `Targeting "${checkString("The id of defineTargeting", definition?.id)}"`;
  checkOptions(path, definition, ["id", "range", "effect", "arc", "lineOfSight", "filter", "score"]);
  const { id, range, effect = "damage", arc, lineOfSight, filter, score } = definition;
  checkNumber(`${path}: range`, range, 0);
  checkNumber(`${path}: arc`, arc ?? 0, 0, 2 * Math.PI);
  checkString(`${path}: effect`, effect);
  checkCallbacks(`${path}: `, definition, ["filter", "score"]);
  const chosen = actorRows<string>(`targets:${id}`);

  function allows(ctx: C, actorId: string, targetId: string): boolean {
    const { entity } = ctx.scene;
    const [actor, target] = [entity.get(actorId), entity.get(targetId)];
    if (!actor || !target || target.hidden || targetId === actorId) return false;
    if ((entity.distance(actorId, targetId) as number) > range || !entity.canReceive(targetId, effect)) return false;
    if (arc !== undefined && angleOff(actor, target) > arc / 2) return false;
    return (filter?.(ctx, targetId, actorId) ?? true) && (!lineOfSight || entity.hasLineOfSight(actorId, targetId));
  }

  function candidates(ctx: C, actorId: string): string[] {
    const ids = ctx.scene.entity.inRadius(actorId, range, (other) => allows(ctx, actorId, other));
    if (!score) return ids;
    const scored = ids.map((other) => ({ other, by: checkNumber(`${path}: a score`, score(ctx, other, actorId)) }));
    return scored.sort((a, b) => b.by - a.by).map(({ other }) => other);
  }

  return {
    system: { id: `targets:${id}`, create: chosen.declare },
    candidates,
    best: (ctx, actorId) => candidates(ctx, actorId)[0] ?? null,
    get(ctx, actorId) {
      const targetId = chosen.get(ctx, actorId);
      return targetId !== undefined && allows(ctx, actorId, targetId) ? targetId : null;
    },
    set(ctx, actorId, targetId) {
      if (targetId !== null && !allows(ctx, actorId, targetId)) return { reason: "invalid-target" };
      chosen.set(ctx, actorId, targetId ?? undefined);
      return null;
    },
    cycle(ctx, actorId, step = 1) {
      checkChoice(`${path}: the step of cycle`, step, [1, -1]);
      const ids = candidates(ctx, actorId);
      const at = ids.indexOf(chosen.get(ctx, actorId) as string);
      const next = ids.at(at < 0 ? Math.min(step, 0) : (at + step) % ids.length);
      chosen.set(ctx, actorId, next);
      return next ?? null;
    },
  };
}

function angleOff({ position: from, rotationY }: SceneEntity, { position: to }: SceneEntity): number {
  return Math.abs(wrapAngle(yawToward(from, to) - rotationY));
}
