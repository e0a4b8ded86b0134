import { getOwn } from "../../codec/plainValue.js";
import { balanceAfter, type CurrencyDefinition, currencyIdOf, type WalletRefusal } from "../../gameplay/currency.js";
import type { RuntimePlayerRow } from "../../persist/records/runtimeRows.js";
import { type GameRuntimeSnapshot, updatePlayer } from "./snapshot.js";

/** What a command world's player has of a currency. */
export function balanceOf(player: RuntimePlayerRow, currency: CurrencyDefinition | string): number {
  return getOwn(player.economy, currencyIdOf(currency)) ?? 0;
}

/**
 * Pays a player who is in the snapshot. It refuses with `invalid-amount` what is negative, too large or no number, and
 * with `wallet-full` a balance that would not be exact.
 * @capability Pay a player of a command world
 */
export function grantPlayer(
  snapshot: GameRuntimeSnapshot,
  userId: string,
  currency: CurrencyDefinition | string,
  amount: number,
): GameRuntimeSnapshot | WalletRefusal {
  return changeBalance(snapshot, userId, currency, 1, amount);
}

/**
 * Takes the whole amount from a player who is in the snapshot, or refuses with `insufficient-funds` or `invalid-amount`.
 * @capability Charge a player of a command world
 */
export function chargePlayer(
  snapshot: GameRuntimeSnapshot,
  userId: string,
  currency: CurrencyDefinition | string,
  amount: number,
): GameRuntimeSnapshot | WalletRefusal {
  return changeBalance(snapshot, userId, currency, -1, amount);
}

function changeBalance(
  snapshot: GameRuntimeSnapshot,
  userId: string,
  currency: CurrencyDefinition | string,
  sign: 1 | -1,
  amount: number,
): GameRuntimeSnapshot | WalletRefusal {
  const player = getOwn(snapshot.players, userId);
  if (!player) throw new Error(`The snapshot has no player ${JSON.stringify(userId)}. Name them in the scope.`);
  const before = balanceOf(player, currency);
  const after = balanceAfter(currency, before, sign, amount);
  if (typeof after !== "number") return after;
  if (after === before) return snapshot;
  const economy = { ...player.economy, [currencyIdOf(currency)]: after };
  return updatePlayer(snapshot, userId, () => ({ ...player, economy }));
}
