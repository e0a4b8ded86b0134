import type { GameContext, Vec3 } from "@jgengine/core";

/**
 * The point of the world's ground at `x` and `z`.
 * @capability Put something on the ground
 */
export function grounded(ctx: Pick<GameContext, "world">, x: number, z: number): Vec3 {
  return [x, ctx.world.groundHeightAt(x, z), z];
}
