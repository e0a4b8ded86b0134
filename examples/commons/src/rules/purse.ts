import type { GameContext, Refusal } from "@jgengine/core";
import { type Bundle, GOODS } from "./catalog.js";

/** Such as "4 wood, 2 stone". */
export function describeBundle(bundle: Bundle): string {
  return GOODS.flatMap((good) => (bundle[good] ? `${bundle[good]} ${good}` : [])).join(", ");
}

export function give(ctx: GameContext, userId: string, bundle: Bundle): void {
  for (const good of GOODS) if (bundle[good]) ctx.game.economy.grant(userId, good, bundle[good]);
}

/** Takes goods that `shortfall` has found the player to have. */
export function take(ctx: GameContext, bundle: Bundle): void {
  for (const good of GOODS) if (bundle[good]) ctx.game.economy.charge(ctx.player.userId, good, bundle[good]);
}

/** Says what the player lacks of a price, or gives null. */
export function shortfall(ctx: GameContext, price: Bundle): Refusal | null {
  const lacking = GOODS.map((good) => [good, Math.max(0, (price[good] ?? 0) - balance(ctx, good))]);
  const text = describeBundle(Object.fromEntries(lacking));
  return text ? { reason: "insufficient-funds", detail: `You need another ${text}.` } : null;
}

export function balance(ctx: GameContext, good: (typeof GOODS)[number]): number {
  return ctx.game.economy.balance(ctx.player.userId, good);
}
