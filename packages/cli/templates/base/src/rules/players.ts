import type { GameContext } from "@jgengine/core";

/** A player's avatar is the entity whose id is their user id. The engine walks it by their input. */
export function arrive(ctx: GameContext): void {
  const [x, z] = [ctx.rng() * 2 - 1, ctx.rng() * 2 - 1];
  ctx.scene.entity.spawn("player", {
    id: ctx.player.userId,
    role: "player",
    position: [x, ctx.world.groundHeightAt(x, z), z],
  });
}

/** Only the avatar goes. What a player owns is kept for their next visit. */
export function depart(ctx: GameContext): void {
  ctx.scene.entity.despawn(ctx.player.userId);
}
