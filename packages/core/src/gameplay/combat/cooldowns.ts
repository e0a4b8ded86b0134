import { checkNumber, checkString } from "../../base/checkOptions.js";
import type { Refusal } from "../../base/result.js";
import { getOwn } from "../../codec/plainValue.js";
import { TIME_EPSILON } from "../../sim/simLoop.js";
import type { System } from "../../sim/systems.js";
import type { HasState } from "../../state/worldState.js";
import { type ActorContext, actorRows } from "./actorRows.js";

/** What cooldowns need of a context. */
export type CooldownContext = ActorContext & { readonly time: { now(): number } };

/** Waits in game seconds, by actor and key. A player is sent their own, which outlast leaving. It holds no state. */
export interface Cooldowns {
  /** It may go in the game's `systems`, but need not: cooldowns take no steps. */
  readonly system: System<HasState>;
  /** Starts a wait and gives null, unless one is running: then it gives the refusal `on-cooldown`. */
  start(ctx: CooldownContext, actorId: string, key: string, seconds: number): Refusal | null;
  /** The seconds left, or 0. */
  readyIn(ctx: CooldownContext, actorId: string, key: string): number;
  /** Ends a wait now. */
  reset(ctx: CooldownContext, actorId: string, key: string): void;
}

/**
 * Defines a set of cooldowns. Sets with different names share nothing.
 * @capability Limit how often a player can do something
 */
export function defineCooldowns(name: string): Cooldowns {
  return cooldownsOf(`game:${checkString("The name of defineCooldowns", name)}`);
}

/** The same, for the engine's own parts, whose names a game's cannot meet. */
export function cooldownsOf(name: string): Cooldowns {
  const rows = actorRows<Readonly<Record<string, number>>>(`cooldowns:${name}`);

  function readyIn(ctx: CooldownContext, actorId: string, key: string): number {
    const left = (getOwn(rows.get(ctx, actorId), key) ?? 0) - ctx.time.now();
    return left > TIME_EPSILON ? left : 0;
  }

  function wait(ctx: CooldownContext, actorId: string, key: string, seconds: number): void {
    const now = ctx.time.now();
    const all = Object.entries({ ...rows.get(ctx, actorId), [key]: now + seconds });
    const running = all.filter(([, readyAt]) => readyAt > now + TIME_EPSILON);
    rows.set(ctx, actorId, running.length > 0 ? Object.fromEntries(running) : undefined);
  }

  return {
    system: { id: `cooldowns:${name}`, create: rows.declare },
    start(ctx, actorId, key, seconds) {
      checkNumber(`The seconds of cooldown "${checkString("A cooldown's key", key)}"`, seconds, 0);
      if (readyIn(ctx, actorId, key) > 0) return { reason: "on-cooldown" };
      if (seconds > 0) wait(ctx, actorId, key, seconds);
      return null;
    },
    readyIn,
    reset: (ctx, actorId, key) => wait(ctx, actorId, key, 0),
  };
}
