import { defineCommand, defineGame, defineKeyedStore, type GameContext } from "@jgengine/core";
import { z } from "zod";

export const USERS = ["ann", "bob", "cat", "dan"];
export const OPENING_BALANCE = 1000;

/**
 * Counts of transfers. Ids that differ only in their last two characters share a row: with a row each, the world of a
 * long run would take longer to load than the test's short `storeTimeoutMs` allows.
 */
const applied = defineKeyedStore<Record<string, number>>("applied", {}, { serverOnly: true });

/** How often a transfer was applied. The game itself does nothing to stop a repeat. */
export function timesApplied(ctx: GameContext, id: string): number {
  return applied.read(ctx, id.slice(0, -2))[id.slice(-2)] ?? 0;
}

/** The game of the crash test: a fixed sum of gold, which players pass around. */
export const bank = defineGame({
  name: "bank",
  simulation: { hz: 60 },
  replication: { frameHz: 60 },
  commands: {
    transfer: defineCommand({
      input: z.object({ id: z.string(), to: z.string(), amount: z.number() }),
      apply(ctx, { id, to, amount }) {
        ctx.game.economy.grant(to, "gold", amount);
        applied.update(ctx, id.slice(0, -2), (counts) => ({ ...counts, [id.slice(-2)]: timesApplied(ctx, id) + 1 }));
        return ctx.game.economy.charge(ctx.player.userId, "gold", amount);
      },
    }),
  },
  loop: {
    onInit(ctx) {
      for (const userId of USERS) ctx.game.economy.grant(userId, "gold", OPENING_BALANCE);
    },
  },
});
