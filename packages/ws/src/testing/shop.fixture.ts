import { DEFAULT_WALK_CODES, defineCommand, defineGame, defineKeyedStore, defineStore } from "@jgengine/core";
import { z } from "zod";

/** How often each user's join and leave hooks have run. */
export const hooks = defineKeyedStore("hooks", { joins: 0, leaves: 0 });
export const diary = defineKeyedStore("diary", "", { private: true });
export const notes = defineStore<unknown[]>("notes", []);
export const gold = (ctx, userId) => ctx.game.economy.balance(userId, "gold");

const note = (ctx, value) => void notes.update(ctx, (all) => [...all, value]);

/** A game with one command of each kind. Players start with 100 gold, and a purchase costs 10. */
export const shop = defineGame({
  name: "shop",
  simulation: { hz: 20 },
  input: DEFAULT_WALK_CODES,
  commands: {
    buy: defineCommand({ apply: (ctx) => ctx.game.economy.charge(ctx.player.userId, "gold", 10) }),
    note: defineCommand({ input: z.object({ n: z.number() }), apply: (ctx, { n }) => note(ctx, n) }),
    scribble: defineCommand({ durable: false, apply: note }),
    roll: defineCommand({ apply: (ctx) => note(ctx, ctx.rng()) }),
    confide: defineCommand({ input: z.string(), apply: (ctx, text) => diary.write(ctx, ctx.player.userId, text) }),
    mint: defineCommand({ serverOnly: true, apply: (ctx) => ctx.game.economy.grant(ctx.player.userId, "gold", 1) }),
  },
  loop: {
    onInit: (ctx) => void ctx.scene.entity.spawn("counter", { id: "counter" }),
    onNewPlayer(ctx, { userId, isNew }) {
      ctx.scene.entity.spawn("hero", { id: userId, role: "player" });
      if (isNew) ctx.game.economy.grant(userId, "gold", 100);
      hooks.update(ctx, userId, (count) => ({ ...count, joins: count.joins + 1 }));
    },
    onPlayerLeave(ctx, { userId }) {
      ctx.scene.entity.despawn(userId);
      hooks.update(ctx, userId, (count) => ({ ...count, leaves: count.leaves + 1 }));
    },
  },
});
