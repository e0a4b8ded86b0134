import { onTestFinished } from "bun:test";
import { defineGame } from "../../game/defineGame.js";
import { DEFAULT_WALK_CODES } from "../../input/bindings.js";
import { defineKeyedStore } from "../../state/defineKeyedStore.js";
import { createTestWorld } from "./createTestWorld.js";

/** How often each user's join and leave hooks have run. */
export const hooks = defineKeyedStore("hooks", { joins: 0, leaves: 0 });
export const diary = defineKeyedStore("diary", "", { private: true });
export const gold = (ctx, userId) => ctx.game.economy.balance(userId, "gold");

/** Players start with 100 gold, and a purchase costs 10. */
export const tavern = defineGame({
  name: "tavern",
  simulation: { hz: 20 },
  input: DEFAULT_WALK_CODES,
  commands: {
    buy: { apply: (ctx) => ctx.game.economy.charge(ctx.player.userId, "gold", 10) },
    roll: { apply: (ctx) => diary.write(ctx, ctx.player.userId, String(ctx.rng())) },
    confide: { apply: (ctx, text) => diary.write(ctx, ctx.player.userId, text) },
    blunder: { apply: () => JSON.parse("{") },
  },
  loop: {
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

/** A test world, of the tavern by default, that is closed when the test ends. */
export function openTavern(options = {}) {
  const world = createTestWorld({ game: tavern, ...options });
  onTestFinished(() => world.close());
  return world;
}
