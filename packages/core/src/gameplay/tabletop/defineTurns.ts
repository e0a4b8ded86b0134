import { checkList, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import type { Refusal } from "../../base/result.js";
import { TIME_EPSILON } from "../../sim/simLoop.js";
import type { System } from "../../sim/systems.js";
import type { HasState } from "../../state/worldState.js";
import { atomically, type PartContext, partTable } from "../partContext.js";
import { systemGuard } from "../systemGuard.js";

/** Whose turn it is. */
export interface Turn {
  readonly userId: string;
  /** Everyone who takes turns. */
  readonly order: readonly string[];
  /** Both count from 1. */
  readonly turn: number;
  readonly round: number;
  /** The game time at which it ends by itself, or null if turns have no timer. */
  readonly endsAt: number | null;
}

/**
 * Players taking turns. Put its `system` in the game's `systems`. Everyone hears `turn.started`, `{ key, userId, turn,
 * round }`, and `turn.ended`, which adds `cause`: `"ended"`, `"timeout"` or `"removed"`.
 */
export interface Turns {
  readonly system: System<PartContext>;
  /** Starts from the first of `order`, which may name bots as well as players. */
  start(ctx: PartContext, order: readonly string[]): void;
  stop(ctx: HasState): void;
  /** Null while nobody takes turns. */
  current(ctx: HasState): Turn | null;
  /** For a command's `validate`: null, or `not-your-turn`. */
  check(ctx: HasState, userId: string): Refusal | null;
  /** Passes a user's turn on. Gives null, or `not-your-turn`. */
  end(ctx: PartContext, userId: string): Refusal | null;
  /** Seats one more, last in the round. If nobody takes turns, that starts them. */
  add(ctx: PartContext, userId: string): void;
  /** Takes one out, as in `onPlayerLeave`. If it was their turn, it passes on. */
  remove(ctx: PartContext, userId: string): void;
}

/**
 * Defines turns that each last at most `seconds` of game time, or without it for as long as their player likes.
 * @capability Take turns, with a timer
 */
export function defineTurns(key: string, options: { readonly seconds?: number } = {}): Turns {
  const label = `Turns "${checkString("The key of turns", key)}"`;
  checkOptions(label, options, ["seconds"]);
  const seconds = options.seconds === undefined ? null : checkNumber(`${label}: seconds`, options.seconds, 0.001);
  const guard = systemGuard(label);
  const rows = partTable<Turn>("turns", "all");
  const current = (ctx: HasState): Turn | null => rows(ctx).get(key) ?? null;
  const check: Turns["check"] = (ctx, userId) => (current(ctx)?.userId === userId ? null : { reason: "not-your-turn" });

  function begin(ctx: PartContext, next: Omit<Turn, "endsAt">): void {
    rows(ctx).set(key, { ...next, endsAt: seconds && ctx.time.now() + seconds });
    ctx.game.events.emit("turn.started", { key, userId: next.userId, turn: next.turn, round: next.round });
  }

  function pass(ctx: PartContext, cause: "ended" | "timeout" | "removed"): null {
    const { userId, order, turn, round } = current(ctx) as Turn;
    ctx.game.events.emit("turn.ended", { key, userId, turn, round, cause });
    const seat = (order.indexOf(userId) + 1) % order.length;
    const left = cause === "removed" ? order.filter((other) => other !== userId) : order;
    if (left.length === 0) rows(ctx).delete(key);
    else begin(ctx, { userId: order[seat], order: left, turn: turn + 1, round: round + Number(seat === 0) });
    return null;
  }

  function start(ctx: PartContext, order: readonly string[]): void {
    if (seconds !== null) guard.require(ctx);
    for (const userId of checkList(`${label}: order`, order, 1)) checkString(`${label}: each of order`, userId);
    if (new Set(order).size < order.length) throw new RangeError(`${label}: order names someone twice.`);
    atomically(ctx, () => begin(ctx, { userId: order[0], order, turn: 1, round: 1 }));
  }

  return {
    system: {
      id: `turns:${key}`,
      create: guard.create,
      update(ctx) {
        if (ctx.time.now() + TIME_EPSILON >= (current(ctx)?.endsAt ?? Infinity)) pass(ctx, "timeout");
      },
    },
    start,
    stop: (ctx) => void rows(ctx).delete(key),
    current,
    check,
    end: (ctx, userId) => check(ctx, userId) ?? atomically(ctx, () => pass(ctx, "ended")),
    add(ctx, userId) {
      const now = current(ctx);
      if (!now) start(ctx, [userId]);
      else if (!now.order.includes(checkString(`${label}: a user id`, userId)))
        rows(ctx).set(key, { ...now, order: [...now.order, userId] });
    },
    remove(ctx, userId) {
      const now = current(ctx);
      if (now?.userId === userId) atomically(ctx, () => pass(ctx, "removed"));
      else if (now?.order.includes(userId))
        rows(ctx).set(key, { ...now, order: now.order.filter((other) => other !== userId) });
    },
  };
}
