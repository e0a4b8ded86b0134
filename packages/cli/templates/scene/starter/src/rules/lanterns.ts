import { cos, defineCommand, defineStore, sin } from "@jgengine/core";

export const LANTERN_COST = 3;

/** State lives in the world, never in a variable. There it is saved, sent to players, and undone on a refusal. */
export const lanternsLit = defineStore("lanternsLit", 0);

/** A command is what a player may ask for. It happens whole or, if it gives a reason, not at all. */
export const lightLantern = defineCommand({
  apply(ctx) {
    const avatar = ctx.scene.entity.get(ctx.player.userId);
    if (!avatar) return { reason: "no-avatar" };
    const x = avatar.position[0] + 1.5 * sin(avatar.rotationY);
    const z = avatar.position[2] + 1.5 * cos(avatar.rotationY);
    const y = ctx.world.groundHeightAt(x, z);
    const near = ctx.scene.object.inBox([x - 1, y - 2, z - 1], [x + 1, y + 2, z + 1]);
    if (near.some(({ catalogId }) => catalogId !== "flowers")) return { reason: "no-room" };

    ctx.scene.object.place("lantern", x, y, z);
    lanternsLit.update(ctx, (count) => count + 1);
    return ctx.game.economy.charge(ctx.player.userId, "crystals", LANTERN_COST);
  },
});
