import { defineCommand, type GameContext } from "@jgengine/core";
import { defineWorldItems } from "@jgengine/core/items";
import { z } from "zod";
import { CARRIED, content, inventories } from "./catalog.js";

/** What players put down, to make room or for a neighbour. A pile's kind is its good's, such as `woodPile`. */
export const piles = defineWorldItems({ reach: 2.5, kindOf: ({ item }) => `${item}Pile` }, { content, inventories });

export const BAG_FULL = { reason: "no-space", detail: "Your bag is full. Click a stack in it to put that down." };

export const drop = defineCommand({
  input: z.object({ slot: z.number() }),
  apply: (ctx, { slot }) => piles.drop(ctx, ctx.player.userId, { inventoryId: "bag", slot }),
});

export const pickUp = defineCommand({
  input: z.object({ id: z.string() }),
  apply(ctx, { id }) {
    const result = piles.pickup(ctx, ctx.player.userId, id, "bag");
    if (result.status === "ok") return null;
    return result.reason === "no-space" ? BAG_FULL : { reason: result.reason, detail: "That is out of reach." };
  },
});

/** Version 1 kept all goods in wallets. This moves what fits into the bag, and the rest waits for the next visit. */
export function packBag(ctx: GameContext, userId: string): void {
  const bag = ctx.game.inventories.of(userId);
  for (const good of CARRIED) {
    const count = Math.min(ctx.game.economy.balance(userId, good), bag.room("bag", good));
    if (count === 0) continue;
    ctx.game.economy.charge(userId, good, count);
    bag.put("bag", good, count);
  }
}
