import { defineCommand, defineGame } from "@jgengine/core";
import type { WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";
import { z } from "zod";
import { reload, serve } from "./serve.js";
import { type Bank, PLAYERS, STARTING_GOLD } from "./transfers.js";

const game = defineGame({
  name: "bank",
  simulation: { hz: 20 },
  commands: {
    transfer: defineCommand({
      input: z.object({ to: z.string(), amount: z.int().positive() }),
      apply(ctx, { to, amount }) {
        ctx.game.economy.grant(to, "gold", amount);
        return ctx.game.economy.charge(ctx.player.userId, "gold", amount);
      },
    }),
  },
  loop: { onNewPlayer: (ctx, { userId }) => ctx.game.economy.grant(userId, "gold", STARTING_GOLD) },
});

/** Wallets in a running world. */
export async function hostedBank(createPersistence: () => WorldPersistence): Promise<Bank> {
  const { server, run } = await serve(game, createPersistence(), PLAYERS);
  return {
    transfer: ({ from, to, amount, seq }) => run(from, seq, "transfer", { to: PLAYERS[to], amount }),
    async audit() {
      await server.close();
      const [ctx] = await reload(game, createPersistence());
      return PLAYERS.map((userId) => ctx.game.economy.balance(userId, "gold"));
    },
  };
}
