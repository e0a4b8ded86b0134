import { defineCommand, defineSystem, type GameContext } from "@jgengine/core";
import { z } from "zod";

const REACH = 1.3;
export const REGROW_SECONDS = 20;

export function spawnCrystal(ctx: GameContext, x: number, z: number): void {
  ctx.scene.entity.spawn("crystal", { position: [x, ctx.world.groundHeightAt(x, z), z] });
}

/** A system runs in every step. This one gives each player the crystals that they touch. */
export const gathering = defineSystem({
  id: "gathering",
  update(ctx) {
    for (const userId of ctx.game.players.ids()) {
      for (const id of ctx.scene.entity.inRadius(userId, REACH)) {
        const found = ctx.scene.entity.get(id);
        if (found?.name !== "crystal") continue;
        ctx.scene.entity.despawn(id);
        ctx.game.economy.grant(userId, "crystals", 1);
        // Unlike a `setTimeout`, this is saved with the world.
        ctx.time.schedule(REGROW_SECONDS, "growCrystal", { x: found.position[0], z: found.position[2] });
      }
    }
  },
});

export const growCrystal = defineCommand({
  serverOnly: true,
  input: z.object({ x: z.number(), z: z.number() }),
  apply: (ctx, { x, z }) => spawnCrystal(ctx, x, z),
});
