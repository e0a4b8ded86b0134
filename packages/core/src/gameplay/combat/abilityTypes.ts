import { checkCallback, checkChoice, checkNumber, checkOptions } from "../../base/checkOptions.js";
import type { Outcome, Refusal } from "../../base/result.js";
import { namedEntries } from "../../codec/namedEntries.js";
import type { Vec3 } from "../../math/vec3.js";
import type { System } from "../../sim/systems.js";

/** What a cast is aimed at. It may come straight from a client, and the field that the ability does not take is dropped. */
export interface AbilityAim {
  readonly targetId?: string;
  readonly point?: Vec3;
}

/** One use of an ability. */
export interface AbilityCast extends AbilityAim {
  readonly casterId: string;
  readonly abilityId: string;
  /** In game seconds. */
  readonly startedAt: number;
  readonly endsAt: number;
}

/** Something that an entity can do. Its cost is paid and its cooldown starts when the cast ends, if it succeeds. */
export interface AbilityDefinition<C> {
  /** Amounts of the caster's stats, such as `{ mana: 10 }`. */
  readonly cost?: Readonly<Record<string, number>>;
  readonly cooldownSeconds?: number;
  /** By default it takes no time. */
  readonly castSeconds?: number;
  /** Whether moving over half a metre interrupts the cast. */
  readonly standStill?: boolean;
  /** What it must be aimed at: an entity that is not hidden, or a point. By default, nothing. */
  readonly target?: "entity" | "point";
  /** The furthest that the target may be, in metres. A `target` needs it. */
  readonly range?: number;
  /** Whether the caster must see the target entity. */
  readonly lineOfSight?: boolean;
  /** If it gives a refusal or throws, all is undone, and the cast costs nothing. */
  apply(ctx: C, cast: AbilityCast): unknown;
}

/** A game's abilities. It holds no state. Who has learnt which is for the command to check. */
export interface Abilities<C> {
  /** For the game's `systems`. */
  readonly system: System<C>;
  /** Applies an ability, or starts its cast. Target, range and cost are checked again when that ends. */
  cast(ctx: C, casterId: string, abilityId: string, aim?: AbilityAim): Outcome;
  /** Why `cast` would refuse before it came to `apply`, or null. It works on the caster's mirror, to grey out a button. */
  check(ctx: C, casterId: string, abilityId: string, aim?: AbilityAim): Refusal | null;
  /** The cast under way, or null. A client is sent only its own player's, and hears of others by `ability.started`. */
  casting(ctx: C, casterId: string): AbilityCast | null;
  /** Stops a cast at no cost. False if there is none. */
  interrupt(ctx: C, casterId: string): boolean;
  /** The game seconds of cooldown left, or 0. */
  readyIn(ctx: C, casterId: string, abilityId: string): number;
}

const KEYS = ["cost", "cooldownSeconds", "castSeconds", "standStill", "target", "range", "lineOfSight", "apply"];

/** Throws, with its path, at a field that is wrong, unknown or could have no effect. */
export function checkAbility<C>(path: string, ability: AbilityDefinition<C>): void {
  checkOptions(path, ability, KEYS);
  const { cost = {}, target, castSeconds = 0 } = ability;
  for (const [stat, amount] of namedEntries(`${path}.cost`, cost)) checkNumber(`${path}.cost.${stat}`, amount, 0);
  checkNumber(`${path}.cooldownSeconds`, ability.cooldownSeconds ?? 0, 0);
  checkNumber(`${path}.castSeconds`, castSeconds, 0);
  checkCallback(`${path}.apply`, ability.apply);
  if (target !== undefined) {
    checkChoice(`${path}.target`, target, ["entity", "point"]);
    checkNumber(`${path}.range`, ability.range, 0);
  } else if (ability.range !== undefined) throw new TypeError(`${path}.range needs a target.`);
  if (ability.lineOfSight && target !== "entity") throw new TypeError(`${path}.lineOfSight needs target: "entity".`);
  if (ability.standStill && castSeconds === 0) throw new TypeError(`${path}.standStill needs castSeconds.`);
}
