import { defineCommand, defineGame, defineKeyedStore } from "@jgengine/core";

/** How often each transfer was applied, by its id. */
export const applied = defineKeyedStore("applied", 0);
export const poster = defineKeyedStore("poster", "");
export const gold = (ctx, userId) => ctx.game.economy.balance(userId, "gold");

/** Players start with 100,000 gold, and pass it around. */
export const bank = defineGame({
  name: "bank",
  simulation: { hz: 60 },
  replication: { wallets: "all", frameHz: 60 },
  commands: {
    transfer: defineCommand({
      apply(ctx, { id, to, amount }) {
        ctx.game.economy.grant(to, "gold", amount);
        applied.update(ctx, id, (count) => count + 1);
        return ctx.game.economy.charge(ctx.player.userId, "gold", amount);
      },
    }),
    paint: defineCommand({ durable: false, apply: (ctx, text) => poster.write(ctx, "wall", text) }),
  },
  loop: { onNewPlayer: (ctx, { userId, isNew }) => isNew && ctx.game.economy.grant(userId, "gold", 100_000) },
});
