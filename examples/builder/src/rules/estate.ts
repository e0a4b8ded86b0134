import { balanceOf, defineCurrency, grantPlayer, roundCurrency } from "@jgengine/core/economy/currency";
import { type GameRuntimeSnapshot, type RuntimePlayerRow, updatePlayer } from "@jgengine/core/runtime/snapshot";
import { accrueSince } from "@jgengine/core/time/serverTick";
import type { TerritoryCell } from "@jgengine/core/world/territory";
import type { Kind } from "./catalog.js";

export const coins = defineCurrency({ id: "coins", decimals: 2 });

/** Buildings earn for eight hours after their player's last act. */
const ACCRUAL = { capMs: 8 * 3_600_000, stepMs: 1000 };

/** What the game keeps in a player's `flags`. */
export type Estate = {
  /** Coins a minute, from all their buildings. */
  readonly income: number;
  /** The time up to which that has been paid. */
  readonly paidUntilMs: number;
  readonly built: Partial<Record<Kind, number>>;
  readonly goalsReached: number;
  /** Where they last built. */
  readonly home: TerritoryCell;
};

export function estateOf(player: RuntimePlayerRow): Estate {
  return player.flags as Estate;
}

export function updateEstate(
  snapshot: GameRuntimeSnapshot,
  userId: string,
  patch: Partial<Estate>,
): GameRuntimeSnapshot {
  return updatePlayer(snapshot, userId, (player) => ({ ...player, flags: { ...player.flags, ...patch } }));
}

/** Nothing ticks. Income is worked out when it is needed, by the host to pay it and by the page to show it. */
export function unpaidIncome(player: RuntimePlayerRow, nowMs: number): { amount: number; paidUntilMs: number } {
  const { income, paidUntilMs } = estateOf(player);
  const { elapsedMs, anchorMs } = accrueSince(paidUntilMs, nowMs, ACCRUAL);
  return { amount: roundCurrency(coins, (income * elapsedMs) / 60_000), paidUntilMs: anchorMs };
}

/** What a player could spend now. */
export function purseOf(player: RuntimePlayerRow, nowMs: number): number {
  return roundCurrency(coins, balanceOf(player, coins) + unpaidIncome(player, nowMs).amount);
}

/** Adds to a purse. What a full one cannot hold is let go, so that its player can still act. */
export function pay(snapshot: GameRuntimeSnapshot, userId: string, amount: number): GameRuntimeSnapshot {
  const paid = grantPlayer(snapshot, userId, coins, amount);
  return "reason" in paid ? snapshot : paid;
}

/** Pays a player what they have earned. It comes before anything that spends coins or changes their income. */
export function settle(snapshot: GameRuntimeSnapshot, userId: string, nowMs: number): GameRuntimeSnapshot {
  const { amount, paidUntilMs } = unpaidIncome(snapshot.players[userId], nowMs);
  return updateEstate(pay(snapshot, userId, amount), userId, { paidUntilMs });
}
