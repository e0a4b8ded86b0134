import { defineCommand, defineSystem, type GameContext, type SceneObject } from "@jgengine/core";
import { z } from "zod";
import { BAG_FULL } from "./bag.js";
import { beacon } from "./beacon.js";
import { RESOURCES } from "./catalog.js";
import { recordDeed } from "./goals.js";
import { objectsInReach, objectsNear, spotOf, transform } from "./nearby.js";
import { balance, give, take } from "./purse.js";
import { senses, WORK_NOISE } from "./wariness.js";

const CAMPFIRE_RANGE = 12;
export const MARKET_ID = "market";
/** The most of one good that one sale takes. */
const SALE_LIMIT = 10;
/** The coins that a fish fetches. A berry fetches one. */
const FISH_PRICE = 3;

function bonusAt(ctx: GameContext, source: SceneObject): number {
  const isWarm = objectsNear(ctx, spotOf(source), CAMPFIRE_RANGE).some(({ catalogId }) => catalogId === "campfire");
  return beacon.read(ctx).stage + (isWarm ? 1 : 0);
}

export const gather = defineCommand({
  input: z.object({ id: z.string() }),
  apply(ctx, { id }) {
    const source = objectsInReach(ctx).find(({ instanceId }) => instanceId === id);
    if (!source) return { reason: "too-far", detail: "That is out of reach." };
    const resource = RESOURCES[source.catalogId];
    if (!resource) return { reason: "nothing-to-gather", detail: "There is nothing to gather there now." };

    const amount = resource.amount + bonusAt(ctx, source);
    if (!give(ctx, ctx.player.userId, { [resource.good]: amount })) return BAG_FULL;
    recordDeed(ctx, resource.good, amount);
    senses.noise(ctx, { position: source.position, range: WORK_NOISE });
    const taken = Number(source.state?.taken ?? 0) + 1;
    if (taken < resource.gatherings) ctx.scene.object.setState(id, { taken });
    else {
      transform(ctx, source, resource.spent);
      ctx.scene.object.setState(id, { kind: source.catalogId, dueAt: ctx.time.now() + resource.regrowSeconds });
    }
    return null;
  },
});

/** What is spent notes when it is due, so it grows back on time, or within a second of its chunk's return. */
export const regrowth = defineSystem({
  id: "regrowth",
  tick: { type: "interval", every: 1 },
  update(ctx) {
    for (const spent of ctx.scene.object.list()) {
      const { kind, dueAt } = spent.state ?? {};
      if (typeof dueAt === "number" && dueAt <= ctx.time.now()) transform(ctx, spent, String(kind));
    }
  },
});

export const sell = defineCommand({
  apply(ctx) {
    if (!objectsInReach(ctx).some(({ instanceId }) => instanceId === MARKET_ID)) {
      return { reason: "too-far", detail: "Walk up to the market first." };
    }
    const berries = Math.min(balance(ctx, "berries"), SALE_LIMIT);
    const fish = Math.min(balance(ctx, "fish"), SALE_LIMIT);
    if (berries + fish === 0) {
      return { reason: "nothing-to-sell", detail: "The market buys berries and fish, and you have none." };
    }
    take(ctx, { berries, fish });
    give(ctx, ctx.player.userId, { coins: berries + FISH_PRICE * fish });
    recordDeed(ctx, "sold", berries);
    return null;
  },
});
