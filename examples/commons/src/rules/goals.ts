import { defineKeyedStore, type GameContext } from "@jgengine/core";
import type { BuildingKind, Good } from "./catalog.js";
import { give } from "./purse.js";

/** Something that a player does and that is counted: gathering a good, raising a building, selling or giving. */
type Deed = Good | BuildingKind | "sold" | "given";

export interface Goal {
  readonly text: string;
  readonly deed: Deed;
  readonly count: number;
  readonly coins: number;
}

export const GOALS: readonly Goal[] = [
  { text: "Walk up to a tree and chop wood", deed: "wood", count: 6, coins: 5 },
  { text: "Choose a campfire, and build it", deed: "campfire", count: 1, coins: 5 },
  { text: "Pick berries from the bushes", deed: "berries", count: 8, coins: 5 },
  { text: "Plant a garden", deed: "garden", count: 1, coins: 5 },
  { text: "Sell berries at the market", deed: "sold", count: 4, coins: 5 },
  { text: "Break stone from the boulders", deed: "stone", count: 8, coins: 5 },
  { text: "Build a cottage", deed: "cottage", count: 1, coins: 10 },
  { text: "Build a windmill near your cottage", deed: "windmill", count: 1, coins: 15 },
  { text: "Bring goods to the beacon", deed: "given", count: 40, coins: 25 },
];

interface Progress {
  /** How many of `GOALS` are done. */
  readonly done: number;
  readonly deeds: Readonly<Partial<Record<Deed, number>>>;
}

export const progress = defineKeyedStore<Progress>("progress", { done: 0, deeds: {} }, { private: true });

/** Counts a deed of the player's, and pays for each goal that it completes. Deeds done early count when their turn comes. */
export function recordDeed(ctx: GameContext, deed: Deed, count = 1): void {
  const { userId } = ctx.player;
  progress.update(ctx, userId, (before) => {
    const deeds = { ...before.deeds, [deed]: (before.deeds[deed] ?? 0) + count };
    let { done } = before;
    for (; done < GOALS.length && (deeds[GOALS[done].deed] ?? 0) >= GOALS[done].count; done++) {
      give(ctx, userId, { coins: GOALS[done].coins });
    }
    return { done, deeds };
  });
}
