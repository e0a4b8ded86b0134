// The smallest real client: a game's rules, joined to a host. The benchmark bundles this file for a browser.

import { DEFAULT_WALK_CODES, defineCommand, defineGame, defineKeyedStore } from "@jgengine/core";
import { connectWorld } from "@jgengine/ws";

const score = defineKeyedStore("score", 0);

/** A coin to walk up to and take. */
export const game = defineGame({
  name: "coins",
  simulation: { hz: 20 },
  input: DEFAULT_WALK_CODES,
  replication: { aoiRadius: 64 },
  commands: {
    grab: defineCommand<string>({
      decode: (coin) => (typeof coin === "string" ? { ok: true, value: coin } : { ok: false, reason: "invalid-input" }),
      validate: (ctx, coin) =>
        (ctx.scene.entity.distance(ctx.player.userId, coin) ?? 9) < 2 ? null : { reason: "too-far" },
      apply(ctx, coin) {
        ctx.scene.entity.despawn(coin);
        score.update(ctx, ctx.player.userId, (n) => n + 1);
      },
    }),
  },
  loop: {
    onInit: (ctx) => void ctx.scene.entity.spawn("coin", { id: "c1", position: [0, 0, 1] }),
    onNewPlayer: (ctx, player) => void ctx.scene.entity.spawn("hero", { id: player.userId, role: "player" }),
    onPlayerLeave: (ctx, player) => void ctx.scene.entity.despawn(player.userId),
  },
});

/** Joins, takes the coin, and gives the score that the mirror then shows. */
export async function play(options: Omit<Parameters<typeof connectWorld>[0], "game">): Promise<number> {
  const joined = await connectWorld({ ...options, game });
  if (!joined.ok) throw new Error(joined.reason);
  const { world } = joined;
  await world.run("grab", "c1");
  world.setInput({ held: ["moveForward"] });
  await world.close();
  return score.read(world.ctx, world.userId);
}
