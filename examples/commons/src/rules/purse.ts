import type { GameContext, Refusal } from "@jgengine/core";
import { type Bundle, CARRIED, GOODS } from "./catalog.js";

/** Such as "4 wood, 2 stone". */
export function describeBundle(bundle: Bundle): string {
  return GOODS.flatMap((good) => (bundle[good] ? `${bundle[good]} ${good}` : [])).join(", ");
}

/** Gives as much as there is room for, and says whether that was all. */
export function give(ctx: GameContext, userId: string, bundle: Bundle): boolean {
  if (bundle.coins) ctx.game.economy.grant(userId, "coins", bundle.coins);
  const bag = ctx.game.inventories.of(userId);
  let isAll = true;
  for (const good of CARRIED) {
    const count = Math.min(bundle[good] ?? 0, bag.room("bag", good));
    if (count > 0) bag.put("bag", good, count);
    isAll &&= count === (bundle[good] ?? 0);
  }
  return isAll;
}

/** Takes goods that `shortfall` has found the player to have. */
export function take(ctx: GameContext, bundle: Bundle): void {
  if (bundle.coins) ctx.game.economy.charge(ctx.player.userId, "coins", bundle.coins);
  for (const good of CARRIED) if (bundle[good]) ctx.player.inventory.take("bag", good, bundle[good]);
}

/** Says what the player lacks of a price, or gives null. */
export function shortfall(ctx: GameContext, price: Bundle): Refusal | null {
  const lacking = GOODS.map((good) => [good, Math.max(0, (price[good] ?? 0) - balance(ctx, good))]);
  const text = describeBundle(Object.fromEntries(lacking));
  return text ? { reason: "insufficient-funds", detail: `You need another ${text}.` } : null;
}

export function balance(ctx: GameContext, good: (typeof GOODS)[number]): number {
  return good === "coins" ? ctx.game.economy.balance(ctx.player.userId, good) : ctx.player.inventory.count("bag", good);
}
