import { defineCommand, defineStore, type GameContext } from "@jgengine/core";
import { BEACON_KINDS, type Bundle, GOODS } from "./catalog.js";
import { recordDeed } from "./goals.js";
import { objectsInReach, transform } from "./nearby.js";
import { balance, describeBundle, take } from "./purse.js";

export const BEACON_ID = "beacon";

/** What the valley must bring for each stage. Each finished one adds 1 to every gathering, for everybody. */
export const BEACON_STAGES: readonly { readonly name: string; readonly needs: Bundle }[] = [
  { name: "Lay the foundation", needs: { wood: 20, stone: 20 } },
  { name: "Raise the tower", needs: { wood: 60, stone: 50, berries: 20 } },
  { name: "Light the flame", needs: { wood: 100, berries: 40, coins: 150 } },
];

/** How many stages are finished, and what has been brought toward the next. */
export const beacon = defineStore<{ readonly stage: number; readonly brought: Bundle }>("beacon", {
  stage: 0,
  brought: {},
});

/** The most of one good that one gift takes, so that a slip of the finger cannot empty a purse. */
const GIFT_LIMIT = 10;

function stillNeeded(ctx: GameContext): Bundle {
  const { stage, brought } = beacon.read(ctx);
  const needs = BEACON_STAGES[stage]?.needs ?? {};
  return Object.fromEntries(GOODS.map((good) => [good, (needs[good] ?? 0) - (brought[good] ?? 0)]));
}

/** What the player's next gift would be. */
export function nextGift(ctx: GameContext): Bundle {
  const needed = stillNeeded(ctx);
  return Object.fromEntries(GOODS.map((good) => [good, Math.min(needed[good] ?? 0, balance(ctx, good), GIFT_LIMIT)]));
}

const total = (bundle: Bundle): number => GOODS.reduce((sum, good) => sum + (bundle[good] ?? 0), 0);

export const contribute = defineCommand({
  apply(ctx) {
    const site = objectsInReach(ctx).find(({ instanceId }) => instanceId === BEACON_ID);
    if (!site) return { reason: "too-far", detail: "Walk up to the beacon first." };
    const { stage, brought } = beacon.read(ctx);
    if (stage === BEACON_STAGES.length) return { reason: "finished", detail: "The beacon is already lit." };
    const gift = nextGift(ctx);
    if (total(gift) === 0) {
      return { reason: "nothing-to-give", detail: `The beacon needs ${describeBundle(stillNeeded(ctx))}.` };
    }
    take(ctx, gift);
    const sum = Object.fromEntries(GOODS.map((good) => [good, (brought[good] ?? 0) + (gift[good] ?? 0)]));
    beacon.write(ctx, { stage, brought: sum });
    recordDeed(ctx, "given", total(gift));
    if (total(stillNeeded(ctx)) === 0) {
      beacon.write(ctx, { stage: stage + 1, brought: {} });
      transform(ctx, site, BEACON_KINDS[stage + 1]);
    }
    return null;
  },
});
