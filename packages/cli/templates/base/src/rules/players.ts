import type { GameContext } from "@jgengine/core";
import { grounded } from "@jgengine/core/scene";
import { scene } from "./scene.js";

/** A player's avatar is the entity whose id is their user id. The engine walks it by their input. */
export function arrive(ctx: GameContext): void {
  const [spawn] = scene.markers(ctx, "spawn");
  const [x, , z] = spawn?.position ?? [0, 0, 0];
  ctx.scene.entity.spawn("player", {
    id: ctx.player.userId,
    role: "player",
    position: grounded(ctx, x + ctx.rng() * 2 - 1, z + ctx.rng() * 2 - 1),
    rotationY: spawn?.rotationY,
  });
}

/** Only the avatar goes. What a player owns is kept for their next visit. */
export function depart(ctx: GameContext): void {
  ctx.scene.entity.despawn(ctx.player.userId);
}
