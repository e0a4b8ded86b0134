import { defineCurrency, grantPlayer } from "@jgengine/core/economy/currency";
import { type GameRuntimeSnapshot, type RuntimePlayerRow, updatePlayer } from "@jgengine/core/runtime/snapshot";
import { accrueSince } from "@jgengine/core/time/serverTick";
import { defineTerritory } from "@jgengine/core/world/territory";

export const coins = defineCurrency({ id: "coins" });

/** It decides where cells are stored, so never change it for a saved world. */
export const CHUNK_SIZE = 16;
export const land = defineTerritory({ chunkSize: CHUNK_SIZE, currency: coins, price: (_cell, owned) => 2 + owned });

export const STARTING_COINS = 100;
export const HOUSE = { cost: 20, coinsPerMinute: 5 };

const MINUTE_MS = 60_000;

/** What the game keeps in a player's `flags`. */
export type Estate = { readonly houses: number; readonly paidUntilMs: number };

export function estateOf(player: RuntimePlayerRow): Estate {
  return player.flags as Estate;
}

export function setEstate(snapshot: GameRuntimeSnapshot, userId: string, change: Partial<Estate>): GameRuntimeSnapshot {
  return updatePlayer(snapshot, userId, (player) => ({ ...player, flags: { ...player.flags, ...change } }));
}

/** What a full purse cannot hold is let go. */
export function pay(snapshot: GameRuntimeSnapshot, userId: string, amount: number): GameRuntimeSnapshot {
  const paid = grantPlayer(snapshot, userId, coins, amount);
  return "reason" in paid ? snapshot : paid;
}

/** Pays for the whole minutes since the last payment. The time is stored with the coins, so none is paid twice. */
export function settle(snapshot: GameRuntimeSnapshot, userId: string, nowMs: number): GameRuntimeSnapshot {
  const { houses, paidUntilMs } = estateOf(snapshot.players[userId]);
  const { elapsedMs, anchorMs } = accrueSince(paidUntilMs, nowMs, { stepMs: MINUTE_MS, capMs: 8 * 60 * MINUTE_MS });
  const earned = houses * HOUSE.coinsPerMinute * (elapsedMs / MINUTE_MS);
  return setEstate(pay(snapshot, userId, earned), userId, { paidUntilMs: anchorMs });
}
