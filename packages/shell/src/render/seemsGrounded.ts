import type { GameContext } from "@jgengine/core";
import { floorUnder } from "@jgengine/core/anim/driver";

/** Metres over a floor within which something stands on it. */
const GAP = 0.1;

/** Guesses from a pose and the rise since the last frame, as a page is not told whether others are on their feet. */
export function seemsGrounded(ctx: GameContext, at: ArrayLike<number>, rise: number): boolean {
  if (Math.abs(rise) < 1e-4 || at[1] - ctx.world.groundHeightAt(at[0], at[2], at[1]) < GAP) return true;
  return at[1] - floorUnder(ctx, [at[0], at[1], at[2]]) < GAP;
}
