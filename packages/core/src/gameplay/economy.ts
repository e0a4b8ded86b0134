import { checkNumber, checkString } from "../base/checkOptions.js";
import { getOwn } from "../codec/plainValue.js";
import type { WorldState } from "../state/worldState.js";
import { balanceAfter, type CurrencyDefinition, currencyIdOf } from "./currency.js";

/**
 * `ctx.game.economy`: each user's balances. Amounts must be finite and not negative, or the call throws. Those of a
 * currency from `defineCurrency` are rounded to its `decimals`; those of a bare id are not.
 */
export interface GameContextEconomy {
  /** On a mirror, other users' balances read as zero unless `replication.wallets` is `"all"`. */
  balance(userId: string, currency: CurrencyDefinition | string): number;
  /** @capability Pay a player */
  grant(userId: string, currency: CurrencyDefinition | string, amount: number): void;
  /**
   * Gives null, or takes nothing and gives the refusal `insufficient-funds`, which a command can return as its own.
   * @capability Charge a player, or refuse if they cannot pay
   */
  charge(userId: string, currency: CurrencyDefinition | string, amount: number): { reason: string } | null;
}

/** Makes `ctx.game.economy`. */
export function createEconomy(state: WorldState, visibility: "owner" | "all"): GameContextEconomy {
  const wallets = state.table<Readonly<Record<string, number>>>({ name: "wallets", visibility });
  const balance: GameContextEconomy["balance"] = (userId, currency) =>
    getOwn(wallets.get(userId), currencyIdOf(currency)) ?? 0;

  function change(
    userId: string,
    currency: CurrencyDefinition | string,
    sign: 1 | -1,
    amount: number,
  ): { reason: string } | null {
    const id = currencyIdOf(currency);
    const name = `An amount of ${JSON.stringify(id)}`;
    checkString("A user id", userId);
    checkNumber(name, amount, 0, Number.MAX_SAFE_INTEGER);
    const after = balanceAfter(currency, balance(userId, id), sign, amount);
    if (typeof after === "number") {
      wallets.put(userId, Object.freeze({ ...wallets.get(userId), [id]: after }));
      return null;
    }
    if (sign < 0) return { reason: "insufficient-funds" };
    throw new RangeError(`${name}, ${amount}, would make a balance too large to be exact.`);
  }

  return {
    balance,
    grant: (userId, currency, amount) => void change(userId, currency, 1, amount),
    charge: (userId, currency, amount) => change(userId, currency, -1, amount),
  };
}
