import { requireSync } from "../../base/errors.js";
import { isRefusal, type Refusal, refuse } from "../../base/result.js";
import { namedEntries } from "../../codec/namedEntries.js";
import { distanceBetween, type Vec3 } from "../../math/vec3.js";
import { TIME_EPSILON } from "../../sim/simLoop.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import { STATE } from "../../state/worldState.js";
import { partTable } from "../partContext.js";
import { systemGuard } from "../systemGuard.js";
import {
  type Abilities,
  type AbilityAim,
  type AbilityCast,
  type AbilityDefinition,
  checkAbility,
} from "./abilityTypes.js";
import { aimObstacle } from "./aimObstacle.js";
import type { CombatContext } from "./combatContext.js";
import type { EntityEvent } from "./combatEvents.js";
import { cooldownsOf } from "./cooldowns.js";
import { audienceAt } from "./cues.js";

/** A cast under way, and where its caster stood when it began. */
interface CastRow {
  readonly cast: AbilityCast;
  readonly from: Vec3;
}

const STILL_METRES = 0.5;

/** Makes what `defineAbilities` gives, for any context. */
export function createAbilities<C extends CombatContext>(
  definitions: Readonly<Record<string, AbilityDefinition<C>>>,
): Abilities<C> {
  const byId = new Map(namedEntries("What defineAbilities takes", definitions));
  for (const [id, ability] of byId) checkAbility(`defineAbilities: ${id}`, ability);
  const cooldowns = cooldownsOf("ability");
  const guard = systemGuard("defineAbilities");
  const castsOf = partTable<CastRow>("casts", "owner");

  function obstacle(ctx: C, casterId: string, abilityId: string, aim: AbilityAim): Refusal | null {
    const { entity } = ctx.scene;
    const ability = byId.get(abilityId);
    const caster = entity.get(casterId);
    if (!ability) return { reason: "unknown-ability" };
    if (!caster) return { reason: "unknown-entity" };
    if (entity.isDead(casterId)) return { reason: "dead" };
    if (castsOf(ctx).has(casterId)) return { reason: "already-casting" };
    if (cooldowns.readyIn(ctx, casterId, abilityId) > 0) return { reason: "on-cooldown" };
    for (const [name, amount] of Object.entries(ability.cost ?? {})) {
      const stat = entity.stats.get(casterId, name);
      if (!stat || stat.current - stat.min < amount) return { reason: "cannot-afford", detail: name };
    }
    return aimObstacle(ctx, caster, ability, aim);
  }

  /** Pays for a cast that nothing stands in the way of, and applies it. */
  function complete(ctx: C, cast: AbilityCast): Refusal | null {
    const { casterId, abilityId } = cast;
    const ability = byId.get(abilityId) as AbilityDefinition<C>;
    const result = ctx[STATE].journal.transact(() => {
      for (const [stat, amount] of Object.entries(ability.cost ?? {}))
        ctx.scene.entity.stats.delta(casterId, stat, -amount);
      // Paying with its last health would kill the caster, and no `entity.died` would say so.
      if (ctx.scene.entity.isDead(casterId)) return { reason: "cannot-afford" };
      cooldowns.start(ctx, casterId, abilityId, ability.cooldownSeconds ?? 0);
      announce(ctx, "ability.cast", cast);
      const applied = ability.apply(ctx, cast);
      requireSync(applied);
      return applied;
    }, isRefusal);
    return isRefusal(result) ? result : null;
  }

  function end(ctx: C, { cast }: CastRow, reason: string): void {
    castsOf(ctx).delete(cast.casterId);
    announce(ctx, "ability.interrupted", cast, { reason });
  }

  function advance(ctx: C, row: CastRow): void {
    const { casterId, abilityId, endsAt } = row.cast;
    const caster = ctx.scene.entity.get(casterId);
    let reason: string | undefined;
    if (!caster) reason = "unknown-entity";
    else if (ctx.scene.entity.isDead(casterId)) reason = "dead";
    else if (byId.get(abilityId)?.standStill && distanceBetween(caster.position, row.from) > STILL_METRES)
      reason = "moved";
    else if (ctx.time.now() >= endsAt - TIME_EPSILON) {
      castsOf(ctx).delete(casterId);
      // By itself, so that one ability that throws neither undoes the other casts nor is tried for ever.
      const isDone = ctx[STATE].journal.attempt(`ability "${abilityId}"`, () => {
        reason = (obstacle(ctx, casterId, abilityId, row.cast) ?? complete(ctx, row.cast))?.reason;
      });
      if (!isDone) reason = "failed";
    }
    if (reason !== undefined) end(ctx, row, reason);
  }

  return {
    system: {
      id: "abilities",
      create(ctx) {
        guard.create(ctx);
        cooldowns.system.create?.(ctx);
        castsOf(ctx);
      },
      events: {
        // A game may revive or respawn the caster before the next step could find it dead.
        "entity.died"(ctx, { instanceId }: EntityEvent) {
          const row = castsOf(ctx).get(instanceId);
          if (row) end(ctx, row, "dead");
        },
      },
      update(ctx) {
        for (const casterId of castsOf(ctx).keys()) {
          const row = castsOf(ctx).get(casterId);
          if (row) advance(ctx, row);
        }
      },
    },
    cast(ctx, casterId, abilityId, aim = {}) {
      guard.require(ctx);
      const refusal = obstacle(ctx, casterId, abilityId, aim) ?? begin();
      return refusal ? refuse(refusal.reason, refusal.detail) : { ok: true };

      function begin(): Refusal | null {
        const { target, castSeconds = 0 } = byId.get(abilityId) as AbilityDefinition<C>;
        const aimed = target && (target === "entity" ? { targetId: aim.targetId } : { point: aim.point });
        const startedAt = ctx.time.now();
        const cast = { casterId, abilityId, ...aimed, startedAt, endsAt: startedAt + castSeconds };
        if (castSeconds === 0) return complete(ctx, cast);
        ctx[STATE].journal.transact(() => {
          castsOf(ctx).set(casterId, { cast, from: (ctx.scene.entity.get(casterId) as SceneEntity).position });
          announce(ctx, "ability.started", cast);
        });
        return null;
      }
    },
    check: (ctx, casterId, abilityId, aim = {}) => obstacle(ctx, casterId, abilityId, aim),
    casting: (ctx, casterId) => castsOf(ctx).get(casterId)?.cast ?? null,
    interrupt(ctx, casterId) {
      const row = castsOf(ctx).get(casterId);
      if (row) ctx[STATE].journal.transact(() => end(ctx, row, "interrupted"));
      return row !== undefined;
    },
    readyIn: cooldowns.readyIn,
  };
}

function announce(ctx: CombatContext, name: string, cast: AbilityCast, extra = {}): void {
  const { entity } = ctx.scene;
  const caster = entity.get(cast.casterId);
  ctx.game.events.emit(
    name,
    { ...cast, ...extra },
    caster ? audienceAt(entity, caster.position, caster.id) : { to: cast.casterId },
  );
}
