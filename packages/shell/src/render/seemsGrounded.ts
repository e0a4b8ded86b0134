import type { GameContext } from "@jgengine/core";

/** Guesses from a pose and the rise since the last frame, as a page is not told whether others are on their feet. */
export function seemsGrounded(ctx: GameContext, at: ArrayLike<number>, rise: number): boolean {
  return Math.abs(rise) < 1e-4 || at[1] - ctx.world.groundHeightAt(at[0], at[2]) < 0.1;
}
