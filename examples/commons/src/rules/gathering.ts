import { defineCommand, type GameContext, type SceneObject } from "@jgengine/core";
import { z } from "zod";
import { BAG_FULL } from "./bag.js";
import { beacon } from "./beacon.js";
import { RESOURCES } from "./catalog.js";
import { recordDeed } from "./goals.js";
import { objectsInReach, objectsNear, spotOf, transform } from "./nearby.js";
import { balance, give, take } from "./purse.js";
import { senses, WORK_NOISE } from "./wariness.js";

export const CAMPFIRE_RANGE = 12;
export const MARKET_ID = "market";
/** The most berries that one sale takes. Each fetches a coin. */
export const SALE_LIMIT = 10;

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
      ctx.time.schedule(resource.regrowSeconds, "regrow", { id, kind: source.catalogId });
    }
    return null;
  },
});

export const regrow = defineCommand({
  serverOnly: true,
  input: z.object({ id: z.string(), kind: z.string() }),
  apply(ctx, { id, kind }) {
    const spent = ctx.scene.object.get(id);
    if (spent) transform(ctx, spent, kind);
  },
});

export const sell = defineCommand({
  apply(ctx) {
    if (!objectsInReach(ctx).some(({ instanceId }) => instanceId === MARKET_ID)) {
      return { reason: "too-far", detail: "Walk up to the market first." };
    }
    const berries = Math.min(balance(ctx, "berries"), SALE_LIMIT);
    if (berries === 0) return { reason: "nothing-to-sell", detail: "The market buys berries, and you have none." };
    take(ctx, { berries });
    give(ctx, ctx.player.userId, { coins: berries });
    recordDeed(ctx, "sold", berries);
    return null;
  },
});
