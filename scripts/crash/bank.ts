import { defineCommand, defineGame, defineKeyedStore } from "@jgengine/core";
import { z } from "zod";

export const USERS = ["ann", "bob", "cat", "dan"];
export const OPENING_BALANCE = 1000;

/** How often each transfer was applied, by its id. The game itself does nothing to stop a repeat. */
export const applied = defineKeyedStore("applied", 0, { serverOnly: true });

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
        applied.update(ctx, id, (count) => count + 1);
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
