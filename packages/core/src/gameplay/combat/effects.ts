import { checkChoice, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { getOwn } from "../../codec/plainValue.js";
import { add, distanceBetween, type Vec3 } from "../../math/vec3.js";
import { isInSight } from "../../movement/isInSight.js";
import { WALKER_HEIGHT } from "../../movement/slideWalker.js";
import type { GameEvents } from "../../sim/gameEvents.js";
import type { EffectRule, GameContextContent } from "../../state/content.js";
import type { EntityStore } from "../../state/entityStore.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import type { Ray } from "../../state/traceRay.js";
import { STATE } from "../../state/worldState.js";
import { audienceAt } from "./cues.js";

/** What every effect has. */
export interface EffectBase {
  /** Its name in the `receive` of a kind's entry, such as `"damage"` or `"heal"`. */
  readonly effect: string;
  /** Not negative: the kind's rule says whether it drains or restores. */
  readonly amount: number;
  /** Who caused it. */
  readonly from?: string;
}

/** An effect on one entity. */
export interface SingleEffectInput extends EffectBase {
  readonly to: string;
}

/** An effect on each entity whose position is within `radius` of `at`, `from` included. */
export interface AreaEffectInput extends EffectBase {
  readonly at: Vec3;
  readonly radius: number;
  /** With `"linear"`, the amount falls to nothing at the edge. Defaults to `"none"`. */
  readonly falloff?: "none" | "linear";
  /** Whether solid objects give shelter. Defaults to false. */
  readonly lineOfSight?: boolean;
  filter?(id: string): boolean;
}

/** What an effect did to one entity. */
export interface EffectResult {
  readonly instanceId: string;
  readonly effect: string;
  /** How much was drained or restored in all. What would have gone past the stats' bounds is left out. */
  readonly amount: number;
  /** The stats that changed, in the rule's order. */
  readonly applied: readonly { readonly stat: string; readonly delta: number }[];
  /** Whether this killed it. */
  readonly lethal: boolean;
}

/** Damage and healing, on `ctx.scene.entity`. */
export interface EntityEffects {
  /**
   * Gives a result for each entity that could receive it, nearest first. One that it kills is left in the world, for a
   * listener of `entity.died` to remove or revive.
   * @capability Deal damage or heal, with shields and death
   * @capability Blow up everything in an area
   */
  effect(input: SingleEffectInput | AreaEffectInput): EffectResult[];
  /** Whether an entity is there, is not dead, and has a rule and a stat for an effect. */
  canReceive(id: string, effect: string): boolean;
  /** Whether its vital stat is at its minimum. Raise that with `stats.set` to revive it. */
  isDead(id: string): boolean;
}

const HEALTH = ["health"];
const DEFAULT_RULES: Record<string, EffectRule> = {
  damage: { order: HEALTH },
  heal: { order: HEALTH, restores: true },
};
const SHARED_KEYS = ["effect", "amount", "from"];
const AREA_KEYS = [...SHARED_KEYS, "at", "radius", "falloff", "lineOfSight", "filter"];

/** Makes the effect methods of `ctx.scene.entity`. */
export function createEffects(
  entities: EntityStore,
  events: GameEvents,
  content: GameContextContent,
  raycast: (ray: Ray) => unknown,
): EntityEffects {
  const { stats } = entities;

  function isDead(id: string): boolean {
    // Every walker and agent asks in every step, so this makes no view of the entity.
    const table = entities[STATE].entities;
    const slot = table.slots.get(id);
    if (slot === undefined || table.traitsAt(slot).stats.length === 0) return false;
    const entry = content.entityById?.(table.traitsAt(slot).name);
    const vital = stats.get(id, entry?.vital ?? entry?.receive?.damage?.order?.at(-1) ?? "health");
    return vital !== null && vital.current <= vital.min;
  }

  function ruleFor(id: string, effect: string): EffectRule | undefined {
    const kind = entities.get(id)?.name;
    const rule = kind === undefined ? undefined : getOwn(content.entityById?.(kind)?.receive ?? DEFAULT_RULES, effect);
    return rule && !isDead(id) && rule.order.some((stat) => stats.get(id, stat)) ? rule : undefined;
  }

  function affect(instanceId: string, { effect, from }: EffectBase, wanted: number): EffectResult[] {
    const rule = ruleFor(instanceId, effect);
    if (!rule) return [];
    let left = wanted * (rule.scale ?? 1);
    let amount = 0;
    const applied = rule.order.flatMap((stat) => {
      const value = stats.get(instanceId, stat);
      if (!value) return [];
      const bound = rule.restores ? value.max : value.min;
      const room = Math.abs(bound - value.current);
      const taken = Math.min(left, room);
      if (taken === 0) return [];
      const delta = rule.restores ? taken : -taken;
      // Adding the difference to a bound can round to just short of it.
      stats.set(instanceId, stat, { current: taken === room ? bound : value.current + delta });
      left -= taken;
      amount += taken;
      return { stat, delta };
    });
    const result = { instanceId, effect, amount, applied, lethal: isDead(instanceId) };
    if (amount > 0) events.emit("entity.effect", { ...result, from: from ?? null }, { to: [] });
    if (result.lethal) {
      const { name: catalogId, position } = entities.get(instanceId) as SceneEntity;
      const death = { instanceId, catalogId, position, effect, by: from ?? null };
      events.emit("entity.died", death, audienceAt(entities, position, instanceId));
    }
    return [result];
  }

  function affectArea(input: AreaEffectInput): EffectResult[] {
    const { at, radius, amount, falloff = "none" } = input;
    checkChoice("effect: falloff", falloff, ["none", "linear"]);
    checkNumber("effect: radius", radius, 1e-6);
    return entities.inRadius(at, radius, input.filter).flatMap((id) => {
      const { position } = entities.get(id) as SceneEntity;
      const middle = add(position, [0, WALKER_HEIGHT / 2, 0]);
      if (input.lineOfSight && !isInSight(at, middle, raycast)) return [];
      const share = falloff === "linear" ? Math.max(0, 1 - distanceBetween(at, position) / radius) : 1;
      return affect(id, input, amount * share);
    });
  }

  return {
    effect(input) {
      const isSingle = "to" in input;
      checkOptions("effect", input, isSingle ? [...SHARED_KEYS, "to"] : AREA_KEYS);
      checkString("effect: effect", input.effect);
      checkNumber("effect: amount", input.amount, 0);
      return entities[STATE].journal.transact(() =>
        isSingle ? affect(input.to, input, input.amount) : affectArea(input),
      );
    },
    canReceive: (id, effect) => ruleFor(id, effect) !== undefined,
    isDead,
  };
}
